fold: 0
test: true
seed: 0
init: null
output_dir: news_periodic
data:
  _target_: scenedet.data.news_captions.NewsCaptions
  root: data/news_captions
  red_hen: true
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
    _target_: scenedet.models.news_baselines.EvenStories
  tuned:
    period_seconds:
    - 60.0
    - 10.0
    - 15.0
    - 20.0
    - 30.0
    - 45.0
    - 90.0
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
