_target_: pytorch_lightning.loggers.WandbLogger
project: scenedet
offline: false
