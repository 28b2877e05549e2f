# @package _global_
# The shipped story model, with fold=none. Folds 0 and 1 test on a year of the captions.
defaults:
  - /data@data.parts.captions: news_captions
  - /data@data.parts.bulletins: news_bulletins
  - override /data: several
  - override /model: topics

data:
  parts:
    bulletins:
      most_programmes:
        ntrex: 37 # The same 123 articles come in every language.
model:
  segmenter:
    members: 3
    width: 64
  tuned:
    threshold: [0.4] # A higher one gains a little on known sources, and loses on new ones.
  refit: false
  max_epochs: 6
trainer:
  check_val_every_n_epoch: ${model.max_epochs}
