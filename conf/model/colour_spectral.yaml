# Colour histograms and time, with spectral clustering.
segmenter:
  _target_: scenedet.models.spectral.ColourSpectral
tuned:
  time_weight: [0.5, 1.0, 2.0, 4.0]
  clusters_per_scene: [0.8, 1.0, 1.2, 1.4]
  bandwidth_scale: [0.2, 0.3, 0.45, 0.7, 1.0, 1.5]
