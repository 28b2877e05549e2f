segmenter:
  _target_: scenedet.models.boundary.Boundary
  backbone: ${backbone}
  channels: [embedding, whitened, neighbourhoods, hue, whitened_hue, duration] # also: audio, words
  members: 8
tuned:
  price: [0.3, 0.33, 0.36, 0.39, 0.42]
learner:
  _target_: scenedet.training.boundary.BoundaryLearner
  learning_rate: 0.01
  weight_decay: 0.3
  pair_weight: 0.5
batches:
  _target_: scenedet.data.cuts.CutDataModule
  batches_per_epoch: 50
  variants: 11
frames_per_shot: 3
validation_videos: 1
max_epochs: 8
monitor: null # The rate anneals to zero, and one video is too few to choose an epoch by.
patience: 0
