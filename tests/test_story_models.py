import csv
import re
from contextlib import suppress
from itertools import permutations

import numpy as np
import pytest
import torch

from scenedet.data.datamodules.news_forest import NewsForestDataModule
from scenedet.data.datamodules.retellings import bulletin
from scenedet.data.datasets.news_captions import NewsCaptions
from scenedet.data.labelled import LabelledProgramme
from scenedet.errors import ScenedetError
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.features.video import Needs
from scenedet.metrics.stories import StoryComparison
from scenedet.models.baselines.news import EvenStories
from scenedet.models.baselines.text_tiling import TextTiling
from scenedet.models.news_forest import classifiers
from scenedet.models.news_forest.context_search import best_contexts, context_scores
from scenedet.models.news_forest.model import NewsForest
from scenedet.models.news_forest.samples import labelled_seconds
from scenedet.models.news_net.inputs import Inputs
from scenedet.models.news_net.model import NewsNet
from scenedet.models.news_net.network import story_logits
from scenedet.models.store import SavedModel, load_model, save_model
from scenedet.models.stories import AnchorShots
from scenedet.training.evaluate import evaluate
from scenedet.training.train import train
from tests import bulletins
from tests.conftest import ROOT
from tests.signalled import OVERRIDES

FEW_TREES = "+model.segmenter.options.n_estimators=30"


def signalled(seed, **signals):
    """Each signal is a function of the seconds since the last boundary, with a little noise."""
    rng = np.random.default_rng(seed)
    starts = rng.integers(20, 40, 12).cumsum()
    seconds = np.arange(starts[-1] + 20)
    since = seconds - np.append(0, starts)[np.searchsorted(starts, seconds, "right")]
    arrays = {name: make(since) + rng.normal(0, 0.02, len(since)) for name, make in signals.items()}
    programme = Programme("p", len(seconds), arrays)
    return programme, programme.split_at(starts + 0.5)


def fitted_forest(**settings):
    programme, truth = signalled(0, silence=lambda since: since == 0)
    model = NewsForest(features=["silence"], context="values_3", **settings)
    model.prepare([programme], [truth], 0)
    seconds, is_boundary = labelled_seconds(truth)
    model.fit(model.rows(programme)[seconds], is_boundary)
    return model


def test_five_seconds_on_each_side_of_a_boundary_are_no_examples():
    seconds, is_boundary = labelled_seconds(Programme("p", 30).split_at([10.4, 13.0]))
    assert seconds.tolist() == [*range(5), 10, 13, *range(19, 30)]
    assert seconds[is_boundary].tolist() == [10, 13]


def test_the_search_widens_the_window_of_a_late_cue():
    cases = [signalled(seed, logo=lambda since: since == 6) for seed in range(4)]
    series = [{"logo": [programme.signal("logo")]} for programme, _ in cases]
    scores = context_scores(series, [truth for _, truth in cases], 0)
    assert best_contexts(scores)["logo"].endswith(("_15", "_31"))
    assert scores["logo"]["values_7"] < 0.3 < 0.8 < scores["logo"]["values_15"]


@pytest.mark.parametrize("name", classifiers.CLASSIFIERS)
def test_each_classifier_learns_and_survives_saving(name, tmp_path):
    few = {"n_estimators": 10} if name in ("forest", "extra_trees") else {}
    model = fitted_forest(classifier=name, options=few, threshold=0.6)
    save_model(SavedModel(model), tmp_path)
    programme, truth = signalled(1, silence=lambda since: since == 0)
    result = load_model(tmp_path).segmenter.segment(programme)
    assert result == model.segment(programme)
    assert StoryComparison.of(truth, result).metrics()["f1_strict"] > 0.8


