"""What a person has settled about a video's scenes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError


@dataclass(frozen=True, kw_only=True)
class Corrections:
    """Times in seconds.

    A scene starts on the frame nearest to each in `keep`, and no other within half a second of one
    in `remove`.
    """

    keep: Sequence[float] = ()
    remove: Sequence[float] = ()

    def __post_init__(self) -> None:
        for name, times in vars(self).items():
            if bad := [time for time in times if not 0 <= time < math.inf]:
                raise ScenedetError(f"{name} takes seconds from 0, not {bad[0]}")
            object.__setattr__(self, name, tuple(sorted({float(time) for time in times})))

    def __bool__(self) -> bool:
        return bool(self.keep or self.remove)

    def given(self) -> dict[str, list[float]]:
        return {name: list(times) for name, times in vars(self).items()}

    def later_by(self, seconds: float, end: float = math.inf) -> Corrections:
        """On another clock, without the times that then fall before 0 or after `end`."""
        moved = {n: [round(t + seconds, 6) for t in times] for n, times in vars(self).items()}
        return Corrections(**{n: [t for t in times if 0 <= t <= end] for n, times in moved.items()})

    def kept_frames(self, frame_seconds: NDArray) -> NDArray:
        """`frame_seconds` has the start of each frame, and the end of the last."""
        if self.keep and self.keep[-1] > (end := frame_seconds[-1]):
            raise ScenedetError(f"cannot keep a boundary at {self.keep[-1]:g} s of {end:.1f} s")
        frames = np.searchsorted((frame_seconds[1:] + frame_seconds[:-1]) / 2, self.keep)
        return frames[(frames > 0) & (frames < len(frame_seconds) - 1)]


def is_near(seconds: NDArray, rising: Sequence[float] | NDArray, reach: float = 0.5) -> NDArray:
    """For each of `seconds`, whether one of the `rising` times is within `reach`."""
    return np.searchsorted(rising, seconds - reach) < np.searchsorted(
        rising, seconds + reach, "right"
    )


NO_CORRECTIONS = Corrections()
