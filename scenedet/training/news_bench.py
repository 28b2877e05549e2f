"""Train and test many variants of the paper's system on one fold, as `train.py` does."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from scenedet.data.folds import Split
from scenedet.data.labelled import Labelled
from scenedet.data.spoken_corpus import SpokenCorpus
from scenedet.errors import ScenedetError
from scenedet.features.video import Needs
from scenedet.metrics.stories import StoryComparison
from scenedet.models.news_forest.context_search import best_contexts, context_scores
from scenedet.models.news_forest.model import NewsForest
from scenedet.training.configs import composed
from scenedet.training.train import Job

_CURVE_THRESHOLDS = np.linspace(0.02, 0.98, 49)


@dataclass(frozen=True)
class Trial:
    """A variant, trained once for each seed, with what each model made of the test programmes."""

    models: list[NewsForest]
    evidence: list[dict[Labelled, NDArray]]

    def scores(
        self, channel: str | None = None, threshold: float | None = None
    ) -> dict[str, float]:
        """The mean over the seeds, and the `spread` of f1_strict among them."""
        each = []
        for model, evidence in zip(self.models, self.evidence, strict=True):
            judge = model if threshold is None else copy(model)
            judge.threshold = threshold or model.threshold
            comparisons = [
                p.compare(judge.segment(p.features, scores))
                for p, scores in evidence.items()
                if channel in (None, p.features.channel)
            ]
            each.append(StoryComparison.overall(comparisons))
        mean = {name: float(np.mean([one[name] for one in each])) for name in each[0]}
        return mean | {"spread": float(np.std([one["f1_strict"] for one in each]))}

    def curve(self) -> NDArray:
        """Recall and precision, at each threshold that some boundaries pass."""
        points = (self.scores(threshold=threshold) for threshold in _CURVE_THRESHOLDS)
        return np.array([(p["recall"], p["precision"]) for p in points if p["recall"] > 0.1])


class Bench:
    """Takes the arguments of `train.py`, and writes no file. A trial runs with as many `seeds`."""

    def __init__(self, *overrides: str, seeds: int = 3) -> None:
        usual = "model=news_forest", "data=demo_news", "output_dir=outputs/news", "~logger"
        config = composed("train", *usual, *overrides)
        self._job, self._seed = Job(config, needs=Needs(words=True, signals=True)), config.seed
        fold, *more = self._job.folds
        if more or fold is None:
            raise ScenedetError("a study takes one fold")
        self.model, self.load = cast(NewsForest, self._job.start.model()), self._job.load
        self.corpus = cast(SpokenCorpus, self._job.corpus)
        self.splits = [self.corpus.split(fold, self._seed + seed) for seed in range(seeds)]

    @cached_property
    def context_scores(self) -> dict[str, dict[str, float]]:
        """From the first seed's training programmes."""
        model, training = replace(self.model, context="none"), self.splits[0].training
        programmes, truths = zip(
            *((p.features, p.truth) for p in map(self.load, training)), strict=True
        )
        model.prepare(programmes, truths, self._seed)
        return context_scores([*map(model.series, programmes)], truths, self._seed)

    def trial(self, splits: Sequence[Split] | None = None, **changes: Any) -> Trial:
        """The configured model with some settings changed.

        Unless `changes` say otherwise, it keeps the contexts that suit the whole system.
        """
        if self.model.context == "best" and changes.keys().isdisjoint({"context", "contexts"}):
            found = best_contexts(self.context_scores) | self.model.contexts
            changes |= {"context": "none", "contexts": found}
        trial = Trial([], [])
        for seed, split in enumerate(splits or self.splits, self._seed):
            model = cast(NewsForest, self._job.trained(split, seed, **changes)[0])
            trial.models.append(model)
            trial.evidence.append(
                {p: model.evidence(p.features) for p in map(self.load, split.test)}
            )
        return trial
