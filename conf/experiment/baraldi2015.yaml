# @package _global_
# Every number that Baraldi, Grana and Cucchiara (2015) give. It needs the videos. For their
# ImageNet and Places network, add backbone.weights=FILE.caffemodel.
defaults:
  - override /data: planet_earth
  - override /backbone: caffenet
  - override /model: siamese

model:
  segmenter:
    fine_tune: true
    visual_size: 1183
    output_size: 200
    word_clusters: 200
    word_window_seconds: 20.0
  learner:
    learning_rate: 0.004
    backbone_learning_rate: 0.001
    momentum: 0.9
    weight_decay: 0.0005
  batches:
    pairs: 128
    negative_window_shots: null
  frames_per_shot: 1
  validation_videos: 0 # Ten videos train, and settings are tuned on them.
