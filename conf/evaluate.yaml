defaults:
  - _self_
  - data: demo
  - backbone: dinov2_small
  - model: null
  - override hydra/job_logging: brief

# Give one of these two, or model= with a baseline.
checkpoint: null # scenes, or the model folder of a run
predictions: null # a folder of NAME.json files
output_dir: ${hydra:runtime.output_dir}

hydra:
  job:
    name: evaluate
