# Colour with Needleman-Wunsch alignment, after Chasanis et al. (2009).
segmenter:
  _target_: scenedet.models.baselines.alignment.ColourAlignment
  shots_per_cluster: 10.0
tuned:
  boundary_share: [0.1, 0.2, 0.3, 0.5, 0.7, 1.0]
  window_shots: [2, 3, 4, 5, 6]
  colour_weight: [0.0, 0.25, 0.5, 0.75, 1.0]
