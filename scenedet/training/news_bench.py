"""Train and test many variants of the paper's system on one fold, without Lightning's overhead."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenedet.data.folds import Split, chosen_folds
from scenedet.data.news_corpus import LabelledProgramme, NewsCorpus
from scenedet.errors import ScenedetError
from scenedet.features.video import Needs
from scenedet.metrics.stories import StoryComparison
from scenedet.models.news_forest.context_search import best_contexts, context_scores
from scenedet.models.news_forest.model import NewsForest
from scenedet.models.settings import settings_of
from scenedet.training.configs import build, composed, new_corpus, new_segmenter
from scenedet.training.tuning import tune

_CURVE_THRESHOLDS = np.linspace(0.02, 0.98, 49)


@dataclass(frozen=True)
class Trial:
    """A variant, trained once for each seed, with what each model made of the test programmes."""

    models: list[NewsForest]
    evidence: list[dict[LabelledProgramme, NDArray]]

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
    """Takes the arguments of `train.py`. Each trial runs with as many `seeds`."""

    def __init__(self, *overrides: str, seeds: int = 3) -> None:
        self._config = composed("train", "model=news_forest", "data=demo_news", *overrides)
        model, self._choices = new_segmenter(self._config.model)
        corpus = new_corpus(self._config.data, "stories")
        assert isinstance(model, NewsForest) and isinstance(corpus, NewsCorpus)
        fold, *more = chosen_folds(self._config.fold, corpus.folds)
        if more or fold is None:
            raise ScenedetError("a study takes one fold")
        self.model, self.corpus = model, corpus
        self.load = cache(partial(corpus.load, needs=Needs(words=True, signals=True)))
        self.splits = [corpus.split(fold, self._config.seed + seed) for seed in range(seeds)]

    @cached_property
    def context_scores(self) -> dict[str, dict[str, float]]:
        """From the first seed's training programmes."""
        model, training = self._variant(context="none"), self._loaded(self.splits[0].training)
        programmes, truths = [p.features for p in training], [p.truth for p in training]
        model.prepare(programmes, truths, self._config.seed)
        return context_scores([*map(model.series, programmes)], truths, self._config.seed)

    def trial(self, splits: Sequence[Split] | None = None, **changes: Any) -> Trial:
        """The configured model with some settings changed.

        Unless `changes` say otherwise, it keeps the contexts that suit the whole system.
        """
        if self.model.context == "best" and changes.keys().isdisjoint({"context", "contexts"}):
            found = best_contexts(self.context_scores) | self.model.contexts
            changes |= {"context": "none", "contexts": found}
        models, evidence = [], []
        for seed, split in enumerate(splits or self.splits, self._config.seed):
            model, training = self._variant(**changes), self._loaded(split.training)
            model.prepare([p.features for p in training], [p.truth for p in training], seed)
            batches = build(self._config.model.batches, model, training, [], seed=seed)
            model.fit(*batches.draw(np.random.default_rng(seed)))
            tune(model, self._choices, self._loaded(split.validation), training)
            models.append(model)
            evidence.append({p: model.evidence(p.features) for p in self._loaded(split.test)})
        return Trial(models, evidence)

    def _variant(self, **changes: Any) -> NewsForest:
        return NewsForest(**settings_of(self.model) | changes)

    def _loaded(self, names: Sequence[str]) -> list[LabelledProgramme]:
        return [*map(self.load, names)]
