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
      most_programmes: # Stories recur between bulletins, and reading them all takes an hour.
        changelog-news: 75
        euronews-de: 206
        euronews-en: 200
        euronews-es: 109
        euronews-fr: 171
        ntrex: 37
        tagesschau: 207
model:
  segmenter:
    members: 3
    width: 64
  tuned:
    threshold: [0.5, 0.45, 0.4] # A higher one loses on sources that were left out.
  refit: false
  max_epochs: 8
trainer:
  check_val_every_n_epoch: ${model.max_epochs}
