"""Timed words."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

SENTENCE_END = tuple(".!?\u2026\u3002\uff01\uff1f\u061f\u0964")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: each character counts as a word
# Vowel signs and accents, which \w leaves out. They lie in the blocks from Latin to Khmer.
_SIGNS = "".join(c for c in map(chr, range(0x300, 0x1800)) if unicodedata.category(c)[0] == "M")
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_SIGNS}\u200c])"
_WORD = re.compile(rf"[{_UNSPACED}]|{_LETTER}+(?:'{_LETTER}+)*")
_OPENING = "(\\[\u2018\u201c\u3008\u300a\u300c\u300e\u3010\u3014\u3016\uff08\uff3b"  # brackets
_CHARACTER = rf"[{_OPENING}]{{0,3}}[{_UNSPACED}]"
_PIECE = re.compile(rf"{_CHARACTER}[^\w\s{_OPENING}]*|(?:(?!{_CHARACTER})\S)+")
_MARK = re.compile(">{2,}")


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    text: str


@dataclass(frozen=True)
class Transcript:
    """Cues in order of their start. Their text keeps the captioner's `>>` and `>>>`.

    `is_live` says that they rolled up in a broadcast's own caption channel. Scrolling and marks
    alone do not show that, since automatic captions have both.
    `lag_seconds` has been taken out of their times already.
    """

    source: str
    cues: tuple[Cue, ...]
    is_live: bool = False
    lag_seconds: float = 0.0

    def earlier_by(self, seconds: float) -> Self:
        """Cues that this moves to before the start stay, at second 0."""
        spans = ([round(max(at - seconds, 0.0), 6) for at in (c.start, c.end)] for c in self.cues)
        cues = (Cue(start, end, c.text) for (start, end), c in zip(spans, self.cues, strict=True))
        return replace(self, cues=tuple(cues))

    def timed_words(self) -> list[tuple[float, str]]:
        """Each word in lower case and in order of time, which follows its place in its cue."""
        timed = []
        for cue in self.cues:
            seconds_per_letter = (cue.end - cue.start) / len(cue.text)
            for match in _WORD.finditer(cue.text.replace("\u2019", "'")):
                seconds = cue.start + seconds_per_letter * sum(match.span()) / 2
                timed.append((seconds, match[0].lower()))
        return sorted(timed, key=lambda pair: pair[0])

    def text_between(self, start: float, end: float) -> str:
        """What is said from `start` up to `end`, without marks. Adjoining spans share no word."""
        text, seconds, offsets = self.running_text
        first, stop = (offsets[bisect_left(seconds, at)] for at in (start, end))
        return " ".join(text[first:stop].split())

    @cached_property
    def running_text(self) -> tuple[str, list[float], list[int]]:
        """All the text, and for each word its time and where it starts."""
        texts, seconds, offsets, offset = [], [], [], 0
        for at, cue in enumerate(self.cues, 1):
            text = _MARK.sub(lambda mark: " " * len(mark[0]), cue.text)
            # Overlapping cues take turns, so that their words are not shuffled together.
            end = min(cue.end, self.cues[at].start) if at < len(self.cues) else cue.end
            for piece in _PIECE.finditer(text):
                seconds.append(cue.start + (end - cue.start) * sum(piece.span()) / 2 / len(text))
                offsets.append(offset + piece.start())
            texts.append(text)
            offset += len(text) + 1
        return " ".join(texts), seconds, [*offsets, offset]
