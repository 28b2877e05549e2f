"""Dumont and Quénot (2012): early fusion of each second's features in their context."""

import logging
import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.news.context import NO_CONTEXT, parsed, with_context
from scenedet.features.programme import Programme
from scenedet.models.base import check_weights
from scenedet.models.fusion import MODALITIES, PAPER_FEATURES, Fusion
from scenedet.models.news_forest import classifiers
from scenedet.models.news_forest.context_search import best_contexts, context_scores
from scenedet.timeline import Segmentation

log = logging.getLogger(__name__)
BEST = "best"
_BLOCK_SECONDS = 4096


@dataclass
class NewsForest(Fusion):
    """`context` serves the features that `contexts` does not name; `best` searches for each.

    `options` go to the scikit-learn `classifier`. With `channel` among the `features`, a column
    for each of `channels` says whether the programme is from it; training fills that list.
    """

    context: str = BEST
    contexts: dict[str, str] = field(default_factory=dict)
    classifier: str = "forest"
    options: dict[str, bool | int | float | str | None] = field(default_factory=dict)
    channels: Sequence[str] = ()

    offered = (*PAPER_FEATURES, "channel")

    def __post_init__(self) -> None:
        super().__post_init__()
        if unknown := self.contexts.keys() - {*PAPER_FEATURES}:
            raise ScenedetError(f"contexts names {min(unknown)}, which is no feature")
        for context in {*self.contexts.values(), *{self.context} - {BEST}}:
            parsed(context)
        classifiers.new_classifier(self.classifier, self.options)
        self._fitted: Any = None
        self._scaling, self._seed = np.zeros((2, 0), np.float32), 0

    def prepare(
        self, programmes: Sequence[Programme], truths: Sequence[Segmentation], seed: int
    ) -> None:
        if self._fitted is not None:
            raise ScenedetError("a news_forest cannot be trained further: train it afresh")
        super().prepare(programmes, truths, seed)
        self._seed = seed
        if "channel" in self.features:
            self.channels = sorted({programme.channel for programme in programmes})
        if self.context == BEST and {*self._fused} - self.contexts.keys():
            found = best_contexts(context_scores([*map(self.series, programmes)], truths, seed))
            self.contexts = found | self.contexts
            log.info("contexts: %s", ", ".join(map("=".join, self.contexts.items())) or "none")

    def series(self, programme: Programme) -> dict[str, list[NDArray]]:
        return {feature: self.values(programme, feature) for feature in self._fused}

    def modalities(self, programme: Programme) -> list[str]:
        """Which of picture, sound and words both the model and the programme have."""
        offered = {*programme.signals, *MODALITIES["words"] * bool(programme.transcript)}
        offered |= {"shots"} if "cut" in offered else set()
        return [name for name, own in MODALITIES.items() if offered & {*own} & {*self.features}]

    def rows(self, programme: Programme, without: Collection[str] = ()) -> NDArray[np.float32]:
        """The fused vector of each second, which ends by saying which modalities it holds."""
        lost = {feature for name in without for feature in MODALITIES[name]}
        usual = NO_CONTEXT if self.context == BEST else self.context
        columns = [
            with_context(values * (feature not in lost), self.contexts.get(feature, usual))
            for feature, series in self.series(programme).items()
            for values in series
        ]
        held = {*self.modalities(programme)} - {*without}
        flags = [programme.channel == each for each in self.channels]
        flags += [name in held for name in MODALITIES]
        return np.hstack([*columns, np.tile(np.array(flags, np.float32), (len(programme), 1))])

    def fit(self, rows: NDArray, is_boundary: NDArray) -> None:
        if is_boundary.all() or not is_boundary.any():
            raise ScenedetError("training needs a boundary, and seconds that are far from any")
        self._scaling = np.array([rows.mean(0), rows.std(0).clip(1e-3)], np.float32)
        classifier = classifiers.new_classifier(self.classifier, self.options, self._seed)
        try:
            with warnings.catch_warnings(action="ignore"):
                classifier.fit(self._scaled(rows), is_boundary)
                classifiers.boundary_scores(classifier, rows[:1])  # Some options fail only here.
        except (ValueError, TypeError) as error:
            raise ScenedetError(f"cannot fit the {self.classifier}: {error}") from error
        self._fitted = classifier

    def evidence(self, programme: Programme) -> NDArray:
        rows = self._scaled(self.rows(programme))
        blocks = np.split(rows, range(_BLOCK_SECONDS, len(rows), _BLOCK_SECONDS))
        return np.concatenate([classifiers.boundary_scores(self._fitted, b) for b in blocks])

    def tensors(self) -> dict[str, NDArray]:
        classifier = classifiers.packed(self._fitted)
        return {**super().tensors(), "scaling": self._scaling, "classifier": classifier}

    def restore(self, tensors: Mapping[str, NDArray]) -> None:
        super().restore(tensors)
        columns = self.rows(Programme("", 1)).shape[1]
        check_weights({"scaling": tensors["scaling"]}, {"scaling": (2, columns)})
        self._scaling = tensors["scaling"]
        self._fitted = classifiers.unpacked(tensors["classifier"], self.classifier, columns)

    @property
    def _fused(self) -> list[str]:
        return [feature for feature in self.features if feature != "channel"]

    def _scaled(self, rows: NDArray) -> NDArray:
        """Trees do not mind the scale, but most other classifiers do."""
        return (rows - self._scaling[0]) / self._scaling[1]
