"""The topic network: residual blocks of dilated convolutions over the sentences.

`xp` is NumPy or torch, so the same function is trained and then run without torch.
"""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

import numpy as np

from scenedet.models.topics.inputs import MEASURES, PACE, Inputs
from scenedet.models.topics.scaling import PHRASES, STATE_COLUMNS

DILATIONS = (1, 2, 4, 8, 16, 1)
_PHRASE_SIZE = 8
_MEASURES_DROPOUT = 0.4  # of the rate for words, which are easier to learn by heart


def weight_shapes(members: int, width: int) -> dict[str, tuple[int, ...]]:
    """The members share the table of phrases."""
    layers = {"sentence": (MEASURES + PACE + STATE_COLUMNS + _PHRASE_SIZE, width)}
    for block in range(len(DILATIONS)):
        layers |= {f"context_{block}": (3 * width, width), f"mix_{block}": (width, width)}
    layers["boundary"] = (width, 1)
    layers |= {f"{name}_bias": (1, shape[1]) for name, shape in layers.items()}
    own = {name: (members, *shape) for name, shape in layers.items()}
    return {"phrases": (PHRASES, _PHRASE_SIZE), **own}


def boundary_logits(
    weights: Mapping[str, Any],
    inputs: Inputs,
    stretch: Any,
    xp: ModuleType = np,
    dropout: Callable[[Any, float], Any] = lambda x, _: x,
) -> Any:
    """For each member and each sentence, the logit that a segment starts with it.

    Sentences see each other only if they have the same number in `stretch`.
    """

    def layer(name: str, x: Any) -> Any:
        return x @ weights[name] + weights[f"{name}_bias"]

    def normalised(x: Any) -> Any:
        return x * ((x * x).mean(-1)[..., None] + 1e-5) ** -0.5

    places = xp.ones_like(stretch).cumsum(0)

    def neighbour(x: Any, offset: int) -> Any:
        is_own = (xp.roll(stretch, offset) == stretch) & (
            xp.roll(places, offset) == places - offset
        )
        return xp.roll(x, offset, 1) * is_own[:, None]

    phrases = (weights["phrases"][inputs.phrases] * (inputs.phrases > 0)[..., None]).sum(1)
    measures = dropout(inputs.measures, _MEASURES_DROPOUT)
    rows = [measures, inputs.pace, dropout(inputs.states, 1), dropout(phrases, 1)]
    x = layer("sentence", xp.concatenate(rows, 1))
    for block, dilation in enumerate(DILATIONS):
        own = normalised(x)
        taps = xp.concatenate([neighbour(own, dilation), own, neighbour(own, -dilation)], 2)
        x = x + layer(f"mix_{block}", layer(f"context_{block}", taps).clip(min=0))
    return layer("boundary", normalised(x))[..., 0]
