_target_: scenedet.features.backbone.Backbone
name: timm/vit_small_patch14_dinov2.lvd142m
weights: null # the published ones; or a file; or random
width: 168
height: 98
crop: false
frames_per_shot: ${oc.select:model.frames_per_shot,1}
