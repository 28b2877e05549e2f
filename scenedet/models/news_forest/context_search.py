"""Dumont and Quénot, section 6.4: each feature's best window and representation."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from scenedet.features.news.context import NO_CONTEXT, REPRESENTATIONS, with_context
from scenedet.models.news_forest.classifiers import boundary_scores, new_classifier
from scenedet.models.news_forest.samples import labelled_seconds, thinned
from scenedet.timeline import Segmentation

WINDOW_SECONDS = (3, 7, 15, 31)
CANDIDATES = (NO_CONTEXT, *(f"{r}_{w}" for w in WINDOW_SECONDS for r in REPRESENTATIONS))
_SMALL_FOREST = {"n_estimators": 30}
_MOST_OTHER_SECONDS = 6000
Series = Mapping[str, Sequence[NDArray]]


def context_scores(
    programmes: Sequence[Series], truths: Sequence[Segmentation], seed: int
) -> dict[str, dict[str, float]]:
    """For each feature and context, the average precision of a small forest.

    The other features go in without context. The forest learns from one half of the seconds and is
    scored on the other, both ways; the halves are the earlier and the later programmes.
    """
    from sklearn.metrics import average_precision_score

    seconds, labels = zip(*map(labelled_seconds, truths), strict=True)
    is_boundary = np.concatenate(labels)
    kept = thinned(is_boundary, _MOST_OTHER_SECONDS, np.random.default_rng(seed))
    is_boundary = is_boundary[kept]
    is_late = is_boundary.cumsum() > is_boundary.sum() / 2
    halves = [(half, ~half) for half in (is_late, ~is_late)]
    if any(len(np.unique(is_boundary[half])) < 2 for half, _ in halves):
        return {}

    def columns(feature: str, context: str) -> NDArray:
        rows = (
            np.hstack([with_context(series, context)[chosen] for series in programme[feature]])
            for programme, chosen in zip(programmes, seconds, strict=True)
        )
        return np.vstack([*rows])[kept]

    bare = {feature: columns(feature, NO_CONTEXT) for feature in programmes[0]}

    def score(feature: str, context: str) -> float:
        rows = np.hstack([*(bare | {feature: columns(feature, context)}).values()])
        scores = np.empty(len(rows))
        for learned, scored in halves:
            forest = new_classifier("forest", _SMALL_FOREST, seed)
            forest.fit(rows[learned], is_boundary[learned])
            scores[scored] = boundary_scores(forest, rows[scored])
        return float(average_precision_score(is_boundary, scores))

    varying = [feature for feature, rows in bare.items() if np.ptp(rows)]
    return {feature: {each: score(feature, each) for each in CANDIDATES} for feature in varying}


def best_contexts(scores: Mapping[str, Mapping[str, float]]) -> dict[str, str]:
    return {feature: max(each, key=each.__getitem__) for feature, each in scores.items()}
