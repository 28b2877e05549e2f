"""What the tests of training share. Import the fixtures by name."""

import json
import logging
import os
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file

from scenedet.training.hydra import scripts
from tests import footage
from tests.conftest import ROOT

QUICK = ("trainer.max_epochs=3", "model.batches.batches_per_epoch=8")
BRIEF = ("trainer.max_epochs=2", "model.batches.batches_per_epoch=2")
TINY = ("backbone.name=timm/test_resnet", "backbone.weights=random")


@pytest.fixture
def files(tmp_path):
    """The arguments that select four generated films, as feature files."""
    return "data=ovsd", f"data.root={footage.write_feature_set(tmp_path / 'set')}"


@pytest.fixture
def on_files(configure, files):
    return lambda name, *rest, **kwargs: configure(name, *files, *rest, **kwargs)


@pytest.fixture
def captions(tmp_path):
    return write_captions(tmp_path / "captions")


def write_captions(root, days=1):
    """The arguments that select generated captions: two years of two channels."""
    rng = np.random.default_rng(0)
    topics = [[f"{letter}{word}word" for word in "abcdefgh"] for letter in "klmnopqrst"]
    for day, year, channel in np.ndindex(days, 2, 2):
        lines = []
        for topic in rng.permutation(len(topics))[: 5 + 4 * channel]:
            opening = ">>> Also tonight, " if lines else ""
            for _ in range(rng.integers(8, 16)):
                lines.append(f"{opening}{' '.join(rng.choice(topics[topic], 6))}.")
                opening = ""
        clock = [f"00:{3 * n // 60:02}:{3 * n % 60:02},000" for n in range(len(lines) + 1)]
        cues = (f"{n + 1}\n{clock[n]} --> {clock[n + 1]}\n{line}\n" for n, line in enumerate(lines))
        path = root / f"200{year}" / f"TV{channel}_{2 * day + year}.srt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(cues))
    return "data=news_captions", f"data.root={root}"


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Run `train.py` or `evaluate.py` in this process, and undo what Hydra does to logging."""

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [f"{name}.py", *map(str, arguments)])
        getattr(scripts, f"{name}_script")(ROOT / "conf")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HYDRA_FULL_ERROR", "1")
    monkeypatch.setattr(logging, "raiseExceptions", True)
    for logger in (logging.root, logging.getLogger("scenedet")):
        monkeypatch.setattr(logger, "handlers", [])
        monkeypatch.setattr(logger, "level", logger.level)
    return run


def train_py(*arguments, cwd, **environment):
    """`train.py` as a process of its own, which can import the tests' spies."""
    env = os.environ | {"PYTHONPATH": str(ROOT), **environment}
    command = [sys.executable, ROOT / "train.py", *arguments]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stderr
    return done


def metrics_of(run):
    return json.loads((run / "metrics.json").read_text())


def weights(run):
    return {k: v.tolist() for k, v in load_file(run / "model" / "weights.safetensors").items()}
