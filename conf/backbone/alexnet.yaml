_target_: scenedet.features.backbone.Backbone
name: alexnet
weights: null # torchvision's ImageNet ones; or their name; or a file; or random
width: 227
height: 227
crop: true
frames_per_shot: ${oc.select:model.frames_per_shot,1}
