"""Adapt a trained boundary model to a few labelled videos, without trusting them too far.

Films differ so much from one another that three of them mislead more often than they teach.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scenedet.data.labelled import LabelledVideo
from scenedet.models.boundary.model import Boundary
from scenedet.models.boundary.signs import shifted

_BEST_EXCESS = 1.15  # Overlap is greatest with a few more scenes than people mark.
_FILM_SPREAD = 0.25  # of the log of found over marked scenes, between films of one kind
_STANDARD_ERRORS = 2.5
_MOST_SHIFT, _BISECTIONS = 5.0, 8
log = logging.getLogger(__name__)


def adapted(
    start: Boundary,
    tuned: Boundary,
    training: Sequence[LabelledVideo],
    validation: Sequence[LabelledVideo],
    least_gain: float,
) -> Boundary:
    """The `tuned` weights if validation bears them out, or else the first, at the labels' scale.

    On n videos, neither M_iou nor F_co may fall, and their sum must rise by `least_gain` / √n.
    """
    chosen = start
    if validation:
        before, after = (_scores(rescaled(model, training), validation) for model in (start, tuned))
        gains, needed = after - before, least_gain / len(validation) ** 0.5
        chosen = tuned if gains.min() >= 0 and gains.sum() >= needed else start
        log.info("on validation the new weights gain %.2f, and need %.2f", gains.sum(), needed)
    if chosen is start:
        log.info("keeping the first weights, as no validation videos bear out the new ones")
    result = rescaled(chosen, [*training, *validation])
    log.info(
        "the scale %s", "fits your labels" if result is chosen else "is now that of your labels"
    )
    return result


def rescaled(model: Boundary, videos: Sequence[LabelledVideo]) -> Boundary:
    """With all odds moved alike, if it finds clearly more or fewer scenes than are marked."""
    videos = [video for video in videos if len(video.features) > 1]
    if not videos:
        return model
    evidence = [model.evidence(video.features) for video in videos]
    weights = [1 / (_FILM_SPREAD**2 + 0.5 / len(video.truth.segments)) for video in videos]

    def excess(shift: float) -> float:
        counts = (
            video.compare(model.segment(video.features, shifted(scores, shift))).metrics()
            for video, scores in zip(videos, evidence, strict=True)
        )
        ratios = [each["scenes"] / each["true_scenes"] / _BEST_EXCESS for each in counts]
        return float(np.average(np.log(ratios), weights=weights))

    if abs(excess(0)) < _STANDARD_ERRORS / sum(weights) ** 0.5:
        return model
    low, high = -_MOST_SHIFT, _MOST_SHIFT
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (low, middle) if excess(middle) > 0 else (middle, high)
    return with_shift(model, (low + high) / 2)


def with_shift(model: Boundary, logit: float) -> Boundary:
    moved = replace(model)
    moved.restore(model.weights | {"boundary_bias": model.weights["boundary_bias"] + logit})
    return moved


def _scores(model: Boundary, videos: Sequence[LabelledVideo]) -> NDArray:
    each = [video.compare(model.segment(video.features)).metrics() for video in videos]
    return np.mean([[scores["m_iou"], scores["f_co"]] for scores in each], 0)
