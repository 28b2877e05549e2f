# The cut nearest to each minute. Never sees a picture.
segmenter:
  _target_: scenedet.models.blind.Periodic
  period_seconds: 60.0
