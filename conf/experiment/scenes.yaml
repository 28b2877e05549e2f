# @package _global_
# The recipe of the shipped scene model: Planet Earth, also recut as films and as magazines.
defaults:
  - override /data: planet_earth
  - override /model: boundary

backbone:
  width: 98
  height: 56
model:
  segmenter:
    even_logit: 0.2
  batches:
    films: 24
    magazines: 4
    rhythms: ${oc.env:SCENEDET_DATA,data}/tv_drama
  validation_videos: 0
