"""With several devices, each runs the whole script. One of them writes, and the rest follow."""

import os

from omegaconf import DictConfig

_RANKS = ("RANK", "LOCAL_RANK", "NODE_RANK", "SLURM_PROCID")


def is_distributed(config: DictConfig) -> bool:
    trainer = config.get("trainer") or {}
    return (trainer.get("devices", 1), trainer.get("num_nodes", 1)) != (1, 1)


def is_follower(config: DictConfig) -> bool:
    """Lightning, torchrun and Slurm all pass the rank in the environment."""
    return is_distributed(config) and any(os.environ.get(name, "0") != "0" for name in _RANKS)
