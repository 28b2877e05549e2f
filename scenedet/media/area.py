"""A rectangular part of a picture."""

import re
from typing import NamedTuple

from scenedet.errors import ScenedetError

_LEAST_SHARE = 0.05  # of a side


class Area(NamedTuple):
    """Its edges, in shares of the upright picture's width and height."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def slices(self, height: int, width: int) -> tuple[slice, slice]:
        """Its rows and columns in a picture of that size."""
        return (
            slice(round(self.top * height), round(self.bottom * height)),
            slice(round(self.left * width), round(self.right * width)),
        )

    def stored(self, quarter_turns: int) -> Area:
        """Where it lies in a frame that is turned so far to the left to be shown."""
        area = self
        for _ in range(quarter_turns % 4):
            area = Area(1 - area.bottom, area.left, 1 - area.top, area.right)
        return area


WHOLE = Area()


class Crop(NamedTuple):
    """A part of the picture as a player shows it, in pixels and in the order of FFmpeg's `crop`."""

    width: int
    height: int
    x: int
    y: int

    @classmethod
    def parse(cls, text: str) -> Crop:
        """
        >>> Crop.parse("448:252:180:20") == Crop.parse("448x252+180+20") == (448, 252, 180, 20)
        True
        """
        form = r"(?:crop=)?(\d{1,6})[:x](\d{1,6})[:+](\d{1,6})[:+](\d{1,6})"
        if not (match := re.fullmatch(form, text.strip().lower())):
            raise ScenedetError(f"crop must be WIDTH:HEIGHT:X:Y, such as 640:360:0:60, not {text}")
        return cls(*map(int, match.groups()))

    def __str__(self) -> str:
        return ":".join(map(str, self))

    def area(self, width: int, height: int, label: str) -> Area:
        right, bottom = self.x + self.width, self.y + self.height
        area = Area(self.x / width, self.y / height, right / width, bottom / height)
        if right > width or bottom > height:
            raise ScenedetError(
                f"the crop {self} reaches outside {label}, which is {width}x{height}"
            )
        if min(area.width, area.height) < _LEAST_SHARE:
            raise ScenedetError(
                f"the crop {self} is too small: it needs {_LEAST_SHARE:.0%} of each side of "
                f"{label}, which is {width}x{height}"
            )
        return area
