"""Sentences in any language, found in the running text, so that it matters not where cues break.

Letter case plays no part: captions in capitals give the same sentences as ordinary subtitles.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from scenedet.features.text.sentences import Sentences
from scenedet.transcript import Transcript

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: a word may end at any character
_WORD = re.compile(rf"[{_UNSPACED}][^\w\s]*|[^\s{_UNSPACED}]+")
_WIDE = re.compile(f"[{_UNSPACED}\uac00-\ud7a3]")  # A character of these is a syllable.
_WIDE_LETTERS = 3
# The stops of the Latin, Chinese, Arabic, Indian, Armenian, Ethiopic, Burmese and Khmer scripts,
# and the end of a [noise] or of music.
_STOPS = tuple(".!?\u2026\u3002\uff01\uff1f\u061f\u06d4\u0964\u0965\u0589\u1362\u104b\u17d4]\u266a")
_COMMAS = tuple(",;:-\u2013\u2014\u3001\uff0c\uff1b\u060c")
_CLOSING = "\"')\u2019\u201c\u201d\u00ab\u00bb\u300d\u300f\uff09"
_ABBREVIATION = re.compile(
    r"\W*(?:(?:[a-z]\.)+"
    r"|(?:mrs?|ms|mme|dra?|prof|st|mt|ft|jr|sra?|lt|gen|sen|rep|gov|vs|bzw|ca|nr|mio|mrd|sog)\.)"
)
_ORDINAL = re.compile(  # "am 3. Mai"
    r"(?:[ai]m|vom|zu[mr]|de[mnrs]|die|das|und|bis|(?:s?ein|ihr)e[mnrs]?) \d\d?\."
)
_PAUSE_SECONDS = 2.5
_SLOWEST_SECONDS_PER_LETTER = 0.12  # a cue that stays for longer is waiting for the next one
_MOST_LETTERS = 320
_PIECE_LETTERS, _PIECE_SLACK = 100, 50


class _Word(NamedTuple):
    """`text` ends with the space that follows the word, if one does."""

    text: str
    start: float
    end: float


def split_sentences(transcript: Transcript | None) -> Sentences:
    """Split at full stops and long pauses. What runs on without either is cut into pieces."""
    words = list(_words(transcript)) if transcript else []
    found = [piece for run in _runs(words) for piece in _pieces(run)]
    return Sentences(
        ["".join(word.text for word in each).strip() for each in found],
        np.array([each[0].start for each in found]),
        np.array([each[-1].end for each in found]),
    )


def spoken_letters(text: str) -> int:
    """The length of a text, in a unit that takes about as long to say in every script."""
    return len(text) + (_WIDE_LETTERS - 1) * len(_WIDE.findall(text))


def is_finished(text: str) -> bool:
    return text.rstrip(_CLOSING).endswith(_STOPS)


def is_question(text: str) -> bool:
    return text.rstrip(_CLOSING).endswith(("?", "\uff1f", "\u061f"))


def _words(transcript: Transcript) -> Iterator[_Word]:
    for cue, following in zip_longest(transcript.cues, transcript.cues[1:]):
        # Overlapping cues take turns, so that the words stay in order.
        seconds = min(cue.end, following.start if following else cue.end) - cue.start
        pace = seconds / len(cue.text)
        spoken = min(seconds, _SLOWEST_SECONDS_PER_LETTER * spoken_letters(cue.text))
        found = list(_WORD.finditer(cue.text))
        for word, after in zip_longest(found, found[1:]):
            start = cue.start + pace * word.start()
            if after:
                text = cue.text[word.start() : after.start()]
                yield _Word(text, start, cue.start + pace * after.start())
            else:
                yield _Word(f"{word[0]} ", start, max(start, cue.start + spoken))


def _runs(words: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    first = 0
    for stop, word in enumerate(words, 1):
        before = words[stop - 2].text if stop > 1 else ""
        if (
            stop == len(words)
            or words[stop].start - word.end > _PAUSE_SECONDS
            or _ends_sentence(before, word.text.strip())
        ):
            yield words[first:stop]
            first = stop


def _ends_sentence(before: str, word: str) -> bool:
    return is_finished(word) and not (
        _ABBREVIATION.fullmatch(word.lower()) or _ORDINAL.fullmatch((before + word).lower())
    )


def _pieces(run: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    """A run that is too long for a sentence is cut about as often as sentences end."""
    if spoken_letters("".join(word.text for word in run)) <= _MOST_LETTERS:
        yield run
        return
    said = np.cumsum([0, *(spoken_letters(word.text) for word in run)])
    first = 0
    while said[-1] - said[first] > _PIECE_LETTERS + _PIECE_SLACK:
        aim = said[first] + _PIECE_LETTERS
        low, high = np.searchsorted(said, [aim - _PIECE_SLACK, aim + _PIECE_SLACK]).tolist()
        places = range(low, min(max(high, low + 1), len(run)))
        if not places:
            break
        merits = [_rest(run[at - 1], run[at]) - abs(said[at] - aim) / 500 for at in places]
        stop = places[int(np.argmax(merits))]
        yield run[first:stop]
        first = stop
    yield run[first:]


def _rest(word: _Word, following: _Word) -> float:
    """How much the speech rests between two words, in seconds or their worth in punctuation."""
    is_spaced, has_comma = word.text.endswith(" "), word.text.strip().endswith(_COMMAS)
    return following.start - word.end + 0.25 * is_spaced + 0.75 * has_comma
