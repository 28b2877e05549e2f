"""The stretches of a programme that are clearly no story: adverts, and filler such as black."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.features.text.pace import other_case
from scenedet.features.text.sentences import Sentences
from scenedet.timeline import ADVERT, FILLER

BREAK_SIGNALS = ("black", "bars", "silence", "logo")
_BLANK_SECONDS, _SILENT_SECONDS = 4, 15
_NO_LOGO_SECONDS, _LOGO_FLICKER_SECONDS = 10, 3
_NO_CAPTIONS_SECONDS, _WORDLESS_SECONDS, _LONGEST_BREAK_SECONDS = 30, 60, 480
_SPOT_SECONDS = 33  # one advert that is captioned like the programme does not end a break
_LEAST_LOGO_SHARE = _RECASED = 0.5


class Break(NamedTuple):
    start: float
    end: float
    kind: str


def find_breaks(
    duration: float, signals: Mapping[str, NDArray], sentences: Sentences, is_live: bool
) -> list[Break]:
    """In order, and never overlapping. A logo, if the programme has one, outranks the captions.

    `signals` has each of `BREAK_SIGNALS`, with a value a second. Only in a live captioner's words
    is a gap an advert: those that are in capitals, or `is_live`. In others, nobody speaks there.
    """
    count = len(signals["logo"])
    spoken = _covered(count, sentences.starts, sentences.ends)
    blank = signals["black"] + signals["bars"] > 0.5
    filler = _lasting(blank & ~spoken, _BLANK_SECONDS)
    filler |= _lasting((signals["silence"] > 0) & ~spoken, _SILENT_SECONDS)
    logo = signals["logo"] > 0
    if logo[~filler].sum() > _LEAST_LOGO_SHARE * (~filler).sum():
        away = _lasting(_bridged(~logo & ~filler, _LOGO_FLICKER_SECONDS), _NO_LOGO_SECONDS)
    elif is_live or 2 * sum(map(str.isupper, sentences.texts)) > len(sentences):
        away = _outside_captions(count, sentences) & ~filler
        filler |= _lasting(away, _LONGEST_BREAK_SECONDS)
        away = _lasting(away & ~filler, _NO_CAPTIONS_SECONDS)
    else:
        away = np.zeros_like(filler)
        filler |= _lasting(~spoken & spoken.any(), _WORDLESS_SECONDS)
    found = [Break(start, end, ADVERT) for start, end in _runs(away & ~filler)]
    found += [Break(start, end, FILLER) for start, end in _runs(filler)]
    return sorted(each._replace(end=min(each.end, duration)) for each in found)


def _outside_captions(count: int, sentences: Sentences) -> NDArray[np.bool_]:
    """Captioners rest during adverts, which bring no captions or their own, in another case."""
    usual = other_case(sentences) < _RECASED
    own = _covered(count, sentences.starts[usual], sentences.ends[usual])
    return _bridged(_lasting(~own, _NO_CAPTIONS_SECONDS), _SPOT_SECONDS)


def _covered(count: int, starts: NDArray, ends: NDArray) -> NDArray[np.bool_]:
    """Which of `count` seconds lie in one of the spans."""
    steps = np.zeros(count + 1, int)
    for times, step in ((starts, 1), (ends + 1, -1)):
        np.add.at(steps, times.astype(int).clip(0, count), step)
    return steps.cumsum()[:-1] > 0


def _runs(flags: NDArray) -> list[list[int]]:
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()


def _lasting(flags: NDArray, seconds: int) -> NDArray[np.bool_]:
    kept = np.zeros(len(flags), bool)
    for start, stop in _runs(flags):
        kept[start:stop] = stop - start >= seconds
    return kept


def _bridged(flags: NDArray, seconds: int) -> NDArray[np.bool_]:
    """With the short gaps between runs filled."""
    filled = flags.copy()
    for start, stop in _runs(~flags):
        filled[start:stop] = start > 0 and stop < len(flags) and stop - start <= seconds
    return filled
