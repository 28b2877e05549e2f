# @package _global_
defaults:
  - common
  - override /model: siamese

model:
  validation_videos: 3

hydra:
  sweeper:
    params:
      model.learner.learning_rate: tag(log, interval(0.0005, 0.03))
      model.learner.weight_decay: tag(log, interval(0.00001, 0.01))
      model.segmenter.visual_weight: tag(log, interval(0.01, 0.5))
      model.segmenter.time_weight: tag(log, interval(0.3, 3.0))
      model.batches.negative_window_shots: choice(8, 15, 30, 60)
