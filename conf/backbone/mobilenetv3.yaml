_target_: scenedet.features.backbone.Backbone
name: timm/mobilenetv3_large_100.ra_in1k
weights: null # the published ones; or a file; or random
width: 224
height: 128
crop: false
frames_per_shot: ${oc.select:model.frames_per_shot,1}
