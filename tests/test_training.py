import csv
import json
import re
import shutil

import pytest
import torch

import scenedet
from scenedet.errors import ScenedetError
from scenedet.models.baselines.text_tiling import TextTiling
from scenedet.models.store import load_model
from scenedet.training.callbacks import ValidationScores
from scenedet.training.configs import new_corpus
from scenedet.training.evaluate import evaluate
from scenedet.training.train import train
from tests.runs import QUICK, TINY, captions, files, metrics_of, on_files, script, weights  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize("model", ["siamese", "boundary"])
def test_a_run_writes_what_evaluation_reproduces(on_files, tmp_path, model):
    metrics = train(on_files("train", f"model={model}", "fold=2", *QUICK))
    out = tmp_path / "out"
    assert json.loads((out / "metrics.json").read_text()) == metrics
    assert list(metrics["videos"]) == ["film2"]
    assert metrics["mean"]["m_iou"] > 0.6
    with next(out.glob("logs/*/metrics.csv")).open() as file:
        rows = [row for row in csv.DictReader(file) if row["val/m_iou"] and row["val/f_co"]]
    assert [row["epoch"] for row in rows] == ["0", "1", "2"]
    for source in (f"checkpoint={out / 'model'}", f"predictions={out / 'predictions'}"):
        assert evaluate(on_files("evaluate", source, out="again"))["videos"] == metrics["videos"]


@pytest.mark.parametrize("model", ["siamese", "boundary"])
def test_an_interrupted_run_resumes_to_the_same_weights(on_files, tmp_path, monkeypatch, model):
    settings = (f"model={model}", *QUICK)
    train(on_files("train", *settings, out="whole"))
    train(on_files("train", *settings, "seed=1", out="other"))
    epochs = []

    def crash_once(self, trainer, module):
        epochs.append(trainer.current_epoch)
        if epochs == [0, 1]:
            raise MemoryError

    monkeypatch.setattr(ValidationScores, "on_train_epoch_start", crash_once)
    with pytest.raises(MemoryError):
        train(on_files("train", *settings))
    train(on_files("train", *settings))
    assert epochs == [0, 1, 1, 2]
    assert weights(tmp_path / "out") == weights(tmp_path / "whole") != weights(tmp_path / "other")


def test_early_stopping_keeps_the_best_epoch_and_stays_stopped(on_files, tmp_path):
    settings = (*QUICK, "trainer.max_epochs=30", "model.patience=1")
    for _ in range(2):
        train(on_files("train", *settings))
        best, last = (
            torch.load(next(tmp_path.glob(f"out/checkpoints/*/{name}.ckpt")), weights_only=True)
            for name in ("best", "last")
        )
        assert last["epoch"] == best["epoch"] + 1 < 29
        kept = weights(tmp_path / "out")["branch.last.weight"]
        assert kept == best["state_dict"]["network.branch.last.weight"].tolist()


def test_a_run_says_what_it_read_and_did(script, files, on_files, tmp_path, capsys):
    script("train", *files, *QUICK, "trainer.max_epochs=30", "model.patience=1", "output_dir=run")
    table, said = capsys.readouterr()
    with next(tmp_path.glob("run/logs/*/metrics.csv")).open() as file:
        rows = list(csv.DictReader(file))
    losses = [f"{float(row['train/loss']):.3f}" for row in rows if row["train/loss"]]
    assert re.findall(r"epoch +\d+  train/loss (\S+)  val/ap", said) == losses
    assert "features in use: made\n" in said
    assert f"stopped after {len(losses)} epochs: val/m_iou has not improved for 1 of" in said
    assert f"keeping epoch {len(losses) - 2}, which has the best val/m_iou" in said
    blind = evaluate(on_files("evaluate", "model=longest_shots"))["videos"]["film0"]
    assert re.search(rf"blind: longest_shots +{blind['m_iou']:.3f} +{blind['f_co']:.3f}", table)
    assert "ignores the content" not in table

    poor = "model=periodic", "model.segmenter.period_seconds=3"
    script("evaluate", *files, *poor)
    assert "longest_shots ignores the content, and has the higher m_iou" in capsys.readouterr().out


