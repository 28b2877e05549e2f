# Lightning's own arguments. Add any other as +trainer.NAME=VALUE.
_target_: pytorch_lightning.Trainer
max_epochs: ${oc.select:model.max_epochs,1}
accelerator: auto
devices: 1
precision: 32-true
log_every_n_steps: 1
enable_progress_bar: false
enable_model_summary: false
