"""Choose a model's grouping settings on videos that it may learn from."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from scenedet.data.labelled import Labelled
from scenedet.features.programme import boundary_seconds
from scenedet.models.base import Model
from scenedet.models.stories import StorySegmenter
from scenedet.tasks import task_named

_MOST_VIDEOS = 10
_MOST_ROUNDS = 3
_LEAST_BOUNDARIES = 100


def tune(
    segmenter: Model,
    choices: Mapping[str, Sequence[Any]],
    validation: Sequence[Labelled],
    training: Sequence[Labelled] = (),
    held_out_by: Mapping[Labelled, Model] | None = None,
) -> list[Any]:
    """Set each setting in turn to its best choice, for the task's objective, until none changes.

    A spoken task's model knows its training videos by heart, so they serve only if no others do.
    `held_out_by` has, for some videos, another model to take their evidence from.
    Returns each validation video's comparison under the chosen settings.
    """
    if not choices:
        videos = []
    elif task_named(segmenter.task).is_spoken:
        videos = list(validation or training)
    else:
        videos = [v for v in (*validation, *training) if len(v.features) > 1][:_MOST_VIDEOS]
    judges = dict.fromkeys(videos, segmenter) | dict(held_out_by or {})
    evidence = {v: judge.evidence(v.features) for v, judge in judges.items() if len(v.features) > 1}
    known: dict[tuple[Any, ...], Any] = {}

    def compared(video: Labelled) -> Any:
        key = video, repr([getattr(segmenter, setting) for setting in choices])
        if key not in known:
            known[key] = video.compare(segmenter.segment(video.features, evidence.get(video)))
        return known[key]

    def score(name: str, value: Any) -> float:
        setattr(segmenter, name, value)
        each = [compared(video) for video in videos]
        return each[0].objective(each)

    for _ in range(_MOST_ROUNDS if videos else 0):
        before = [getattr(segmenter, name) for name in choices]
        for name, values in choices.items():
            setattr(segmenter, name, values[int(np.argmax([score(name, v) for v in values]))])
        if before == [getattr(segmenter, name) for name in choices]:
            break
    if isinstance(segmenter, StorySegmenter):
        segmenter.calibrate(
            [
                (v.features, evidence[v], boundary_seconds(v.truth))
                for v in validation
                if v in evidence
            ]
        )
    return [compared(video) for video in validation]


def can_retune(model: Model, validation: Sequence[Labelled]) -> bool:
    """Whether these videos say more than those on which a saved model's settings were tuned."""
    boundaries = sum(len(video.truth.segments) - 1 for video in validation)
    return not task_named(model.task).is_spoken or boundaries >= _LEAST_BOUNDARIES