def test_callbacks_are_added_and_dropped_in_the_config(on_files, tmp_path, caplog):
    rates = "+callbacks.rates._target_=pytorch_lightning.callbacks.LearningRateMonitor"
    with caplog.at_level("INFO", "scenedet"):
        train(on_files("train", *QUICK, "model.patience=0", "~callbacks.early_stopping", rates))
    assert "stopped after 3 epochs: that is trainer.max_epochs" in caplog.text
    assert "lr-SGD" in next(tmp_path.glob("out/logs/*/metrics.csv")).read_text()


@pytest.mark.parametrize("model", ["siamese", "boundary", "transition_graph"])
def test_the_test_video_cannot_change_the_model(on_files, tmp_path, model):
    settings = (f"model={model}", *(() if model == "transition_graph" else QUICK))
    first = train(on_files("train", *settings, out="a"))
    (tmp_path / "set/scenes/film0.txt").write_text("0 500\n501 3000\n")
    assert train(on_files("train", *settings, out="b"))["videos"] != first["videos"]
    for name in ("model/model.json", "predictions/film0.json"):
        assert (tmp_path / "a" / name).read_text() == (tmp_path / "b" / name).read_text()


@pytest.mark.parametrize(
    "model", ["colour_spectral", "colour_alignment", "transition_graph", "sequential"]
)
def test_tuned_rivals_beat_the_blind_baselines_in_all_folds(on_files, model):
    metrics = train(on_files("train", f"model={model}", "fold=all"))
    assert len(metrics["videos"]) == 4
    for blind in ("periodic", "longest_shots"):
        baseline = evaluate(on_files("evaluate", f"model={blind}", out=blind))
        assert metrics["mean"]["m_iou"] > baseline["mean"]["m_iou"] + 0.15


def test_a_refitted_model_is_tuned_on_each_channel_as_held_out(configure, captions, monkeypatch):
    judged, evidence = [], TextTiling.evidence

    def prepare(self, programmes, truths, seed):
        self.learned_from = sorted(programme.channel for programme in programmes)

    def noted(self, programme):
        judged.append((programme.channel, self.learned_from))
        return evidence(self, programme)

    monkeypatch.setattr(TextTiling, "prepare", prepare)
    monkeypatch.setattr(TextTiling, "evidence", noted)
    metrics = train(configure("train", "model=news_text_tiling", "++model.refit=true", *captions))
    assert sorted(judged[:2]) == [("TV0", ["TV1"]), ("TV1", ["TV0"])]
    assert judged[2:] == [("TV0", ["TV0", "TV1"]), ("TV1", ["TV0", "TV1"])]  # the test year
    assert metrics["validation"]["true_stories"] == (5 + 9) / 2


def test_one_value_under_tuned_is_taken_as_it_is(on_files, tmp_path):
    train(on_files("train", "model=sequential", "model.tuned.price=77"))
    assert load_model(tmp_path / "out").segmenter.price == 77


def test_a_model_of_one_data_set_is_scored_on_another(on_files, on_demo, tmp_path):
    train(on_files("train", "model=boundary", "fold=none", *QUICK))
    checkpoint = f"checkpoint={tmp_path / 'out'}"
    assert len(evaluate(on_demo("evaluate", checkpoint, out="demo"))["videos"]) == 4
    with pytest.raises(ScenedetError, match="trained or validated on all"):
        evaluate(on_files("evaluate", checkpoint))


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ((), "exactly one"),
        (("model=siamese",), "has to be trained"),
        (("checkpoint=x",), "no model"),
    ],
)
def test_evaluation_needs_one_thing_to_score(on_files, overrides, message):
    with pytest.raises(ScenedetError, match=message):
        evaluate(on_files("evaluate", *overrides))


