# Cuts beside the longest shots. Never sees a picture.
segmenter:
  _target_: scenedet.models.baselines.blind.LongestShots
  spacing_seconds: 40.0
