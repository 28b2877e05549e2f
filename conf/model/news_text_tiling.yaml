# TextTiling, after Hearst (1997).
segmenter:
  _target_: scenedet.models.baselines.text_tiling.TextTiling
  block_seconds: 30
tuned:
  threshold: [0.15, 0.005, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.2, 0.3]
  spacing_seconds: [15.0, 6.0, 30.0]
