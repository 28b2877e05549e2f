"""Black bars around a picture. They say how it was framed, and nothing about what it shows."""

from numpy.typing import NDArray

_BAR_LEVELS = 6  # above black
_SPECKS, _LEAST_LIT_EDGE = 0.02, 0.25  # shares of a line
_MOST_LIT_BAR = 0.15  # a logo or subtitles
_MOST_BAR = 0.36  # of the picture, on each side: an upright phone video in 16:9 leaves 0.34


def bar_sizes(luma: NDArray, black: int) -> tuple[int, int]:
    """The rows to drop at the top and at the bottom, and the columns at either side."""
    lit = luma > black + _BAR_LEVELS
    rows = _bar(lit)
    columns = _bar(lit[rows : len(lit) - rows].T)
    # Side bars leave so little of a row that it may have seemed dark.
    return _bar(lit[:, columns : lit.shape[1] - columns]) if columns else rows, columns


def _bar(lit: NDArray) -> int:
    """Bars come in pairs and end at a straight edge, unlike the dark of a night or a title card."""
    if min(lit[0].mean(), lit[-1].mean()) > _SPECKS:
        return 0
    shares = lit.mean(1)
    sizes = [0]
    for near, far in ((shares, shares[::-1]), (shares[::-1], shares)):
        size = int((near > _SPECKS).argmax())
        is_edge = near[size : size + 2].max() > _LEAST_LIT_EDGE
        if 1 < size < _MOST_BAR * len(shares) and is_edge and far[:size].mean() < _MOST_LIT_BAR:
            sizes.append(size)
    return max(sizes)
