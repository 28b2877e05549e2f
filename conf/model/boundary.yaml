segmenter:
  _target_: scenedet.models.boundary.model.Boundary
  backbone: ${backbone}
  channels: [embedding, whitened, neighbourhoods, hue, whitened_hue, duration] # also: audio, words
  members: 8
tuned:
  price: 0.33 # what a scene costs the decoder; a list is searched on the training videos
learner:
  _target_: scenedet.training.modules.boundary.BoundaryLightningModule
  learning_rate: 0.01
  weight_decay: 0.3
  pair_weight: 0.5
  fine_tuning_share: 0.01 # of the learning rate, with init=
batches:
  _target_: scenedet.data.datamodules.boundary.BoundaryDataModule
  batches_per_epoch: 50
  variants: 23
frames_per_shot: 2
validation_videos: 1
max_epochs: 10
monitor: null # The rate anneals to zero, and one video is too few to choose an epoch by.
patience: 0
