"""The example of docs/own-model.md, and the predictions of other systems."""

import json
import sys

import pytest

import scenedet
from scenedet.data.datasets.news_captions import NewsCaptions
from scenedet.errors import ScenedetError
from scenedet.features.video import Needs
from scenedet.formats import json_file
from scenedet.models.store import load_model
from scenedet.training.evaluate import evaluate
from scenedet.training.train import train
from tests.conftest import ROOT
from tests.runs import captions, files, metrics_of, on_files, script  # noqa: F401

# ruff: noqa: F811
EXAMPLE = ROOT / "docs" / "example"


def test_a_model_from_outside_trains_is_scored_and_detects(
    script, files, demo_root, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(EXAMPLE)
    own = ("--config-dir", EXAMPLE, "model=drift", *files)
    script("train", *own, "trainer.max_epochs=2", "output_dir=run")
    trained = metrics_of(tmp_path / "run")
    assert trained["mean"]["m_iou"] > 0.8
    assert "drift.Drift" not in (tmp_path / "run/model/model.json").read_text()
    script("evaluate", *own, "checkpoint=run", "output_dir=scored")
    assert metrics_of(tmp_path / "scored")["videos"] == trained["videos"]

    video = demo_root / "videos/demo_0.mp4"
    with pytest.raises(ScenedetError, match="neither scenedet nor an installed package"):
        scenedet.detect_scenes(video, model="run")  # although the class is imported
    model = load_model("run", sys.modules["drift"].Drift).segmenter
    by_object = scenedet.detect_scenes(video, model=model)
    assert 1 < len(by_object.segments) < len(by_object.shots)

    (installed := tmp_path / "site" / "drift-1.0.dist-info").mkdir(parents=True)
    (installed / "METADATA").write_text("Name: drift\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[scenedet.models]\ndrift = drift:Drift\n")
    monkeypatch.syspath_prepend(installed.parent)
    assert scenedet.detect_scenes(video, model="run") == by_object


def test_a_target_that_is_no_model_is_named(on_files):
    with pytest.raises(ScenedetError, match="no complete model"):
        train(on_files("train", "model.segmenter._target_=scenedet.models.base.Segmenter"))


@pytest.fixture
def rescored(on_files, tmp_path):
    """Our own scores, and a function that scores our predictions after a change to each."""
    ours = evaluate(on_files("evaluate", "model=sequential"))

    def score(change):
        (tmp_path / "theirs").mkdir(exist_ok=True)
        for path in tmp_path.glob("out/predictions/*"):
            change(content := json.loads(path.read_text()))
            (tmp_path / "theirs" / path.name).write_text(json.dumps(content))
        return evaluate(on_files("evaluate", f"predictions={tmp_path / 'theirs'}", out="again"))

    return ours, score


def test_predictions_in_seconds_alone_score_the_same(rescored):
    def without_frames(content):
        for span in content["segments"] + content["shots"]:
            del span["start_frame"], span["end_frame"]

    ours, score = rescored
    assert ours["mean"]["ap"] > 0.9 and score(without_frames)["videos"] == ours["videos"]


def test_there_is_no_ap_without_a_score_for_each_shot(rescored):
    ours, score = rescored
    theirs = score(lambda content: content.pop("shots"))
    unranked = dict.fromkeys(["ap", "pooled_ap", "calibration_error"])
    assert theirs["mean"] == ours["mean"] | unranked
    assert theirs["videos"]["film1"]["ap"] is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda content: content.update(task="stories"), "has stories"),
        (lambda content: content["shots"][3].update(score=-2.5), "shot 4 scores -2.5"),
    ],
)
def test_predictions_that_would_be_misread_are_refused(rescored, change, message):
    with pytest.raises(ScenedetError, match=message):
        rescored[1](change)


def test_predicted_stories_are_scored(configure, captions, tmp_path):
    corpus = NewsCaptions(tmp_path / "captions")
    programme = corpus.load(corpus.names[0], Needs())
    first, second, *_ = (story.start for story in programme.truth.segments[1:])
    guesses = programme.features.split_at([first - 2, first + 2, second + 9])
    json_file.write(guesses, tmp_path / "theirs" / f"{programme.name}.json")
    metrics = evaluate(configure("evaluate", *captions, f"predictions={tmp_path / 'theirs'}"))
    scores = [metrics["mean"][score] for score in ("precision", "recall", "f1_strict")]
    assert scores == pytest.approx([2 / 3, 1 / 4, 2 / 7])
    assert metrics["protocol"]["left_out"] == corpus.names[1:]
