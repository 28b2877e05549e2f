segmenter:
  _target_: drift.Drift
  reach: 3
tuned:
  price: [0.25, 0.33, 0.4]
learner:
  _target_: drift.DriftLearner
  learning_rate: 0.2
batches:
  _target_: scenedet.data.module.VideoDataModule
  batches_per_epoch: 50
validation_videos: 1
max_epochs: 4
monitor: val/m_iou
