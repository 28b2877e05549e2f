defaults:
  - _self_
  - data: demo
  - backbone: dinov2_small
  - model: siamese
  - trainer: default
  - callbacks: default
  - logger: csv
  - experiment: null
  - search: null
  - override hydra/job_logging: brief

fold: 0 # a number from 0; all; or none, to train on every video and test on none
test: true # false, as in a search: the fold's test videos are not even read
seed: 0
init: null # start from saved weights: scenes, stories, chapters, or the model folder of a run
init_overrides: [] # the settings that replace init's; those on the command line are added
output_dir: ${hydra:runtime.output_dir} # the same folder again resumes an interrupted run

hydra:
  job:
    name: train
  callbacks:
    local_ray:
      _target_: scenedet.training.hydra.sweeps.LocalRay
