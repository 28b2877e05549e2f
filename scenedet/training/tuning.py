"""Choose a model's grouping settings on videos that it may learn from."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from scenedet.data.labelled import LabelledVideo
from scenedet.models.base import Segmenter

_MOST_VIDEOS = 10
_MOST_ROUNDS = 3


def tune(
    segmenter: Segmenter, choices: Mapping[str, Sequence[Any]], videos: Sequence[LabelledVideo]
) -> None:
    """Set each setting in turn to its best choice, for M_iou plus F_co, until none changes."""
    videos = [video for video in videos if len(video.features) > 1][:_MOST_VIDEOS]
    if not videos or not choices:
        return
    evidence = [segmenter.evidence(video.features) for video in videos]
    scores: dict[tuple[Any, ...], float] = {}

    def score(name: str, value: Any) -> float:
        setattr(segmenter, name, value)
        key = tuple(getattr(segmenter, setting) for setting in choices)
        if key not in scores:
            each = [
                video.compare(segmenter.segment(video.features, known)).metrics()
                for video, known in zip(videos, evidence, strict=True)
            ]
            scores[key] = float(np.mean([one["m_iou"] + one["f_co"] for one in each]))
        return scores[key]

    for _ in range(_MOST_ROUNDS):
        for name, values in choices.items():
            setattr(segmenter, name, values[int(np.argmax([score(name, v) for v in values]))])