@pytest.mark.parametrize("name", classifiers.CLASSIFIERS)
@pytest.mark.filterwarnings("ignore:Data was converted")
def test_whatever_choice_of_options_is_fitted_also_loads(name):
    rows = np.random.default_rng(0).random((60, 2), np.float32)
    usual = classifiers.new_classifier(name, {})
    brief = dict.fromkeys({"n_estimators", "max_iter"} & usual.get_params().keys(), 2)
    brief |= {"algorithm": "auto"} if name == "neighbours" else {}
    loaded = 0
    for option, kinds in usual._parameter_constraints.items():
        for value in {value for kind in kinds for value in getattr(kind, "options", ())}:
            model = NewsForest(classifier=name, options=brief | {option: value})
            with suppress(ScenedetError):
                model.fit(rows, rows[:, 0] > 0.5)
            if (fitted := model._fitted) is not None:
                both = fitted, classifiers.unpacked(classifiers.packed(fitted), name, 2)
                assert np.array_equal(*(classifiers.boundary_scores(c, rows) for c in both))
                loaded += 1
    assert loaded or name == "naive_bayes"  # It offers no choices.


@pytest.mark.parametrize("kept", ["anchor", "silence"])
def test_the_forest_does_without_picture_or_sound(kept):
    both = {"anchor": lambda since: since < 8, "silence": lambda since: since == 0}
    training = [LabelledProgramme("p", *signalled(seed, **both)) for seed in range(4)]
    model = NewsForest(features=[*both], context="values_3", options={"n_estimators": 20})
    model.fit(*NewsForestDataModule(model, training, [], seed=0).draw(np.random.default_rng(0)))
    programme, truth = signalled(9, **{kept: both[kept]})
    assert StoryComparison.of(truth, model.segment(programme)).metrics()["f1_strict"] > 0.9


def test_a_saved_classifier_of_another_class_or_with_a_broken_tree_is_refused(tmp_path):
    model = fitted_forest(classifier="tree")
    model.classifier = "forest"
    save_model(SavedModel(model), tmp_path)
    with pytest.raises(ScenedetError, match="DecisionTreeClassifier, which is no forest"):
        load_model(tmp_path)
    model.classifier = "tree"
    model._fitted.tree_.children_left[0] = 10**6
    save_model(SavedModel(model), tmp_path)
    with pytest.raises(ScenedetError, match="trees is damaged"):
        load_model(tmp_path)


def test_a_classifier_that_names_a_function_is_neither_saved_nor_loaded(tmp_path, monkeypatch):
    model = fitted_forest(classifier="tree")
    model._fitted.predict_proba = abs
    with pytest.raises(ScenedetError, match=r"builtins\.abs could not be loaded again"):
        save_model(SavedModel(model), tmp_path)
    with monkeypatch.context() as patched:
        patched.setattr(classifiers, "_TRUSTED", re.compile(".*"))
        save_model(SavedModel(model), tmp_path)
    with pytest.raises(ScenedetError, match="Untrusted"):
        load_model(tmp_path)


def test_the_baselines_find_what_they_look_for():
    programme, starts = bulletins.programme()
    tiles = TextTiling(block_seconds=20, threshold=0.05, spacing_seconds=15).segment(programme)
    deepest = sorted(tiles.segments[1:], key=lambda tile: -tile.confidence)[:3]
    assert sorted(tile.start for tile in deepest) == pytest.approx(starts, abs=5)
    assert boundary_seconds(EvenStories(period_seconds=40).segment(programme)).tolist() == [40, 80]
    programme, truth = signalled(0, anchor=lambda since: since < 8)
    assert AnchorShots().segment(programme).segments[1].start == truth.segments[1].start


@pytest.mark.parametrize("seconds", [0.04, 1, 50])
def test_a_programme_with_nothing_in_it_is_one_story(seconds):
    for model in (load_model("stories").segmenter, fitted_forest(), TextTiling(), AnchorShots()):
        (story,) = model.segment(Programme("p", seconds)).segments
        assert (story.start, story.end) == (0, seconds)


def test_the_network_is_the_same_in_torch_and_in_numpy():
    model = load_model(ROOT / "tests/released/0.2.0/models/news_net").segmenter
    inputs = model.inputs(bulletins.programme()[0])
    weights = {name: torch.tensor(weight) for name, weight in model.weights.items()}
    in_torch = story_logits(weights, Inputs(*map(torch.tensor, inputs)), torch)
    assert story_logits(model.weights, inputs) == pytest.approx(in_torch.numpy(), abs=1e-3)


