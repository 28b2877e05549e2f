# The cut nearest to each minute. Never sees a picture.
segmenter:
  _target_: scenedet.models.baselines.blind.Periodic
  period_seconds: 60.0
