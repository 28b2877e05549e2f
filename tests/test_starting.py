"""Training that starts from a saved model."""

from pathlib import Path

import numpy as np
import pytest

from scenedet.errors import ScenedetError
from scenedet.models.settings import settings_of
from scenedet.models.store import load_model
from scenedet.training.configs import new_segmenter
from scenedet.training.evaluate import evaluate
from scenedet.training.starting import _is_default
from scenedet.training.train import train
from tests.conftest import ROOT
from tests.runs import BRIEF, files, metrics_of, on_files, script, weights  # noqa: F401

# ruff: noqa: F811


def flat(model):
    return np.concatenate([tensor.ravel() for _, tensor in sorted(model.tensors().items())])


def test_fine_tuning_keeps_what_the_shipped_model_knows(script, files, tmp_path):
    script("train", "init=scenes", *files, *BRIEF, "output_dir=guarded")
    assert (flat(load_model("guarded").segmenter) == flat(load_model("scenes").segmenter)).all()
    assert load_model("guarded").segmenter == load_model("scenes").segmenter
    always = "model.learner.least_gain=null"
    script("train", "init=scenes", *files, *BRIEF, always, "output_dir=tuned")
    script("train", "model=boundary", *files, *BRIEF, "output_dir=afresh")
    shipped, tuned = load_model("scenes"), load_model("tuned")
    assert 0 < np.abs(flat(tuned.segmenter) - flat(shipped.segmenter)).max() < 0.001
    after, afresh = (metrics_of(tmp_path / run)["mean"]["m_iou"] for run in ("tuned", "afresh"))
    assert after > 0.8 > afresh
    assert tuned.seen == shipped.seen | {"film1", "film2", "film3"}
    assert tuned.data == "planet_earth + ovsd"


@pytest.mark.parametrize(
    ("model", "size", "rate"),
    [("boundary", "members", "fine_tuning_share"), ("siamese", "visual_size", "learning_rate")],
)
def test_the_saved_weights_and_settings_are_the_start(on_files, tmp_path, model, size, rate):
    common = (f"model={model}", *BRIEF)
    train(on_files("train", *common, f"model.segmenter.{size}=3", out="first"))
    common += (f"init={tmp_path / 'first'}",)
    train(on_files("train", *common, f"model.learner.{rate}=0", out="still"))
    assert weights(tmp_path / "still") == weights(tmp_path / "first")
    with pytest.raises(ScenedetError, match=f"do not fit its settings changed to {size}=5"):
        train(on_files("train", *common, f"model.segmenter.{size}=5"))
    with pytest.raises(ScenedetError, match="would replace init="):
        train(on_files("train", *common, out="first"))


@pytest.mark.parametrize("config", sorted(ROOT.glob("conf/model/*.yaml")), ids=lambda p: p.stem)
def test_a_models_own_config_replaces_no_saved_setting(configure, config):
    model, _ = new_segmenter(configure("train", f"model={config.stem}").model)
    assert [name for name in settings_of(model) if not _is_default(model, name)] == []


def test_a_setting_that_is_given_with_its_default_value_is_honoured(script, files):
    def after(*arguments):
        script("train", *files, *arguments)
        model = load_model(arguments[-1].partition("=")[2]).segmenter
        return model.reach_shots, model.backbone.width

    first = "model=transition_graph", "model.segmenter.reach_shots=5", "backbone=resnet50"
    assert after(*first, "output_dir=a") == after("init=a", "output_dir=b") == (5, 224)
    assert after("init=a", "backbone=dinov2_small", "output_dir=c") == (5, 168)
    assert after("init=a", "model.segmenter.reach_shots=8", "output_dir=d") == (8, 224)
    again = "--config-path", Path("d").absolute(), "--config-name", "config"
    script("train", *again, "output_dir=e")
    assert load_model("e").segmenter.reach_shots == 8


def test_what_the_starting_model_saw_is_never_scored(on_files, tmp_path):
    train(on_files("train", "model=sequential", "fold=0", out="first"))
    metrics = train(on_files("train", "model=sequential", "fold=1", f"init={tmp_path / 'first'}"))
    assert (metrics["videos"], metrics["protocol"]["left_out"]) == ({}, ["film1"])
    with pytest.raises(ScenedetError, match="trained or validated on all"):
        evaluate(on_files("evaluate", f"checkpoint={tmp_path / 'out'}", out="scored"))


def test_another_kind_of_model_is_named(on_files):
    with pytest.raises(ScenedetError, match="needs model=boundary, not siamese"):
        train(on_files("train", "model=siamese", "init=scenes"))
