_target_: scenedet.features.backbone.Backbone
name: timm/resnet50.a1_in1k
weights: null # the published ones; or a file; or random
width: 224
height: 224
crop: true
frames_per_shot: ${oc.select:model.frames_per_shot,1}
