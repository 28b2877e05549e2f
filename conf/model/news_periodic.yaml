# A boundary at even intervals. Never sees the content.
segmenter:
  _target_: scenedet.models.baselines.news.EvenStories
tuned:
  period_seconds: [60.0, 10.0, 15.0, 20.0, 30.0, 45.0, 90.0]
