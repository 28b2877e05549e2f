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
        euronews-de: 187
        euronews-en: 212
        euronews-es: 100
        euronews-fr: 187
        ntrex: 37
        tagesschau: 162
model:
  refit: false
  max_epochs: 5
trainer:
  check_val_every_n_epoch: ${model.max_epochs}
