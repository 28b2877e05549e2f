"""What the boundary model knows without learning it, and how sure it is of a boundary."""

import numpy as np
from numpy.typing import NDArray

from scenedet.features.video import VideoFeatures

_FADE_LOGIT = 3.0
_FADES_AS_A_STYLE = 0.25  # of all cuts, as in a trailer, where a fade says nothing
_SPEECH_LOGIT = -1.5  # In TV drama it is about -1.7, given the lengths of the shots.
_WORTH_HEARING = 0.05
_EVEN_ODDS = 0.465  # Boundaries with this much belief at and next to them are right half the time.


def with_signs(probabilities: NDArray, video: VideoFeatures) -> NDArray:
    """A scene often starts after a fade to black, and seldom in the middle of speech."""
    opened_by = (shot.transition and shot.transition.kind for shot in video.shots.shots[1:])
    is_fade = np.array([kind == "fade" for kind in opened_by])
    rarity = max(1 - is_fade.sum() / (len(is_fade) + 20) / _FADES_AS_A_STYLE, 0)
    probabilities = shifted(probabilities, _FADE_LOGIT * rarity * is_fade)

    is_heard = probabilities > _WORTH_HEARING
    in_speech = video.speaking(video.edge_seconds[1:-1][is_heard])
    if in_speech.any():
        # Speech says where scenes start, and not how many there are: a talk is speech throughout.
        heard, logits = probabilities[is_heard], _SPEECH_LOGIT * in_speech
        mean = np.average(np.exp(logits), weights=heard * (1 - heard) + 1e-9)
        probabilities[is_heard] = shifted(heard, logits - np.log(mean))
    return probabilities


def near_probabilities(probabilities: NDArray) -> NDArray:
    """That a scene changes at or next to each cut. Neighbouring cuts share the belief in one."""
    belief = np.convolve(probabilities, np.ones(3))[1:-1]
    near = belief**2 / (belief**2 + _EVEN_ODDS**2)
    return np.maximum(near, probabilities).clip(max=0.999)  # Only a person's boundary is certain.


def shifted(probabilities: NDArray, logits: NDArray | float) -> NDArray:
    weighted = probabilities * np.exp(logits)
    return weighted / (weighted + 1 - probabilities)
