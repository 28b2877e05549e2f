# One process a device. On the CPU, add trainer.accelerator=cpu trainer.devices=2.
defaults: [default, _self_]

strategy: ddp
devices: auto
num_nodes: 1
