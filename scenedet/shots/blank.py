"""Black and white frames, which are the middle of a fade or a shot of their own."""

import numpy as np
from numpy.typing import NDArray

from scenedet.media.frames import planes
from scenedet.shots.statistics import BLACK

_WHITE = 235
_SLACK = 5  # grey levels
_LEAST_JUMP, _SUDDENNESS = 10, 3
_LONGER_THAN_A_FLASH = 4  # frames
_LONGEST_DARK, _SAME_PICTURE = 10, 0.7  # frames, and a correlation


def blank_frames(thumbnails: NDArray) -> NDArray[np.int8]:
    """-1 for a black frame, 1 for a white one and 0 for any other. Bars are left out."""
    centre = planes(thumbnails)[0][:, 3:-3, 5:-5]
    is_black, is_white = centre.max((1, 2)) < BLACK + _SLACK, centre.min((1, 2)) > _WHITE - _SLACK
    return is_white.astype(np.int8) - is_black


def abrupt_steps(thumbnails: NDArray, blank: NDArray) -> list[int]:
    """The frames at which the picture jumps to or from black or white, with no fade and no flash.

    The classifier has seen such steps both as cuts and as one end of a fade, and wavers on them.
    """
    reach, steps = _LONGER_THAN_A_FLASH, []
    for frame in np.flatnonzero(np.diff(blank[reach - 1 : 1 - reach])) + reach:
        sides = blank[frame - reach : frame][::-1], blank[frame : frame + reach]
        lasting = all(side[0] == -1 or (side == side[0]).all() for side in sides)
        before, jump, after = np.abs(np.diff(thumbnails[frame - 2 : frame + 2], axis=0)).mean(1)
        # A single black frame has a jump on either side.
        others = [step for step, side in zip((before, after), sides, strict=True) if not side[0]]
        is_strobe = _comes_back(thumbnails, blank, int(frame))
        if (
            lasting
            and not is_strobe
            and jump > max([_LEAST_JUMP, *(_SUDDENNESS * step for step in others)])
        ):
            steps.append(int(frame))
    return steps


def _comes_back(thumbnails: NDArray, blank: NDArray, frame: int) -> bool:
    """Whether the same picture is on both sides of a few blank frames that start or end here."""
    near = np.arange(max(frame - _LONGEST_DARK, 0), min(frame + _LONGEST_DARK, len(blank)))
    lit = near[blank[near] == 0]
    if not 0 < (after := int(lit.searchsorted(frame))) < len(lit):
        return False
    first, second = (
        luma - luma.mean() for luma in planes(thumbnails[lit[after - 1 : after + 1]])[0]
    )
    return bool(
        (first * second).sum() > _SAME_PICTURE * np.linalg.norm(first) * np.linalg.norm(second)
    )
