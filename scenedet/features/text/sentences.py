"""A transcript as timed sentences. A story starts with one, so they are the places to judge."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Sentences:
    """In order of `starts`. `ends` are when the speech is likely to have stopped."""

    texts: list[str]
    starts: NDArray
    ends: NDArray

    def __len__(self) -> int:
        return len(self.texts)

    def nearest_start(self, seconds: NDArray, reach: float) -> NDArray:
        """Move each time to the nearest start of a sentence, if one is within `reach`."""
        if not self:
            return seconds
        nearest = self.starts[np.searchsorted((self.starts[:-1] + self.starts[1:]) / 2, seconds)]
        return np.where(np.abs(nearest - seconds) <= reach, nearest, seconds)


def shifted(rows: NDArray, offset: int) -> NDArray:
    """Row i of the result is row i + offset, or zero past either end."""
    moved = np.zeros_like(rows)
    if (count := len(rows) - abs(offset)) > 0:
        moved[max(-offset, 0) :][:count] = rows[max(offset, 0) :][:count]
    return moved
