"""What the picture and the sound add where the words are unsure. It is a rule, and not learned."""

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.features.sound.levels import STEPS_PER_SECOND

_NEAR_SECONDS, _PAUSE_SECONDS = 1.0, 0.7
_CUT_LOGIT, _PAUSE_LOGIT = 1.5, 1.0


def staging_logits(programme: Programme) -> NDArray:
    """For each sentence: more if it starts at a cut or after a long pause, and else less.

    They add up to zero, so cuts that come at every sentence, or never, change nothing.
    """
    starts = programme.sentences.starts
    cuts = np.array([shot.start for shot in programme.shots.shots[1:]] if programme.shots else [])
    edges = np.flatnonzero(np.diff(programme.quiet, prepend=False, append=False))
    began, ended = edges.reshape(-1, 2).T / STEPS_PER_SECOND
    logits = _CUT_LOGIT * _is_nearest(starts, cuts)
    logits += _PAUSE_LOGIT * _is_nearest(starts, ended[ended - began >= _PAUSE_SECONDS])
    return logits - logits[1:].mean()  # No segment starts with the first sentence.


def _is_nearest(starts: NDArray, events: NDArray) -> NDArray:
    """Whether each start is the nearest one to an event, and close to it."""
    nearest = np.searchsorted((starts[:-1] + starts[1:]) / 2, events)
    return np.isin(
        np.arange(len(starts)), nearest[np.abs(starts[nearest] - events) <= _NEAR_SECONDS]
    )
