defaults:
  - _self_
  - data: demo
  - backbone: dinov2_small
  - model: null
  - logger: csv
  - override hydra/job_logging: brief

# Give one of these two, or model= with a baseline.
checkpoint: null # scenes, stories, chapters, or the model folder of a run
predictions: null # a folder of NAME.json files
output_dir: ${hydra:runtime.output_dir}

hydra:
  job:
    name: evaluate
  callbacks:
    local_ray:
      _target_: scenedet.training.hydra.sweeps.LocalRay
