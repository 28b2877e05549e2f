# Our temporal network, over the paper's features and the text.
segmenter:
  _target_: scenedet.models.news_net.model.NewsNet
  features: [shots, face, anchor, junk, activity, logo, screen_text, cluster, silence, speaker,
             transition_words, embeddings, cue_phrases, pauses, cohesion]
  members: 3
  width: 16
tuned:
  threshold: [0.25, 0.225, 0.275, 0.2, 0.3, 0.175, 0.35, 0.15, 0.4]
learner:
  _target_: scenedet.training.modules.news_net.NewsNetLightningModule
  learning_rate: 0.1
  spread: 0.3
  text_spread: 1.0
  dropout: 0.1
batches:
  _target_: scenedet.data.datamodules.news_net.NewsNetDataModule
  batches_per_epoch: 50
  stretches: 12
  missing_share: 0.1
  plain_share: 0.1
  bulletin_share: 0.02
max_epochs: 6
monitor: null # The rate anneals to zero.
patience: 0
refit: true # after tuning, train again with the validation programmes too
