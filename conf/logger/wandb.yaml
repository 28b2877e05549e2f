_target_: pytorch_lightning.loggers.WandbLogger
project: scenedet
offline: false
reinit: create_new # each fold is a run of its own