def test_the_papers_experiment_has_its_numbers(configure, tmp_path):
    config = configure("train", "experiment=baraldi2015", f"data.root={tmp_path}")
    network, learner, batches = config.model.segmenter, config.model.learner, config.model.batches
    assert (config.backbone.name, network.fine_tune) == ("caffenet", True)
    assert (network.visual_size, network.word_clusters, network.output_size) == (1183, 200, 200)
    assert (learner.backbone_learning_rate, learner.learning_rate) == (0.001, 0.004)
    assert (learner.momentum, learner.weight_decay) == (0.9, 0.0005)
    assert (batches.pairs, batches.negative_window_shots) == (128, None)
    for episode in range(11):
        (shots := tmp_path / "annotations" / "shots").mkdir(parents=True, exist_ok=True)
        (shots / f"{episode}.txt").touch()
    assert len(new_corpus(config.data, None).split(3, 0).training) == 10


@pytest.mark.parametrize("workers", [0, 2])
def test_fine_tuning_changes_the_network_and_serves_detection(
    on_demo, demo_root, tmp_path, workers
):
    from scenedet.features.picture.encoder import Encoder

    settings = ("model.segmenter.fine_tune=true", f"model.batches.workers={workers}", *TINY)
    train(on_demo("train", *settings, *QUICK, "trainer.max_epochs=1"))
    model = load_model(tmp_path / "out").segmenter
    before, after = Encoder(model.backbone), model.network["encoder"]
    assert not torch.equal(before.network.conv1[0].weight, after.network.conv1[0].weight)
    result = scenedet.detect_scenes(demo_root / "videos/demo_0.mp4", model=tmp_path / "out")
    assert 1 < len(result.segments) < len(result.shots)


def test_only_the_text_branch_finds_scenes_that_differ_in_words_alone(configure, tmp_path):
    data = ("data.words_only=true", "data.shot_seconds=12", "data.frame_rate=1", "data.scenes=12")
    settings = (*data, *TINY, f"data.root={tmp_path / 'set'}", "trainer.max_epochs=6")
    with_words = train(configure("train", *settings, out="words"))["mean"]
    without = train(configure("train", *settings, "model.segmenter.word_clusters=0"))["mean"]
    assert with_words["m_iou"] > 0.8 and without["m_iou"] < 0.65

    assert "glacier" in load_model(tmp_path / "words").segmenter.vocabulary
    silent = shutil.copy(tmp_path / "set/videos/demo_0.mp4", tmp_path / "no_subtitles.mp4")
    assert "words" not in scenedet.detect_scenes(silent, model=tmp_path / "words").made_by


@pytest.mark.parametrize("channel", ["audio", "words"])
def test_the_boundary_model_learns_from_optional_channels(on_demo, channel):
    channels = f"model.segmenter.channels=[{channel}]"
    settings = ("model=boundary", channels, "model.segmenter.members=2", "trainer.max_epochs=6")
    assert train(on_demo("train", *settings))["mean"]["ap"] > 0.6


def test_the_shipped_model_beats_the_blind_baselines_on_real_films(configure, real_data):
    data = ("data=ovsd", f"data.root={real_data / 'ovsd'}")
    ours, blind = (
        evaluate(configure("evaluate", *data, source))["mean"]
        for source in ("checkpoint=scenes", "model=longest_shots")
    )
    assert ours["m_iou"] > blind["m_iou"] + 0.04 and ours["f_co"] > blind["f_co"] + 0.04


def test_divergence_is_reported(on_files):
    with pytest.raises(ScenedetError, match="diverged"):
        train(on_files("train", *QUICK, "model.learner.learning_rate=1e9"))


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("+model.segmenter.bad=1", "'bad' is no setting"),
        ("+model.tuned.bad=[1,2]", "no setting bad"),
        ("model.segmenter.visual_size=big", "visual_size cannot be 'big'"),
        ("model.tuned.bandwidth_scale=[1,0]", "bandwidth_scale cannot be 0"),
        ("model.batches.batches_per_epoch=0", "1 or more"),
        ("+trainer.bad=1", "argument 'bad'"),
        ("model.monitor=val/none", "val/none"),
        ("seed=-1", "seed must be"),
        ("backbone.width=3", "16 to 1024"),
        ("data.shots=mine", "ground_truth or detected"),
    ],
)
def test_bad_settings_are_named(on_files, override, message):
    with pytest.raises(ScenedetError, match=message):
        train(on_files("train", override))
