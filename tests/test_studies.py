"""The studies of Dumont and Quénot's section 6, on programmes whose cues have a known worth."""

import math

import pytest

from scenedet.models.news_forest import context_search
from scenedet.models.news_forest.classifiers import CLASSIFIERS
from scenedet.training.news_bench import Bench
from scenedet.training.news_studies import STUDIES
from scenedet.training.train import train
from tests import signalled

SETTINGS = (
    *signalled.OVERRIDES,
    *("model.segmenter.context=values_15", "+model.segmenter.options.n_estimators=30"),
    *("model.batches.most_other_seconds=1000", "model.batches.missing_share=0"),
)
ONE_CUE = pytest.approx(0.62, abs=0.06)


@pytest.fixture(scope="module")
def bench():
    return Bench(*SETTINGS, seeds=1)


@pytest.fixture
def study(bench, tmp_path, monkeypatch):
    """A column of a study's table, by the names of its rows."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(context_search, "_SMALL_FOREST", {"n_estimators": 3})
    monkeypatch.setattr(context_search, "_MOST_OTHER_SECONDS", 1000)

    def run(name):
        heading, rows, figure = STUDIES[name](bench)
        assert figure.axes[0].has_data() and not list(tmp_path.iterdir())
        figure.draw_without_rendering()
        columns = [*zip(*rows, strict=True)]
        named = zip(heading, columns, strict=True)
        return {title: dict(zip(columns[0], column, strict=True)) for title, column in named}

    return run


def test_a_trial_is_what_train_py_gives(bench, configure):
    trained = train(configure("train", "model=news_forest", *SETTINGS))["mean"]
    tried = {name: None if math.isnan(x) else x for name, x in bench.trial().scores().items()}
    assert tried == trained | {"spread": 0}


def test_only_the_noise_can_be_left_out_at_no_cost(study):
    f1 = study("leave_one_out")["f1_strict"]
    assert f1["all"] > 0.85 and f1["without speaker"] == pytest.approx(f1["all"], abs=0.04)
    assert max(f1[f"without {cue}"] for cue in signalled.FEATURES[:3]) < f1["all"]


def test_fusion_beats_each_feature(study):
    f1 = study("single_features")["f1_strict"]
    assert f1["anchor"] == ONE_CUE == f1["silence"] and f1["speaker"] < 0.4


def test_two_cues_of_the_picture_beat_the_one_of_the_sound(study):
    f1 = study("modalities")["f1_strict"]
    assert f1["all"] > f1["picture"] > f1["sound"] == ONE_CUE
    assert f1["words"] == ONE_CUE  # There are none, so the anchor stands in.


def test_every_classifier_that_can_weigh_cues_together_beats_one_cue(study):
    f1 = study("classifiers")["f1_strict"]
    assert [*f1] == [*CLASSIFIERS]
    assert [name for name in f1 if f1[name] < 0.75] == ["naive_bayes"]


def test_context_brings_in_the_early_and_the_late_cue(study):
    table = study("context")
    assert table["f1_strict"].pop("none") == ONE_CUE and min(table["f1_strict"].values()) > 0.8
    assert [*table["dimensions"].values()] == [4 * size + 3 for size in (1, 15, 8, 3, 26, 15)]


def test_a_model_does_best_on_the_channel_that_it_learned(study):
    table = study("cross_channel")
    for own, other in (("coast", "north"), ("north", "coast")):
        f1 = table[f"f1_strict on {own}"]
        assert min(f1[own], f1["all"]) > 0.8 > f1[other]


def test_the_channel_is_one_more_input(study, bench):
    assert study("channel_feature")["f1_strict"]["and the channel"] > 0.85
    assert bench.trial(features=["anchor", "channel"]).models[0].channels == ["coast", "north"]


def test_the_papers_smaller_set_holds_one_of_the_cues(study):
    assert study("smaller_set")["f1_strict"]["six of them"] == ONE_CUE


def test_the_strip_lists_each_features_context(study):
    assert study("strip")["context"] == dict.fromkeys(signalled.FEATURES, "values_15")
