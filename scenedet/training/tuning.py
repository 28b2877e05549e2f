"""Choose a model's grouping settings on videos that it may learn from."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from scenedet.data.either import Labelled
from scenedet.models.base import Model

_MOST_VIDEOS = 10
_MOST_ROUNDS = 3


def tune(
    segmenter: Model,
    choices: Mapping[str, Sequence[Any]],
    validation: Sequence[Labelled],
    training: Sequence[Labelled] = (),
) -> None:
    """Set each setting in turn to its best choice, for the task's objective, until none changes.

    A story model has learned its training videos by heart, so they serve only if no others do.
    """
    if segmenter.task == "stories":
        videos = list(validation or training)
    else:
        videos = [v for v in (*validation, *training) if len(v.features) > 1][:_MOST_VIDEOS]
    if not videos or not choices:
        return
    evidence = [segmenter.evidence(video.features) for video in videos]
    scores: dict[tuple[Any, ...], float] = {}

    def score(name: str, value: Any) -> float:
        setattr(segmenter, name, value)
        key = tuple(getattr(segmenter, setting) for setting in choices)
        if key not in scores:
            each: list[Any] = [
                video.compare(segmenter.segment(video.features, known))
                for video, known in zip(videos, evidence, strict=True)
            ]
            scores[key] = each[0].objective(each)
        return scores[key]

    for _ in range(_MOST_ROUNDS):
        for name, values in choices.items():
            setattr(segmenter, name, values[int(np.argmax([score(name, v) for v in values]))])
