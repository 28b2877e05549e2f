# Optimal sequential grouping, after Rotman et al. (2016).
segmenter:
  _target_: scenedet.models.baselines.sequential.SequentialGrouping
  backbone: ${backbone}
tuned:
  price: [0.8, 1.0, 1.2, 1.35, 1.5, 1.75, 2.0, 2.5]