def test_a_recut_bulletin_changes_topic_exactly_at_its_boundaries():
    programme, starts = bulletins.programme()
    recut, boundaries = bulletin(programme, np.array(starts), np.random.default_rng(0))
    topic_of = {text: topic for topic, texts in bulletins.STORIES.items() for text in texts}
    topics = np.array([topic_of[text] for text in recut.sentences.texts])
    assert recut.sentences.starts[1:][topics[1:] != topics[:-1]] == pytest.approx(boundaries)


@pytest.fixture(scope="module")
def captions(tmp_path_factory):
    root, orders = tmp_path_factory.mktemp("captions"), permutations(bulletins.STORIES)
    for year in ("2001", "2002"):
        for name in ("ABC_1", "ABC_2", "XYZ_1"):
            cues, _ = bulletins.cues(next(orders), mark=">>>")
            bulletins.write_srt(root / year / f"{name}_{year}.cc1.srt", cues)
    return root


def test_a_fold_tests_on_a_year_and_validates_on_a_channel(captions):
    corpus = NewsCaptions(captions)
    split = corpus.split(1, 0)
    assert (split.training, split.validation) == (["ABC_1_2001", "ABC_2_2001"], ["XYZ_1_2001"])
    assert split.test == ["ABC_1_2002", "ABC_2_2002", "XYZ_1_2002"]
    assert [each.validation for each in corpus.rounds(split)] == [split.training, split.validation]
    loaded = corpus.load("ABC_1_2001", Needs(words=True))
    assert boundary_seconds(loaded.truth).tolist() == bulletins.cues()[1]
    assert ">" not in "".join(cue.text for cue in loaded.features.transcript.cues)


def test_the_real_captions_have_their_marks_and_red_hen_only_trains(real_data):
    corpus = NewsCaptions(real_data / "news_captions")
    for fold, marks in enumerate((374, 474)):
        split = corpus.split(fold, 0)
        assert sum(len(corpus.boundaries(name, None)) for name in split.test) == marks
        assert "redhen" in map(corpus.channel, split.training)
        assert "redhen" not in map(corpus.channel, split.validation + split.test)


def test_the_network_learns_from_captions_and_evaluation_agrees(configure, captions, tmp_path):
    data = ("data=news_captions", f"data.root={captions}")
    quick = ("trainer.max_epochs=1", "model.batches.batches_per_epoch=30", "model.refit=false")
    trained = train(configure("train", "model=news_net", *data, *quick))
    assert trained["mean"]["f1_strict"] > 0.9
    again = evaluate(configure("evaluate", f"checkpoint={tmp_path / 'out'}", *data, out="again"))
    assert again["videos"] == trained["videos"]
    (log,) = (tmp_path / "out").rglob("metrics.csv")
    logged = csv.DictReader(log.read_text().splitlines()).fieldnames
    assert {"val/precision", "val/recall", "val/f1", "val/f1_strict"} <= set(logged)


@pytest.mark.parametrize(
    "model",
    [
        ("model=news_forest", "model.segmenter.context=gaussian_15", FEW_TREES),
        ("model=news_net", "trainer.max_epochs=2", "model.batches.stretches=4", "~model.refit"),
    ],
    ids=["forest", "net"],
)
def test_fusion_finds_more_than_any_one_cue_can(model, configure):
    assert train(configure("train", *model, *OVERRIDES))["mean"]["f1_strict"] > 0.85  # one: 0.62


def test_the_network_reads_its_columns_by_name(tmp_path):
    programme, truth = signalled(0, silence=lambda since: since == 0)
    model = NewsNet(features=["silence"], columns=["has_logo", "silence", "has_silence"])
    model.prepare([programme], [truth], 0)
    expected = [[0, value, 1] for value in programme.signal("silence")]
    assert model.inputs(programme).seconds.tolist() == expected
    model.weights = {name: np.ones(shape, "f") for name, shape in model.shapes().items()}
    save_model(SavedModel(model), tmp_path)
    assert load_model(tmp_path).segmenter.inputs(programme).seconds.tolist() == expected
    with pytest.raises(ScenedetError, match="columns must be among cut, "):
        NewsNet(columns=["colour"])


def test_a_model_of_the_other_task_is_refused(configure, captions):
    with pytest.raises(ScenedetError, match="finds scenes, and data=news_captions has stories"):
        train(configure("train", "model=periodic", "data=news_captions", f"data.root={captions}"))
