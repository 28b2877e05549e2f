"""The decoder's side for scenes, whose units are shots."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scenedet.features.sound.pauses import pauses, quiet_steps
from scenedet.features.video import VideoFeatures
from scenedet.grouping.constrained import within_limits
from scenedet.grouping.corrections import Corrections, is_near
from scenedet.grouping.limits import Limits
from scenedet.timeline import Segmentation

_NEAR_SECONDS = 10.0
_SPEECH_COST, _NEEDLESS_SPEECH_COST = 0.1, 2.0  # No overlap is worth more than 1.


def decode_shots(
    video: VideoFeatures,
    first_shots: Sequence[int] | NDArray,
    cut_scores: Sequence[float] | NDArray,
    limits: Limits,
    corrections: Corrections,
    *,
    price: float,
    firmness: float,
) -> Segmentation:
    """Scenes that open at `first_shots`, or else at other cuts, to keep limits and corrections.

    Counts and lengths are asked for to place breaks, so then cuts in speech are avoided too.
    """
    scenes = video.shots.grouped(first_shots, cut_scores)
    costs = _speech_costs(video) if set(limits.given()) - {"detail"} else np.zeros(len(video) - 1)
    interrupts = _NEEDLESS_SPEECH_COST in np.pad(costs, 1)[np.array(first_shots, int)]
    if limits.kept_by([s.duration for s in scenes.segments]) and not (corrections or interrupts):
        return scenes
    return within_limits(
        scenes,
        limits,
        video.frames,
        lambda: pauses(quiet_steps(video.sound_levels()), video.transcript),
        price,
        firmness=firmness,
        cut_costs=costs,
        corrections=corrections,
    )


def _speech_costs(video: VideoFeatures) -> NDArray:
    cuts = video.edge_seconds[1:-1]
    in_speech = video.speaking(cuts)
    has_choice = is_near(cuts, cuts[~in_speech], _NEAR_SECONDS)
    return in_speech * np.where(has_choice, _NEEDLESS_SPEECH_COST, _SPEECH_COST)
