"""What a job must know of the sweep that it belongs to."""

import os
from pathlib import Path
from typing import Any

from hydra.core.hydra_config import HydraConfig
from hydra.experimental.callback import Callback
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf, open_dict

from scenedet.errors import ScenedetError, one_line_errors
from scenedet.training.hydra.arguments import note_overrides
from scenedet.training.loop.ranks import is_distributed


def is_sweep() -> bool:
    return HydraConfig.get().mode == RunMode.MULTIRUN


def place_job(config: DictConfig) -> None:
    """Give the job its overrides, its group on a dashboard and, in a sweep, a folder of its own."""
    hydra = HydraConfig.get()
    note_overrides(config, hydra.overrides.task)
    group = hydra.runtime.choices.get("experiment")
    if is_sweep():
        group = group or "/".join(Path(hydra.sweep.dir).absolute().parts[-2:])
        if not OmegaConf.is_interpolation(config, "output_dir"):
            config.output_dir = str(Path(str(config.output_dir), str(hydra.sweep.subdir)))
        if is_distributed(config) and config.trainer.get("strategy", "auto") in ("auto", "ddp"):
            with open_dict(config):  # Plain DDP would run the whole sweep again on each device.
                config.trainer.strategy = "ddp_spawn"
    config.output_dir = str(config.output_dir)
    if "group" in (config.get("logger") or ()):
        config.logger.group = config.logger.group or group


class LocalRay(Callback):
    """Given no cluster, Hydra's launcher would start a Ray that is open to the network."""

    def on_multirun_start(self, config: DictConfig, **kwargs: Any) -> None:
        launcher = config.hydra.launcher
        if not launcher._target_.endswith(".RayLauncher"):
            return
        address = launcher.ray.init.get("address") or os.environ.get("RAY_ADDRESS")
        if address in (None, "local"):
            from scenedet.pipeline.batch.cluster import start_local

            try:
                start_local(launcher.ray.init.get("num_cpus"))
            except Exception as error:  # Hydra would only warn, and start its own.
                with one_line_errors():
                    raise ScenedetError(f"cannot start Ray: {error}") from error
