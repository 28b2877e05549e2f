# The network behind the shipped stories and chapters, with the settings for news.
# experiment=chapters has those for talks, and init= takes the saved model's.
segmenter:
  _target_: scenedet.models.topics.model.Topics
  members: 2
  width: 48
tuned:
  threshold: [0.5, 0.45, 0.55, 0.4, 0.6, 0.3, 0.2]
learner:
  _target_: scenedet.training.modules.topics.TopicsLightningModule
  learning_rate: 0.008
  init_learning_rate: 0.0002 # in its place, when starting from a saved model
  weight_decay: 1.0
  dropout: 0.5
batches:
  _target_: scenedet.data.datamodules.topics.TopicsDataModule
  batches_per_epoch: null # one pass over the sentences
  sentences: 1024
  plain_share: 0.08
  round_up_share: 0.1
  label_blur_seconds: 0.0
max_epochs: 4
monitor: null # The rate falls to zero.
patience: 0
refit: true # after tuning, train again with the validation programmes too
