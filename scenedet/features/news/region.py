"""A part of the picture, such as where a channel keeps its logo."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from scenedet.errors import ScenedetError


class Region(NamedTuple):
    """A rectangle, as shares of the picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, sides: Sequence[float]) -> Self:
        numbers = len(sides) == 4 and all(isinstance(side, int | float) for side in sides)
        if not (numbers and 0 <= sides[0] < sides[2] <= 1 and 0 <= sides[1] < sides[3] <= 1):
            raise ScenedetError(
                f"a logo region is [left, top, right, bottom], each from 0 to 1, not {sides}"
            )
        return cls(*map(float, sides))
