"""The story and chapter models on real programmes. Needs the data sets in $SCENEDET_DATA.

    python -m benchmarks.spoken stories|captions|chapters|corrections|staging|agreement

Every figure is of the command's own decoder, at its defaults. Models that leave a source out are
trained by the recipe of the shipped ones. Reading all the transcripts takes over an hour, once.
"""

import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, permutations
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.runs import ROOT, markdown, run_all
from scenedet.data.labelled import LabelledProgramme
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.features.text.multilingual import bare_words
from scenedet.features.video import Needs
from scenedet.metrics.stories import StoryComparison
from scenedet.models.kinds import class_of
from scenedet.models.store import load_model
from scenedet.timeline import Segmentation
from scenedet.training.configs import composed, new_corpus
from scenedet.training.train import train

OUT = ROOT / "outputs" / "spoken"
_BROADCAST = ("euronews-de", "euronews-en", "euronews-es", "euronews-fr", "tagesschau")
_LEFT_OUT = ("euronews-fr", "tagesschau")
_CONFIDENCES = (0, 0.4, 0.6, 0.8, 1.01)
_CORRECTED, _DRAWS = 5, 5
_WORDS = Needs(words=True)
_LEAST_WORDS, _HEADLINE_SECONDS, _SAME_SECONDS = 8, 60, 0.3
Results = dict[LabelledProgramme, Segmentation]


def stories() -> str:
    data, sets = _tested("news_bulletins")
    shipped = {name: _results("stories", own) for name, own in sets.items()}
    blind, unseen = class_of("news_periodic")(), _without_sources()
    rows: list[list[Any]] = [
        [
            name,
            *_scores(_results(blind, sets[name]), "f1_strict"),
            *_scores(shipped[name], "f1_strict", "m_iou", "pk", "window_diff"),
            *(_scores(_results(unseen, sets[name]), "f1_strict") if name in _LEFT_OUT else [""]),
        ]
        for name in sets
    ]
    means = np.mean([row[1:-1] for row in rows if row[0] in _BROADCAST], 0).tolist()
    heading = ["set", "blind", "f1_strict", "m_iou", "pk", "window_diff", "left out"]
    languages: dict[str, Results] = defaultdict(dict)
    for each, result in shipped["ntrex"].items():
        languages[data.entries[each.name].language][each] = result
    by_language = ([name, *_scores(own, "f1_strict")] for name, own in sorted(languages.items()))
    tables = (
        markdown(heading, [*rows, ["mean of the five broadcast sets", *means, ""]]),
        _reliability(shipped[name] for name in _BROADCAST),
        markdown(["language", "f1_strict"], by_language),
    )
    return "\n".join(tables)


def captions() -> str:
    """Each year is tested on by a model of the other year and the bulletins."""
    data: Any = new_corpus(composed("train", "experiment=stories").data, None)
    years: dict[str, Results] = {}
    for fold, model in enumerate(_trained("captions", data.folds, "experiment=stories")):
        names = data.split(fold, 0).test
        years[names[0].split("_")[1][:4]] = _results(model, (data.load(n, _WORDS) for n in names))
    both = {each: found for year in years.values() for each, found in year.items()}
    columns = _results(class_of("news_periodic")(), both), both, *years.values()
    return markdown(
        ["blind", "both years", *years], [[_scores(c, "f1_strict")[0] for c in columns]]
    )


def chapters() -> str:
    _, sets = _tested("talks")
    each_out = "experiment=chapters", "data.each_set_out=true", "model.segmenter.members=2"
    unseen = _trained("unseen_shows", len(sets), *each_out)
    shipped = {name: _results("chapters", own) for name, own in sets.items()}
    rows: list[list[Any]] = []
    for (name, own), model in zip(sets.items(), unseen, strict=True):
        found = _results(class_of("chapters_periodic")(), own), _results(model, own), shipped[name]
        rows.append([name, *(s for each in found for s in _scores(each, "f1_strict", "m_iou"))])
    rows.append(["mean", *np.mean([row[1:] for row in rows], 0).tolist()])
    kinds = ("blind", "left out", "shipped")
    heading = ["set", *(f"{kind} {score}" for kind in kinds for score in ("F1", "M_iou"))]
    return f"{markdown(heading, rows)}\n{_reliability(shipped.values())}"


def corrections() -> str:
    """A model that never saw the source learns from five of its programmes, as a user's would."""
    (data, sets), start, rows = _tested("news_bulletins", _LEFT_OUT), _without_sources(), []
    recipe = new_corpus(composed("train", "experiment=stories").data, None).split(None, 0)
    for name, tested in sets.items():
        own = [each for each in recipe.training if each.startswith(f"{name}/")]
        draws = np.random.default_rng(0).choice(own, (_DRAWS, _CORRECTED), replace=False)
        after = [
            _scores(_results(corrected(start, [data.root / n for n in draw]), tested), "f1_strict")
            for draw in draws
        ]
        before = _scores(_results(start, tested), "f1_strict")
        rows.append([name, *before, *(float(f(after)) for f in (np.mean, np.min, np.max))])
    return markdown(["left out", "before", "after", "worst draw", "best draw"], rows)


