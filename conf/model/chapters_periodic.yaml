# A chapter at even intervals. Never sees the content.
segmenter:
  _target_: scenedet.models.baselines.news.EvenChapters
tuned:
  period_seconds: [240.0, 120.0, 180.0, 300.0, 420.0]
