"""The story network: a linear judge of each sentence, corrected by convolutions over the seconds.

With a few hundred boundaries to learn from, the wide text inputs must enter linearly. The members
share that part. `xp` is NumPy or torch, so the same function is trained and then run without torch.
"""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

import numpy as np

from scenedet.features.text.cue_phrases import BUCKETS
from scenedet.models.news_net.inputs import SENTENCE_COLUMNS, STATE_SIZE, Inputs

DILATIONS = (1, 2, 4, 8, 16)
_TAPS = 3
_MEASURES = sum(SENTENCE_COLUMNS.values())


def weight_shapes(members: int, width: int, columns: int) -> dict[str, tuple[int, ...]]:
    linear = {"measures": _MEASURES, "states": STATE_SIZE, "phrases": BUCKETS}
    layers = {
        "sentence": (_MEASURES, width),
        "second": (columns, width),
        **{f"context_{dilation}": (_TAPS * width, width) for dilation in DILATIONS},
        "boundary": (width, 1),
    }
    shapes = layers | {f"{name}_bias": (1, shape[1]) for name, shape in layers.items()}
    return {name: (size,) for name, size in linear.items()} | {
        name: (members, *shape) for name, shape in shapes.items()
    }


def story_logits(
    weights: Mapping[str, Any],
    inputs: Inputs,
    xp: ModuleType = np,
    dropout: Callable[[Any], Any] = lambda x: x,
) -> Any:
    """For each member and each second, the logit that a story starts in it."""

    def layer(name: str, x: Any) -> Any:
        return x @ weights[name] + weights[f"{name}_bias"]

    def by_second(rows: Any) -> Any:
        blank = 0 * rows.sum(-2)[..., None, :]
        return xp.concatenate([blank, rows], -2)[..., inputs.sentence, :]

    phrases = (weights["phrases"][inputs.phrase_buckets] * inputs.phrase_weights).sum(1)
    linear = phrases + inputs.states @ weights["states"] + inputs.measures @ weights["measures"]
    x = by_second(layer("sentence", inputs.measures)) + layer("second", inputs.seconds)
    for dilation in DILATIONS:
        active = dropout(x.clip(min=0))
        blank = xp.zeros_like(xp.concatenate([active[:, :1]] * dilation, 1))
        padded, seconds = xp.concatenate([blank, active, blank], 1), x.shape[1]
        taps = [padded[:, tap * dilation : tap * dilation + seconds] for tap in range(_TAPS)]
        x = x + layer(f"context_{dilation}", xp.concatenate(taps, 2))
    return (layer("boundary", dropout(x.clip(min=0))) + by_second(linear[:, None]))[..., 0]
