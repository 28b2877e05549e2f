"""The Hydra entry points, for the scripts of a checkout and for the installed commands."""

from importlib import import_module
from pathlib import Path

import hydra
from omegaconf import DictConfig

from scenedet.errors import one_line_errors

_PACKAGED_CONFIGS = "pkg://scenedet.conf"


def train_script(configs: Path | str = _PACKAGED_CONFIGS) -> None:
    _run("train", configs)


def evaluate_script(configs: Path | str = _PACKAGED_CONFIGS) -> None:
    _run("evaluate", configs)


def _run(name: str, configs: Path | str) -> None:
    def job(config: DictConfig) -> None:
        from scenedet.training.results import score_table

        with one_line_errors():
            metrics = getattr(import_module(f"scenedet.training.{name}"), name)(config)
        if metrics["videos"]:
            print(score_table(metrics))
        print(f"results are in {config.output_dir}")

    hydra.main(str(configs), name, version_base="1.3")(job)()
