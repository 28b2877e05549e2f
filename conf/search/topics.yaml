# @package _global_
defaults:
  - common
  - override /model: topics

hydra:
  sweeper:
    params:
      model.learner.learning_rate: tag(log, interval(0.001, 0.01))
      model.learner.weight_decay: tag(log, interval(0.02, 0.5))
      model.learner.dropout: interval(0.1, 0.4)
      model.segmenter.width: choice(32, 48, 64)
