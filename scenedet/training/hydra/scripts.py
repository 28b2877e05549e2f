"""The Hydra entry points, for the scripts of a checkout and for the installed commands."""

import gc
import io
import logging
import os
import signal
import sys
import uuid
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

import hydra
from hydra.errors import HydraException
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from scenedet.errors import ScenedetError, one_line_errors, show
from scenedet.training.hydra.arguments import completed
from scenedet.training.hydra.sweeps import is_sweep, place_job
from scenedet.training.loop.diverged import Diverged
from scenedet.training.loop.ranks import is_follower

_FAULTS_OF_USE = (ScenedetError, OSError, HydraException, OmegaConfBaseException)


def train_script(configs: Path | str) -> None:
    _run("train", configs)


def evaluate_script(configs: Path | str) -> None:
    _run("evaluate", configs)


class _JobFailed(Exception):
    """It has said why. Hydra runs the other jobs of the sweep, and raises this after them."""


def _run(name: str, configs: Path | str) -> None:
    command = uuid.uuid4().hex

    def job(config: DictConfig) -> float | None:
        return _job(name, config, command)

    os.environ["HYDRA_FULL_ERROR"] = "1"  # so that errors come here, to be made one line
    logging.raiseExceptions = False  # On a full disk, the log's failure is not the news.
    if isinstance(sys.stdout, io.TextIOWrapper):  # A video's name may be beyond its encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    with one_line_errors():
        try:
            sys.argv[1:] = completed(sys.argv[1:])
            # Hydra 1.3 gives one option a help that is no string, which argparse would refuse.
            with patch.object(ArgumentParser, "_check_help", create=True):
                hydra.main(str(configs), name, version_base="1.3")(job)()
        except _FAULTS_OF_USE as error:
            raise _one_line(error) from error
        except _JobFailed:
            raise SystemExit(1) from None
        except KeyboardInterrupt:
            gc.freeze()  # Collecting torch's objects on the way out would take a second.
            raise SystemExit(128 + signal.SIGINT) from None


def _job(name: str, config: DictConfig, command: str) -> float | None:
    """Returns what a sweeper may optimise, which is the validation score and nothing else."""
    place_job(config)
    if is_follower(config):
        logging.getLogger("scenedet").setLevel(logging.ERROR)
    try:
        body = getattr(import_module(f"scenedet.training.{name}"), name)
        metrics = body(config, command) if name == "train" and is_sweep() else body(config)
    except _FAULTS_OF_USE as error:
        show(_one_line(error))
        if isinstance(error, Diverged) and is_sweep() and not config.test:
            return 0.0  # the worst score, which steers the search away
        raise (_JobFailed if is_sweep() else SystemExit)(1) from None
    if metrics:
        _print(metrics, config.output_dir)
    return metrics.get("validation", {}).get("objective")


def _print(metrics: dict[str, Any], folder: str) -> None:
    from scenedet.training.results import score_table

    if metrics["videos"]:
        print(score_table(metrics))
    elif "validation" in metrics:
        print(f"validation objective {metrics['validation']['objective']:.3f}")
    print(f"results are in {folder}")


def _one_line(error: Exception) -> ScenedetError:
    if isinstance(error, ScenedetError):
        return error
    if isinstance(error, OSError) and error.strerror:
        text = f"{error.filename or 'cannot go on'}: {error.strerror}"
    else:
        text = " ".join(str(error).partition("Config search path")[0].split())
    fault = ScenedetError(text)
    fault.__cause__ = error
    return fault
