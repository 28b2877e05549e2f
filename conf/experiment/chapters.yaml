# @package _global_
# The shipped chapter model. With data.each_set_out=true fold=all, it is tested on unseen shows.
defaults:
  - override /data: talks
  - override /model: topics

model:
  segmenter:
    members: 3
    width: 64
    pace: false # Most of these talks have made-up times.
    spacing_seconds: 20.0
    count_pull: 0.75
    evenness: 0.15
  tuned:
    threshold: [0.15, 0.2, 0.1]
  batches:
    round_up_share: 0.0
    label_blur_seconds: 6.0
  refit: false
  max_epochs: 6
trainer:
  check_val_every_n_epoch: ${model.max_epochs}
