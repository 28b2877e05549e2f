defaults:
  - _self_
  - data: demo
  - backbone: dinov2_small
  - model: siamese
  - trainer: default
  - logger: csv
  - experiment: null
  - override hydra/job_logging: brief

fold: 0 # a number from 0; all; or none, to train on every video and test on none
seed: 0
output_dir: ${hydra:runtime.output_dir} # the same folder again resumes an interrupted run

hydra:
  job:
    name: train
