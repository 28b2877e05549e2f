# Baraldi, Grana and Cucchiara (2015). experiment=baraldi2015 sets the paper's own numbers.
segmenter:
  _target_: scenedet.models.siamese.model.Siamese
  backbone: ${backbone}
  fine_tune: false
  visual_size: 1183
  output_size: 200
  time_weight: 1.0
  visual_weight: 0.05
  word_clusters: 200 # 0 turns the text branch off
  word_window_seconds: 20.0
  word_vectors: null # a word2vec file; null trains skip-gram vectors on the training transcripts
tuned: # a list is searched on the training and validation videos; one value is taken as it is
  clusters_per_scene: [0.9, 1.0, 1.1]
  bandwidth_scale: [0.2, 0.3, 0.45]
learner:
  _target_: scenedet.training.modules.siamese.SiameseLightningModule
  learning_rate: 0.004
  backbone_learning_rate: 0.001
  momentum: 0.9
  weight_decay: 0.0005
batches:
  _target_: scenedet.data.datamodules.siamese.SiameseDataModule
  pairs: 128
  negative_window_shots: 15 # null draws negatives from all pairs of a video
  pool_shots: 32 # distinct shots in a batch when fine-tuning
  batches_per_epoch: 50
  workers: 0
frames_per_shot: 1
validation_videos: 2
max_epochs: 12
monitor: val/m_iou
patience: 4
