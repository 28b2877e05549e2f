# @package _global_
defaults:
  - common
  - override /model: news_net

hydra:
  sweeper:
    params:
      model.learner.learning_rate: tag(log, interval(0.02, 0.3))
      model.learner.spread: tag(log, interval(0.1, 0.6))
      model.learner.text_spread: tag(log, interval(0.5, 1.5))
      model.learner.dropout: interval(0.0, 0.3)
      model.segmenter.width: choice(8, 16, 32)
