segmenter:
  _target_: scenedet.models.boundary.model.Boundary
  backbone: ${backbone}
  # also: audio, words, hue, whitened_hue
  channels: [embedding, whitened, neighbourhoods, colour, whitened_colour, duration, novelty, style]
  members: 8
  firmness: 0.35 # how much the decoder prefers a likely cut to a well-placed one
  even_logit: 0.0 # added where shots are of even length, as in a documentary
tuned:
  price: 0.33 # what a scene costs the decoder; a list is searched on the training videos
learner:
  _target_: scenedet.training.modules.boundary.BoundaryLightningModule
  learning_rate: 0.01
  weight_decay: 0.5
  pair_weight: 0.5
  fine_tuning_share: 0.01 # of the learning rate, with init=
  least_gain: 0.25 # on one validation video, to keep what init= learned; null always keeps it
batches:
  _target_: scenedet.data.datamodules.boundary.BoundaryDataModule
  batches_per_epoch: 50
  variants: 23
  magazines: 0 # for these three, see experiment=scenes
  films: 0
  rhythms: null
frames_per_shot: 2
validation_videos: 1
max_epochs: 10
monitor: null # The rate anneals to zero, and one video is too few to choose an epoch by.
patience: 0
