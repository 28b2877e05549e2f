"""The commands of the full install. In the light one, each says so and ends."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scenedet.cli.arguments import expanded
from scenedet.errors import needing_packages, one_line_errors

_PACKAGED_CONFIGS = "pkg://scenedet.conf"


def train(configs: Path | str = _PACKAGED_CONFIGS) -> None:
    with _in_full_install("training"):
        from scenedet.training.hydra.scripts import train_script
    train_script(configs)


def evaluate(configs: Path | str = _PACKAGED_CONFIGS) -> None:
    with _in_full_install("evaluation"):
        from scenedet.training.hydra.scripts import evaluate_script
    evaluate_script(configs)


def gather() -> None:
    with _in_full_install("gathering sweeps"):
        from scenedet.training.reporting.gather import main
    sys.argv[1:] = expanded(sys.argv[1:])
    main()


@contextmanager
def _in_full_install(feature: str) -> Iterator[None]:
    with one_line_errors(), needing_packages(feature):
        yield
