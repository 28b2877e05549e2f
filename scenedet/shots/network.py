"""The transition classifier: dilated convolutions over time, on frame statistics.

It is written with operators that NumPy arrays and torch tensors share, so the same function is
trained with torch and run without it.
"""

from collections.abc import Mapping
from typing import Any

GRADUAL_KINDS = ("dissolve", "fade", "wipe")
DILATIONS = (1, 2, 4, 8, 16, 1)
REACH = sum(DILATIONS)
_WIDTH = 64


def weight_shapes(statistics: int) -> dict[str, tuple[int, ...]]:
    shapes: dict[str, tuple[int, ...]] = {"input": (statistics, _WIDTH), "input_bias": (_WIDTH,)}
    for layer in range(len(DILATIONS)):
        shapes[f"taps_{layer}"] = (3, _WIDTH, _WIDTH)
        shapes[f"bias_{layer}"] = (_WIDTH,)
        shapes[f"mix_{layer}"] = (_WIDTH, _WIDTH)
    outputs = 2 + len(GRADUAL_KINDS)
    return shapes | {"output": (_WIDTH, outputs), "output_bias": (outputs,)}


def transition_logits(weights: Mapping[str, Any], statistics: Any) -> Any:
    """From (..., frames, statistics) to (..., frames - 2 * REACH, 5).

    The five are: a cut leads into this frame, it is inside a gradual transition, and which kind.
    """
    x = statistics @ weights["input"] + weights["input_bias"]
    for layer, step in enumerate(DILATIONS):
        before, now, after = x[..., : -2 * step, :], x[..., step:-step, :], x[..., 2 * step :, :]
        taps = weights[f"taps_{layer}"]
        hidden = before @ taps[0] + now @ taps[1] + after @ taps[2] + weights[f"bias_{layer}"]
        x = now + hidden.clip(min=0) @ weights[f"mix_{layer}"]
    return x @ weights["output"] + weights["output_bias"]