def corrected(start: str, programmes: Sequence[Any], *overrides: str) -> Any:
    with TemporaryDirectory() as folder, TemporaryDirectory() as out:
        for path in (f"{each}{suffix}" for each in programmes for suffix in (".vtt", ".txt")):
            shutil.copy(path, folder)
        data = "data=folder", f"data.root='{folder}'", "fold=none", f"output_dir='{out}'"
        train(composed("train", f"init='{start}'", *data, *overrides))
        return load_model(out).segmenter


def staging(*overrides: str) -> str:
    """On generated newscasts. Either way, the decoder moves boundaries to cuts and pauses."""
    _, sets = _tested("demo_news", (), *overrides)
    model: Any = load_model("stories").segmenter
    programmes = [each for own in sets.values() for each in own]

    def scores(heard: Callable[[Programme], Programme]) -> list[float]:
        found = {
            p: model.segment(p.features, model.evidence(heard(p.features))) for p in programmes
        }
        return _scores(found, "f1_strict", "stories", "true_stories")

    rows = [
        ["words", *scores(lambda each: replace(each, shots=None, quiet=each.quiet[:0]))],
        ["words, cuts and pauses", *scores(lambda each: each)],
    ]
    return markdown(["evidence", "f1_strict", "segments", "true segments"], rows)


def agreement() -> str:
    """Euronews repeats reports. Does a sentence that opens a chapter do so in other bulletins?"""
    data: Any = new_corpus(composed("evaluate", "data=news_bulletins").data, None)
    repeats = defaultdict(list)
    for name in sorted({*data.names} - {*data.test_names}):
        if data.channel(name).startswith("euronews"):
            programme = data.programme(name, _WORDS)
            true, said = np.array([*data.boundaries(name, programme), np.inf]), programme.sentences
            for words, start in zip(map(bare_words, said.texts), said.starts, strict=True):
                if len(words.split()) >= _LEAST_WORDS and start > _HEADLINE_SECONDS:
                    repeats[words].append((name, abs(true - start).min()))
    is_marked = [
        off <= data.task.tolerance_seconds
        for each in repeats.values()
        for (name, at), (other, off) in permutations(each, 2)
        if name != other and at < _SAME_SECONDS
    ]
    return markdown(["pairs", "marked in both"], [[len(is_marked), float(np.mean(is_marked))]])


def _without_sources() -> str:
    """The story model, trained without Tagesschau and without any French."""
    left_out = "data.parts.bulletins.leave_out=[tagesschau,fr,fra]"
    return _trained("unseen_news", None, "experiment=stories", left_out)[0]


def _trained(name: str, folds: int | None, *overrides: str) -> list[str]:
    """The run of each fold, or the one on all data. Delete a run in `OUT` to train it again."""
    named = {f"{name}_{fold}": fold for fold in range(folds)} if folds else {name: "none"}
    missing = (run for run in named if not (OUT / run / "model").is_dir())
    run_all("train.py", {run: [*overrides, f"fold={named[run]}"] for run in missing}, OUT)
    return [str(OUT / run) for run in named]


def _tested(
    name: str, only: Sequence[str] = (), *overrides: str
) -> tuple[Any, dict[str, list[LabelledProgramme]]]:
    data: Any = new_corpus(composed("evaluate", f"data={name}", *overrides).data, None)
    sets = defaultdict(list)
    for each in data.test_names:
        if not only or data.channel(each) in only:
            sets[data.channel(each)].append(data.load(each, _WORDS))
    return data, dict(sorted(sets.items()))


def _results(model: Any, programmes: Iterable[LabelledProgramme]) -> Results:
    segmenter = load_model(model).segmenter if isinstance(model, str) else model
    return {each: segmenter.segment(each.features) for each in programmes}


def _scores(results: Results, *names: str) -> list[float]:
    overall = StoryComparison.overall([each.compare(found) for each, found in results.items()])
    return [overall[name] for name in names]


def _reliability(sets: Iterable[Results]) -> str:
    """How often a boundary of each confidence has a true one within the task's tolerance."""
    seen = [
        (s.confidence, (abs(boundary_seconds(each.truth) - s.start) <= reach).any())
        for results in sets
        for each, found in results.items()
        for reach in [each.task.tolerance_seconds]
        for s in found.segments[1:]
    ]
    confidence, is_right = np.array(seen).T
    rows = [
        [f"{low} to {min(high, 1)}", own.sum(), confidence[own].mean(), is_right[own].mean()]
        for low, high in pairwise(_CONFIDENCES)
        if (own := (low <= confidence) & (confidence < high)).any()
    ]
    return markdown(["confidence", "boundaries", "mean", "share right"], rows)


if __name__ == "__main__":
    tables = {f.__name__: f for f in (stories, captions, chapters, corrections, staging, agreement)}
    chosen, *arguments = sys.argv[1:] or [""]
    if chosen not in tables:
        raise SystemExit(__doc__)
    print(tables[chosen](*arguments))
