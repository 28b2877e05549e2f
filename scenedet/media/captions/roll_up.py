"""Undo roll-up captions, where each cue shows the lines before it again.

People also repeat themselves, so a repeat goes only where the cues around it scroll too.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from scenedet.media.captions.caption import Caption

_REACH = 4  # cues on each side that show how the captions behave
_LEAST_COUNT = 3
_MOST_ROWS = 15  # of a caption screen


def each_line_once(captions: Sequence[Caption]) -> list[Caption]:
    """`captions` are in order, and their lines are stripped and not empty."""
    screens = [caption.text.split("\n") for caption in captions]
    pairs = list(pairwise([[], *screens]))
    scrolling = _usual([0 < _kept(old, new) < len(new) and old != new for old, new in pairs])
    typing = _usual([not _kept(old, new) and _continued(old, new) > 0 for old, new in pairs])
    result: list[Caption] = []
    for caption, (old, new), scrolls, types in zip(captions, pairs, scrolling, typing, strict=True):
        shown = _kept(old, new) if scrolls or types else 0
        if types and (continued := _continued(old, new)) > shown:
            text = result[-1].text.removesuffix(old[-1]) + new[continued - 1]
            result[-1], shown = result[-1]._replace(end=caption.end, text=text), continued
        if new[shown:]:
            fresh = caption._replace(text="\n".join(new[shown:]))
            result.append(fresh.while_spoken() if shown else fresh)
    return result


def _kept(old: list[str], new: list[str]) -> int:
    """How many lines at the bottom of `old` are at the top of `new`."""
    # A screen of equal lines that looks unchanged has scrolled: that is why there is a new cue.
    most = len(new) - (old == new and len(new) > 1 and len(set(new)) == 1)
    rows = range(min(len(old), most, _MOST_ROWS), 0, -1)
    return next((count for count in rows if old[-count:] == new[:count]), 0)


def _continued(old: list[str], new: list[str]) -> int:
    """As `_kept`, where the last of those lines has grown."""
    for count in range(min(len(old), len(new), _MOST_ROWS), 0, -1):
        grown = new[count - 1] != old[-1] and new[count - 1].startswith(old[-1])
        if grown and old[-count:-1] == new[: count - 1]:
            return count
    return 0


def _usual(signs: list[bool]) -> list[bool]:
    """For each cue, whether enough of the cues around it show a sign."""
    before = [0, *accumulate(signs)]
    if len(signs) <= 2 * _REACH:  # The first cue can show none.
        return [before[-1] >= max(min(_LEAST_COUNT, len(signs) - 1), 2)] * len(signs)
    starts = (min(max(at - _REACH, 0), len(signs) - 2 * _REACH - 1) for at in range(len(signs)))
    return [before[start + 2 * _REACH + 1] - before[start] >= _LEAST_COUNT for start in starts]
