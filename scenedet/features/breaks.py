"""The stretches of a programme that are clearly no story: adverts, and filler such as black."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.features.text.pace import other_case

ADVERT, FILLER = "advert", "filler"
_BLANK_SECONDS, _SILENT_SECONDS = 4, 15
_NO_LOGO_SECONDS, _LOGO_FLICKER_SECONDS = 10, 3
_NO_CAPTIONS_SECONDS, _WORDLESS_SECONDS, _LONGEST_BREAK_SECONDS = 30, 60, 480
_SPOT_SECONDS = 33  # one advert that is captioned like the programme does not end a break
_LEAST_LOGO_SHARE = _RECASED = 0.5


class Break(NamedTuple):
    start: float
    end: float
    kind: str


def breaks(programme: Programme) -> list[Break]:
    """In order, and never overlapping. A logo, if the programme has one, outranks the captions."""
    spoken = _covered(programme, np.ones(len(programme.sentences), bool))
    blank = programme.signal("black") + programme.signal("bars") > 0.5
    filler = _lasting(blank & ~spoken, _BLANK_SECONDS)
    filler |= _lasting((programme.signal("silence") > 0) & ~spoken, _SILENT_SECONDS)
    logo = programme.signal("logo") > 0
    if logo[~filler].sum() > _LEAST_LOGO_SHARE * (~filler).sum():
        away = _lasting(_bridged(~logo & ~filler, _LOGO_FLICKER_SECONDS), _NO_LOGO_SECONDS)
    elif _is_typed(programme):
        away = _outside_captions(programme) & ~filler
        filler |= _lasting(away, _LONGEST_BREAK_SECONDS)
        away = _lasting(away & ~filler, _NO_CAPTIONS_SECONDS)
    else:
        away = np.zeros_like(filler)
        filler |= _lasting(~spoken & spoken.any(), _WORDLESS_SECONDS)
    found = [Break(start, end, ADVERT) for start, end in _runs(away & ~filler)]
    found += [Break(start, end, FILLER) for start, end in _runs(filler)]
    return sorted(each._replace(end=min(each.end, programme.duration)) for each in found)


def _is_typed(programme: Programme) -> bool:
    """Whether it has a live captioner's words. In others, a gap only means that nobody speaks."""
    words, texts = programme.transcript, programme.sentences.texts
    return bool(words and words.is_live) or 2 * sum(map(str.isupper, texts)) > len(texts)


def _outside_captions(programme: Programme) -> NDArray[np.bool_]:
    """Captioners rest during adverts, which bring no captions or their own, in another case."""
    own = _covered(programme, other_case(programme.sentences) < _RECASED)
    return _bridged(_lasting(~own, _NO_CAPTIONS_SECONDS), _SPOT_SECONDS)


def _covered(programme: Programme, chosen: NDArray) -> NDArray[np.bool_]:
    """The seconds in which one of the chosen sentences is being said."""
    sentences, steps = programme.sentences, np.zeros(len(programme) + 1, int)
    for times, step in ((sentences.starts, 1), (sentences.ends + 1, -1)):
        np.add.at(steps, times[chosen].astype(int).clip(0, len(programme)), step)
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
