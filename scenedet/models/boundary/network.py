"""The boundary network: judge each pair of nearby shots, then pool the pairs that cross each cut.

`xp` is NumPy or torch, so the same function is trained with torch and run without it.
"""

from collections.abc import Mapping
from itertools import accumulate
from types import ModuleType
from typing import Any

import numpy as np

from scenedet.models.boundary.inputs import REACH

_HIDDEN, _LINKS, _WIDTH = 32, 6, 24
_TAPS = 5
_SHOTS_EACH_SIDE = 3
_POOL_SIZES = [gap * (gap + 1) // 2 for gap in (1, 3, 6, REACH)]  # pairs up to that far apart
# Every pair that crosses a cut, by its gap and by how far before the cut it starts; nearest first.
_GAP, _BACK = np.tril_indices(REACH)


def weight_shapes(pair_inputs: int, shot_inputs: int) -> dict[str, tuple[int, ...]]:
    layers = {
        "pair": (pair_inputs, _HIDDEN),
        "link": (_HIDDEN, _LINKS),
        "same_scene": (_LINKS, 1),
        "cut": (2 * _LINKS * len(_POOL_SIZES) + 2 * _SHOTS_EACH_SIDE * shot_inputs, _WIDTH),
        "context": (_TAPS * _WIDTH, _WIDTH),
        "boundary": (_WIDTH, 1),
    }
    return layers | {f"{name}_bias": shape[1:] for name, shape in layers.items()}


def boundary_logits(
    weights: Mapping[str, Any], pairs: Any, exists: Any, shots: Any, xp: ModuleType = np
) -> tuple[Any, Any]:
    """Logits that a scene starts at each cut, and, to help training, that a pair shares a scene."""

    def layer(name: str, x: Any) -> Any:
        return x @ weights[name] + weights[f"{name}_bias"]

    def padded(x: Any, before: int, after: int) -> Any:
        blank = xp.zeros_like(x[:1])
        return xp.concatenate([*[blank] * before, x, *[blank] * after])

    def windows(x: Any, size: int) -> list[Any]:
        return [x[at : len(x) - size + 1 + at] for at in range(size)]

    links = layer("link", layer("pair", pairs).clip(min=0))
    strengths = (links + (links * links + 1) ** 0.5) / 2 * exists  # a smooth ReLU
    cuts = np.arange(len(shots) - 1)
    flat = padded(strengths, REACH, 0).reshape(-1, _LINKS)
    crossing = flat[(cuts + REACH - _BACK[:, None]) * REACH + _GAP[:, None]]
    rings = xp.vsplit(crossing, _POOL_SIZES[:-1])  # Each pool is the one before it and a ring.
    peaks = accumulate((xp.amax(ring, 0) for ring in rings), xp.maximum)
    sums = accumulate(ring.sum(0) for ring in rings)
    around = windows(padded(shots, *[_SHOTS_EACH_SIDE - 1] * 2), 2 * _SHOTS_EACH_SIDE)
    summary = [*peaks, *(s / size for s, size in zip(sums, _POOL_SIZES, strict=True)), *around]
    x = layer("cut", xp.concatenate(summary, 1))
    rivals = windows(padded(x.clip(min=0), _TAPS // 2, _TAPS // 2), _TAPS)
    x = x + layer("context", xp.concatenate(rivals, 1))
    return layer("boundary", x.clip(min=0))[:, 0], layer("same_scene", links)[..., 0]
