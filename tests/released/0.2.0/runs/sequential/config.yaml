fold: 0
test: true
seed: 0
init: null
output_dir: sequential
data:
  features: auto
  shots: ground_truth
  validation_videos: 0
  frame_rate: 25
  shuffle_features: false
  _target_: scenedet.data.ovsd.Ovsd
  root: data/ovsd
backbone:
  _target_: scenedet.features.backbone.Backbone
  name: alexnet
  weights: null
  width: 227
  height: 227
  crop: true
  frames_per_shot: 1
model:
  segmenter:
    _target_: scenedet.models.sequential.SequentialGrouping
    backbone:
      _target_: scenedet.features.backbone.Backbone
      name: alexnet
      weights: null
      width: 227
      height: 227
      crop: true
      frames_per_shot: 1
  tuned:
    price:
    - 0.8
    - 1.0
    - 1.2
    - 1.35
    - 1.5
    - 1.75
    - 2.0
    - 2.5
trainer:
  _target_: pytorch_lightning.Trainer
  max_epochs: 1
  accelerator: auto
  devices: 1
  precision: 32-true
  log_every_n_steps: 1
  enable_progress_bar: false
  enable_model_summary: false
logger:
  _target_: pytorch_lightning.loggers.CSVLogger
  name: logs
