fold: 0
test: true
seed: 0
init: null
output_dir: periodic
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
  name: timm/vit_small_patch14_dinov2.lvd142m
  weights: null
  width: 168
  height: 98
  crop: false
  frames_per_shot: 1
model:
  segmenter:
    _target_: scenedet.models.blind.Periodic
    period_seconds: 60.0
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
