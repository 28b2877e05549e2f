_target_: scenedet.features.backbone.Backbone
name: caffenet
weights: null # Berkeley's ImageNet ones; or a .caffemodel or other file; or random
width: 227
height: 227
crop: true
frames_per_shot: ${oc.select:model.frames_per_shot,1}
