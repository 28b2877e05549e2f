# Cuts beside the longest shots. Never sees a picture.
segmenter:
  _target_: scenedet.models.blind.LongestShots
  spacing_seconds: 40.0
