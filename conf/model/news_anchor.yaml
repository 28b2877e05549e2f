# A story starts wherever the anchor comes on.
segmenter:
  _target_: scenedet.models.stories.AnchorShots
tuned:
  threshold: [0.3, 0.02, 0.05, 0.1, 0.2, 0.4, 0.5, 0.7]
