# Add any callback of Lightning's as +callbacks.NAME._target_=CLASS, or drop one as ~callbacks.NAME.
# One that has a monitor is left out where there is nothing to watch.
scores:
  _target_: scenedet.training.callbacks.ValidationScores
progress:
  _target_: scenedet.training.callbacks.ProgressLog
early_stopping:
  _target_: pytorch_lightning.callbacks.EarlyStopping
  monitor: ${oc.select:model.monitor,null}
  patience: ${oc.select:model.patience,3}
  mode: max
  strict: false # The checkpoint says it better if there is no such score.
