# @package _global_
defaults:
  - common
  - override /model: boundary

model:
  validation_videos: 3

hydra:
  sweeper:
    params:
      model.learner.learning_rate: tag(log, interval(0.002, 0.03))
      model.learner.weight_decay: tag(log, interval(0.03, 1.0))
      model.learner.pair_weight: interval(0.0, 1.0)
      model.tuned.price: interval(0.25, 0.42)
