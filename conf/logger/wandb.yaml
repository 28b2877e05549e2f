# Add any other argument of wandb.init as +logger.NAME=VALUE.
_target_: pytorch_lightning.loggers.WandbLogger
project: scenedet
group: null # the experiment, or else the sweep, or else the data set
name: null # the model, fold and seed
offline: false # true needs no account; `wandb sync` uploads later
