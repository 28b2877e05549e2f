# @package _global_
# The shipped chapter model. With data.each_set_out=true fold=all, it is tested on unseen shows.
defaults:
  - override /data: talks
  - override /model: topics

data:
  most_programmes:
    3b1b: 26
    ami: 14
    bitcoin: 48
    changelog: 28
    datatalks: 48
    devtools: 20
    huberman: 10
    slicecast: 14
    vcsum: 12
model:
  segmenter:
    pace: false # Most of these talks have made-up times.
    spacing_seconds: 20.0
    count_pull: 0.75
    evenness: 0.2
  tuned:
    threshold: [0.15, 0.1, 0.2, 0.25]
  batches:
    round_up_share: 0.0
    label_blur_seconds: 6.0
  refit: false
trainer:
  check_val_every_n_epoch: ${model.max_epochs}
