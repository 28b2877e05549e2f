"""Kills, a full disk, Ctrl-C and bad checkpoints. Forked children spare the imports."""

import multiprocessing
import os
import resource
import shutil
import signal
import sys
from contextlib import suppress

import numpy as np
import pytest
import torch

from scenedet.errors import ScenedetError
from scenedet.formats import json_file
from scenedet.models.store import load_model
from scenedet.training.callbacks import ValidationScores
from scenedet.training.evaluate import evaluate
from scenedet.training.train import train
from tests.runs import BRIEF, files, metrics_of, on_files, script, weights  # noqa: F401

# ruff: noqa: F811
SMALL = (*BRIEF, "model.segmenter.visual_size=64", "~model.tuned")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def forked(work):
    (child := multiprocessing.get_context("fork").Process(target=work)).start()
    return child


def status(child):
    child.join(200)
    child.kill()
    return child.exitcode


def assert_whole_or_absent(out):
    for path in out.glob("checkpoints/*/[!.]*.ckpt"):
        assert torch.load(path, weights_only=True)["state_dict"]
    for path in out.glob("predictions/[!.]*"):
        json_file.read(path)
    if (out / "model/model.json").exists():
        load_model(out)
    if (out / "metrics.json").exists():
        assert metrics_of(out)["videos"] and (out / "model/model.json").exists()


def test_a_run_that_is_killed_again_and_again_ends_the_same(on_files, tmp_path):
    whole = train(on_files("train", *SMALL, out="whole"))
    config, out = on_files("train", *SMALL), tmp_path / "out"
    rng, seen = np.random.default_rng(0), set()

    def dying_at(moment):
        def count(event, arguments):
            if event in ("open", "os.rename", "os.remove") and str(out) in str(arguments[0]):
                count.events += 1
                if count.events == moment:
                    os.kill(os.getpid(), signal.SIGKILL)

        count.events = 0
        return lambda: (sys.addaudithook(count), train(config))

    moment = 10
    while (code := status(forked(dying_at(moment := moment + rng.integers(1, 7))))) != 0:
        assert code == -signal.SIGKILL and moment < 500
        assert_whole_or_absent(out)
        seen |= {path.parent.name[:4] for path in out.rglob(".*partial*")}
    assert len(seen) >= 3  # Kills fell within the writing of several kinds of file.
    assert metrics_of(out) == whole and weights(out) == weights(tmp_path / "whole")


@pytest.mark.parametrize("ending", [signal.SIG_IGN, signal.SIG_DFL], ids=["refused", "killed"])
def test_a_write_that_stops_halfway_loses_nothing(script, files, tmp_path, ending, capfd):
    """A limit on the size of files stands in for a full disk."""

    def limited(*arguments):
        signal.signal(signal.SIGXFSZ, ending)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))
        script("train", *files, *SMALL, "output_dir=out", *arguments)

    script("train", *files, *SMALL, "output_dir=out")
    before = metrics_of(tmp_path / "out"), weights(tmp_path / "out")
    for arguments, file in (((), "weights.safetensors"), (("seed=1",), "best.ckpt")):
        capfd.readouterr()
        code = status(forked(lambda arguments=arguments: limited(*arguments)))
        if ending == signal.SIG_IGN:
            *_, last = (errors := capfd.readouterr().err).splitlines()
            assert code == 1 and "Traceback" not in errors
            assert last.startswith("error: cannot write") and file in last
        assert code and not (tmp_path / "out/metrics.json").exists()
        assert_whole_or_absent(tmp_path / "out")
        assert weights(tmp_path / "out") == before[1]
    script("train", *files, *SMALL, "output_dir=out")
    assert metrics_of(tmp_path / "out") == before[0]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_training_and_its_workers(script, files, tmp_path, stop, capfd):
    def work():
        os.setpgid(0, 0)
        ValidationScores.on_train_batch_end = lambda *hook: hook[-1] == 5 and under_way.set()
        long = ("model.batches.batches_per_epoch=2000", "model.batches.workers=2")
        script("train", *files, *SMALL, *long, "output_dir=out")

    under_way = multiprocessing.get_context("fork").Event()
    child = forked(work)
    assert under_way.wait(200)
    (os.killpg if stop == signal.SIGINT else os.kill)(child.pid, stop)
    assert status(child) == 128 + stop
    with pytest.raises(ProcessLookupError):
        os.killpg(child.pid, 0)
    assert "Traceback" not in capfd.readouterr().err
    assert not (tmp_path / "out/metrics.json").exists()


def test_an_interrupt_that_python_drops_still_stops_training(on_files, monkeypatch):
    def dropped(*hook):
        batches.append(hook[-1])
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

    batches, before = [], signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(ValidationScores, "on_train_batch_end", dropped)
    with pytest.raises(KeyboardInterrupt):
        train(on_files("train", *SMALL))
    assert batches == [0] and signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.parametrize("name", ["config.yaml", "packages.txt", "metrics.json"])
def test_a_run_spares_other_programs_files_of_its_names(on_files, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ScenedetError, match="is not from scenedet"):
        train(on_files("train", "model=periodic", out="."))
    assert (tmp_path / name).read_text() == "mine"


def test_evaluating_into_a_runs_folder_spares_its_config(on_files, tmp_path):
    train(on_files("train", "model=periodic"))
    before = (tmp_path / "out/config.yaml").read_text()
    assert evaluate(on_files("evaluate", f"checkpoint={tmp_path / 'out'}"))["videos"]
    assert (tmp_path / "out/config.yaml").read_text() == before


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


@pytest.mark.parametrize("name", ["last", "best"])
def test_a_checkpoint_is_data_alone(on_files, tmp_path, name):
    config = on_files("train", *SMALL)
    train(config)
    path = next(tmp_path.glob(f"out/checkpoints/*/{name}.ckpt"))
    good, whole = torch.load(path, weights_only=True), path.read_bytes()
    for damage in (
        lambda: torch.save(good | {"x": Trap(tmp_path / "ran")}, path),
        lambda: path.write_bytes(whole[: len(whole) // 2]),
        lambda: path.write_bytes(whole[:9000]),
        lambda: torch.save(good | {"state_dict": {"x": torch.ones(1)}}, path),
        lambda: torch.save({"epoch": "x"}, path),
    ):
        damage()
        with pytest.raises(
            ScenedetError, match=rf"cannot resume from .*{name}\.ckpt: it is damaged"
        ):
            train(config)
    assert not (tmp_path / "ran").exists()


def test_a_run_that_was_moved_resumes_with_its_best_epoch(on_files, tmp_path):
    settings = (*SMALL, "trainer.max_epochs=5", "model.patience=9")
    train(on_files("train", *settings, out="whole"))
    best = torch.load(next(tmp_path.glob("whole/*/*/best.ckpt")), weights_only=True)["epoch"]
    assert best < 4
    train(on_files("train", *settings, f"trainer.max_epochs={best + 1}", out="before"))
    assert b"before" not in next(tmp_path.glob("before/*/*/last.ckpt")).read_bytes()
    shutil.move(tmp_path / "before", tmp_path / "out")
    train(on_files("train", *settings))
    assert weights(tmp_path / "out") == weights(tmp_path / "whole")
