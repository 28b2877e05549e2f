# @package _global_
defaults:
  - common
  - override /model: news_forest

hydra:
  sweeper:
    params:
      model.segmenter.classifier: choice(forest, extra_trees)
      model.segmenter.context: choice(best, values_7, gaussian_15, all_15)
      +model.segmenter.options.min_samples_leaf: tag(log, int(interval(1, 30)))
      +model.segmenter.options.max_features: tag(log, interval(0.02, 0.5))
      +model.segmenter.spacing_seconds: interval(4.0, 20.0)
