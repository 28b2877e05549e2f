# Dumont and Quénot (2012).
segmenter:
  _target_: scenedet.models.news_forest.model.NewsForest
  features: [shots, face, anchor, junk, activity, logo, screen_text, cluster, silence, speaker,
             transition_words] # also: channel
  context: best # searched for each feature; or one for all: none, values_7, gaussian_15, all_31
  contexts: {} # fixes some features' context, as in +model.segmenter.contexts.logo=values_7
  # forest, extra_trees, boosting, tree, logistic, perceptron, neighbours, naive_bayes or svm
  classifier: forest
  options: {} # scikit-learn's own, as in +model.segmenter.options.max_depth=12
tuned:
  threshold: [0.4, 0.35, 0.45, 0.3, 0.5, 0.25, 0.55, 0.2, 0.6, 0.15, 0.7, 0.1, 0.8, 0.05, 0.9]
learner:
  _target_: scenedet.training.modules.news_forest.NewsForestLightningModule
batches:
  _target_: scenedet.data.datamodules.news_forest.NewsForestDataModule
  most_other_seconds: 100000
  missing_share: 0.25
max_epochs: 1
