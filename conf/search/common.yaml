# @package _global_
# Optuna maximises the validation objective: M_iou + F_co for scenes, and f1_strict for stories.
defaults:
  - override /hydra/sweeper: optuna

test: false

hydra:
  mode: MULTIRUN
  sweeper:
    direction: maximize
    n_trials: 30
    n_jobs: 1 # trials at a time; raise it together with hydra/launcher
    sampler:
      seed: ${seed}
