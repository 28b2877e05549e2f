"""The experiments of Dumont and Quénot's section 6, each a function from a `Bench` to a `Study`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from matplotlib.figure import Figure
from numpy.typing import NDArray

from scenedet.data.folds import Split
from scenedet.errors import ScenedetError
from scenedet.features.news.context import REPRESENTATIONS
from scenedet.features.programme import boundary_seconds
from scenedet.models.fusion import MODALITIES, SIGNALS
from scenedet.models.news_forest.classifiers import CLASSIFIERS
from scenedet.report import news_plots
from scenedet.training.news_bench import Bench, Trial

_SHOWN = ("precision", "recall", "f1", "f1_strict", "spread")
_SMALLER_SET = ("junk", "activity", "logo", "anchor", "transition_words", "speaker")
_FIXED_WINDOW_SECONDS = 15
_STRIP_SECONDS = 300


class Study(NamedTuple):
    heading: list[str]
    rows: list[list[object]]
    figure: Figure


def classifiers(bench: Bench) -> Study:
    """Section 6.2."""
    trials = {name: bench.trial(classifier=name, options={}) for name in CLASSIFIERS}
    return _compared("classifier", trials, "The choice of classifier")


def leave_one_out(bench: Bench) -> Study:
    """Section 6.3, Figure 8."""
    features = bench.model.features
    trials = {"all": bench.trial()} | {
        f"without {left}": bench.trial(features=[f for f in features if f != left])
        for left in features
    }
    return _compared("features", trials, "Leaving out one feature")


def single_features(bench: Bench) -> Study:
    """Each feature alone, with the context that suits it alone."""
    alone = {f: bench.trial(features=[f], context="best") for f in bench.model.features}
    return _compared("features", {"all": bench.trial(), **alone}, "Fusion against each feature")


def modalities(bench: Bench) -> Study:
    """Section 6.3, Figure 9: sound against picture, and words."""
    trials = {"all": bench.trial()} | {
        name: bench.trial(features=features, context="best")
        for name, features in MODALITIES.items()
    }
    curves = news_plots.curves_figure({name: trial.curve() for name, trial in trials.items()})
    return _compared("features", trials, "")._replace(figure=curves)


def context(bench: Bench) -> Study:
    """Section 6.4: one context for all features, against the best for each."""
    fixed = ["none", *(f"{each}_{_FIXED_WINDOW_SECONDS}" for each in (*REPRESENTATIONS, "all"))]
    trials = {name: bench.trial(context=name, contexts={}) for name in fixed}
    trials["best for each"] = bench.trial()
    heading, rows, _ = _compared("context", trials, "")
    example = bench.load(bench.splits[0].test[0]).features
    for row, trial in zip(rows, trials.values(), strict=True):
        row.append(trial.models[0].rows(example).shape[1])
    return Study([*heading, "dimensions"], rows, news_plots.context_figure(bench.context_scores))


def cross_channel(bench: Bench) -> Study:
    """Section 6.5: train on one channel and test on another, with half of all as the control."""
    channel = bench.corpus.channel
    first = bench.splits[0]
    trained, tested = (sorted({*map(channel, names)}) for names in (first.training, first.test))
    if len({*trained, *tested}) < 2:
        raise ScenedetError("this study needs programmes of two channels")

    def trained_on(chosen: Callable[[list[str]], list[str]]) -> Trial:
        splits = [Split(chosen(s.training), chosen(s.validation), s.test) for s in bench.splits]
        return bench.trial(splits, context=bench.model.context)

    def of(wanted: str) -> Callable[[list[str]], list[str]]:
        return lambda names: [name for name in names if channel(name) == wanted]

    trials = {name: trained_on(of(name)) for name in trained}
    trials["all"] = trained_on(list)
    trials["half of all"] = trained_on(lambda names: sorted(names, key=channel)[::2])
    matrix = {
        name: {each or "all": trial.scores(each)["f1_strict"] for each in (*tested, None)}
        for name, trial in trials.items()
    }
    heading = ["trained on", *(f"f1_strict on {each}" for each in (*tested, "all"))]
    rows: list[list[object]] = [[name, *scores.values()] for name, scores in matrix.items()]
    return Study(heading, rows, news_plots.matrix_figure(matrix))


def channel_feature(bench: Bench) -> Study:
    """Section 6.7: the channel as one more input."""
    more = bench.trial(features=[*bench.model.features, "channel"])
    return _compared("features", {"all": bench.trial(), "and the channel": more}, "The channel")


def smaller_set(bench: Bench) -> Study:
    """Section 6.6: the six features that the paper used on its second corpus."""
    trials = {"all": bench.trial(), "six of them": bench.trial(features=_SMALLER_SET)}
    return _compared("features", trials, "Junk, activity, logo, anchor, words and speaker")


def strip(bench: Bench) -> Study:
    """Figure 6: the features of a test programme over time, above the model's score."""
    trial = bench.trial(bench.splits[:1])
    (programme, scores), model = next(iter(trial.evidence[0].items())), trial.models[0]
    series: dict[str, NDArray] = {}
    for feature, each in model.series(programme.features).items():
        series |= zip(SIGNALS.get(feature, [feature]), each, strict=True)
    shown = {name: values[:_STRIP_SECONDS] for name, values in (series | {"score": scores}).items()}
    figure = news_plots.strip_figure(shown, boundary_seconds(programme.truth), programme.name)
    rows: list[list[object]] = [[f, model.contexts.get(f, model.context)] for f in model.features]
    return Study(["feature", "context"], rows, figure)


STUDIES: dict[str, Callable[[Bench], Study]] = {
    study.__name__: study
    for study in (
        *(classifiers, leave_one_out, single_features, modalities, context),
        *(cross_channel, channel_feature, smaller_set, strip),
    )
}


def _compared(what: str, trials: Mapping[str, Trial], title: str) -> Study:
    scores = {name: trial.scores() for name, trial in trials.items()}
    rows: list[list[object]] = [[n, *(each[key] for key in _SHOWN)] for n, each in scores.items()]
    bars = {name: (each["f1_strict"], each["spread"]) for name, each in scores.items()}
    return Study([what, *_SHOWN], rows, news_plots.bars_figure(bars, title))
