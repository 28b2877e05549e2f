"""Splice takes with known transitions: footage whose truth is exact."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.data.generated.joins import JOINS, JUMP_SHARES, inset_zoom
from scenedet.data.generated.layers import log_uniform
from scenedet.shots.network import GRADUAL_KINDS

UNSURE, NONE, CUT, FIRST_GRADUAL = -1, 0, 1, 2
_GRADUAL_SHARE, _INSET_SHARE = 0.38, 0.15
_CLEAR_FRAMES = 5  # of a take, that no gradual transition touches
_VISIBLE_JUMP, _VISIBLE_CHANGE = 0.8, 4  # grey levels
_SUDDENNESS = 3


class Take(NamedTuple):
    """With `is_jump`, it shows much the same as the take before."""

    frames: NDArray
    is_jump: bool = False


def spliced(rng: np.random.Generator, takes: Iterable[Take], hold: int) -> tuple[NDArray, NDArray]:
    """A film and a label for each frame. Transitions outlast pictures held for `hold` frames."""
    pieces, labels = list[NDArray](), list[int]()
    takes = iter(takes)
    current, opening = next(takes).frames, NONE
    for following, is_jump in takes:
        shares = JUMP_SHARES if is_jump else [share for share, *_ in JOINS]
        _, join, kind, least, most = JOINS[rng.choice(len(JOINS), p=shares)]
        least = max(least, 3 * hold)
        length = min(len(current), len(following)) - _CLEAR_FRAMES
        length = min(round(log_uniform(rng, least, max(least, most))), length)
        jump, rest = _difference(current[-1], following[0]), len(current) - length
        if length < least or jump < _VISIBLE_CHANGE or rng.random() >= _GRADUAL_SHARE:
            parts = [current, current[:0], following]
        elif kind == "wipe" and 6 <= length <= 36 and rng.random() < _INSET_SHARE:
            parts = inset_zoom(rng, current, following, length)
        else:
            parts = [
                current[:rest],
                join(rng, current[rest:], following[:length]),
                following[length:],
            ]
        labels += [opening, *[NONE] * (len(parts[0]) - 1)]
        labels += [FIRST_GRADUAL + GRADUAL_KINDS.index(kind)] * len(parts[1])
        motion = max(_difference(*current[-2:]), _difference(*following[:2]))
        is_visible = jump > max(_VISIBLE_JUMP, is_jump * _SUDDENNESS * motion)
        opening = NONE if len(parts[1]) else CUT if is_visible else UNSURE
        pieces, current = pieces + parts[:2], parts[2]
    labels += [opening, *[NONE] * (len(current) - 1)]
    return np.concatenate([*pieces, current], dtype=np.float32), np.array(labels)


def labels_at(labels: NDArray, frames: NDArray) -> NDArray:
    """The labels of a film that repeats some frames and drops others."""
    chosen = np.where(labels[frames] >= FIRST_GRADUAL, labels[frames], NONE)
    for label in (UNSURE, CUT):
        passed = np.cumsum(labels == label)[frames]
        chosen[1:][np.diff(passed) > 0] = label
    return chosen


def _difference(a: NDArray, b: NDArray) -> float:
    return float(np.abs(a - b).mean())
