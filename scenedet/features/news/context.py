"""Dumont and Quénot, section 5.1: a feature's values over the seconds around each second."""

import re

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scenedet.errors import ScenedetError

NO_CONTEXT = "none"
REPRESENTATIONS = ("values", "differences", "gaussian")
_MOST_SECONDS = 121


def with_context(values: NDArray, context: str) -> NDArray[np.float32]:
    """A row a second. `context` is `none`, or a representation and an odd window in seconds.

    `values` lists the window. `differences` has the middle value, and the later less the earlier
    one at each distance from it. `gaussian` has the responses to a Gaussian and to its first two
    derivatives. `all` has the three together.

    >>> with_context(np.array([1, 1, 5, 2]), "differences_3").tolist()
    [[1.0, 0.0], [1.0, 4.0], [5.0, 1.0], [2.0, -3.0]]
    """
    representation, reach = parsed(context)
    window = sliding_window_view(np.pad(values.astype(np.float32), reach, "edge"), 2 * reach + 1)
    parts = []
    if representation in ("values", "all"):
        parts.append(window)
    if representation in ("differences", "all"):
        parts += [window[:, [reach]], window[:, reach + 1 :] - window[:, reach - 1 :: -1]]
    if representation in ("gaussian", "all"):
        parts.append(window @ _gaussians(reach))
    return np.hstack(parts, dtype=np.float32)


def parsed(context: str) -> tuple[str, int]:
    """The representation, and how many seconds the window reaches to each side."""
    if context == NO_CONTEXT:
        return "values", 0
    found = re.fullmatch(rf"({'|'.join(REPRESENTATIONS)}|all)_(\d{{0,2}}[13579])", context)
    if not found or not 3 <= int(found[2]) <= _MOST_SECONDS:
        raise ScenedetError(
            f"no context '{context}': give none, or {', '.join(REPRESENTATIONS)} or all "
            f"with an odd window of 3 to {_MOST_SECONDS} seconds, as in gaussian_11"
        )
    return found[1], int(found[2]) // 2


def _gaussians(reach: int) -> NDArray:
    x = np.linspace(-2, 2, 2 * reach + 1)  # in standard deviations
    bell = np.exp(-(x**2) / 2)
    bell /= bell.sum()
    return np.stack([bell, x * bell, (x**2 - x**2 @ bell) * bell], 1)
