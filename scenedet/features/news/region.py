"""What can be known of a channel's logo beforehand: where it is, or also what it looks like."""

from typing import NamedTuple, Self

from numpy.typing import NDArray

from scenedet.errors import ScenedetError


class Region(NamedTuple):
    """A rectangle, as shares of the picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, sides: object) -> Self:
        """From a user's setting."""
        match sides:
            case [int() | float(), int() | float(), int() | float(), int() | float()] as numbers:
                left, top, right, bottom = map(float, numbers)
                if 0 <= left < right <= 1 and 0 <= top < bottom <= 1:
                    return cls(left, top, right, bottom)
        raise ScenedetError(
            f"a logo region is [left, top, right, bottom], each from 0 to 1, not {sides}"
        )


class Logo(NamedTuple):
    edges: NDArray  # packed as `logo.edge_map` packs them
    region: Region
