"""Timed words, and reading them from a file in any of the forms in `media.captions`."""

import os
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.files import read_text
from scenedet.media.captions import red_hen, scc, styled, subrip, whisper_json
from scenedet.media.captions.caption import Caption, CaptionError
from scenedet.media.captions.roll_up import each_line_once

_OWN_SUFFIXES = (".srt", ".vtt", ".ass", ".ssa", ".scc", ".sbv", ".ttml", ".dfxp", ".smi", ".txt3")
_SHARED_SUFFIXES = (".json", ".txt")  # Results and chapter lists have these too.
SUFFIXES = _OWN_SUFFIXES + _SHARED_SUFFIXES
_CHAPTERS = re.compile(r"\W*WEBVTT([^\w\n]+|.*\s+Kind: *)chapters\b", re.IGNORECASE)
_LANGUAGE = r"\.[a-z]{2,3}\d?([-_]\w+)?(\.(sdh|cc|hi|default))?"
_READERS = (whisper_json, red_hen, scc, subrip, styled)

SENTENCE_END = tuple(".!?\u2026\u3002\uff01\uff1f\u061f\u0964")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: each character counts as a word
# Vowel signs and accents, which \w leaves out. They lie in the blocks from Latin to Khmer.
_SIGNS = "".join(c for c in map(chr, range(0x300, 0x1800)) if unicodedata.category(c)[0] == "M")
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_SIGNS}\u200c])"
_WORD = re.compile(rf"[{_UNSPACED}]|{_LETTER}+(?:'{_LETTER}+)*")
_PIECE = re.compile(rf"[{_UNSPACED}][^\w\s]*|[^\s{_UNSPACED}]+")
_MARK = re.compile(">{2,}")
_SPEAKER_MARK = re.compile("(?<!>)>>(?!>)")
_LIVE_SHARE, _SPEAKER_SHARE = 0.5, 0.02  # of the cues
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    text: str


@dataclass(frozen=True)
class Transcript:
    """Cues in order of their start. Their text keeps the captioner's `>>` and `>>>`.

    `is_live` says that they look typed during a broadcast: they rolled up, or mark speakers.
    `lag_seconds` has been taken out of their times already.
    """

    source: str
    cues: tuple[Cue, ...]
    is_live: bool = False
    lag_seconds: float = 0.0

    @classmethod
    def of_captions(cls, source: str, captions: Iterable[Caption], label: str) -> Self:
        """In order, without empty cues, cues given twice, or the lines that roll-up repeats.

        `label` is what a refusal calls the file.
        """
        tidy: dict[object, Caption] = {}
        for start, end, text, line, is_live in captions:
            for seconds in (start, end):
                bounds.check_seconds(abs(seconds), f"{label}, line {line}" if line else label)
            text = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text))
            lines = (" ".join(row.split()) for row in text.split("\n"))
            if text := "\n".join(filter(None, lines)):
                # Whole-second stamps give a line that was said twice the same, empty span.
                key = (start, end, text) if end > start else len(tidy)
                tidy[key] = Caption(max(start, 0.0), max(start, end, 0.0), text, line, is_live)
        once = each_line_once(sorted(tidy.values(), key=lambda caption: caption.start))
        rolled = sum(caption.is_live for caption in once)
        marked = sum(bool(_SPEAKER_MARK.search(caption.text)) for caption in once)
        cues = tuple(Cue(c.start, c.end, c.text.replace("\n", " ")) for c in once)
        return cls(
            source, cues, rolled > _LIVE_SHARE * len(cues) or marked > _SPEAKER_SHARE * len(cues)
        )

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


def read_transcript(path: Path, start_timecode: str | None = None) -> Transcript:
    """The form is told from the content, since caption files are often misnamed.

    `start_timecode` is the video's, and places an SCC file, whose times are timecodes.
    """
    lines = _lines(read_text(path))
    try:
        reader = next((reader for reader in _READERS if reader.recognises(lines)), None)
        if reader is None and any(map(str.strip, lines)):
            raise CaptionError("it is not SubRip, WebVTT, ASS, TTML, SCC, Red Hen or Whisper text")
        if reader is scc:
            captions = scc.captions(lines, start_timecode)
        else:
            captions = reader.captions(lines) if reader else []
    except CaptionError as error:
        place = f"{path}, line {error.line}" if error.line else path
        raise ScenedetError(f"cannot read {place}: {error}") from error
    return Transcript.of_captions(path.name, captions, str(path))


def is_transcript(path: Path) -> bool:
    """By its suffix and, where results and chapter lists share that, by its content."""
    suffix = path.suffix.lower()
    if suffix not in (".vtt", *_SHARED_SUFFIXES):
        return suffix in SUFFIXES
    try:
        text = read_text(path)
    except ScenedetError:
        return suffix == ".vtt"
    if suffix == ".vtt":
        return not _CHAPTERS.match(text[:200])
    if whisper_json.recognises(lines := _lines(text)):
        return whisper_json.holds_speech(text)
    return any(reader.recognises(lines) for reader in _READERS)


def video_stem(transcript: Path) -> str:
    """`film` for `film.srt` or `film.en.srt`."""
    return re.sub(f"{_LANGUAGE}$", "", transcript.stem, flags=re.IGNORECASE)


def transcript_beside(video: Path) -> Path | None:
    """`film.srt` or `film.en.srt` for `film.mp4`. A scenedet result in `film.json` is not one."""
    own_name = re.compile(f"{re.escape(video.stem)}({_LANGUAGE})?", re.IGNORECASE)
    try:
        names = os.listdir(video.parent)  # noqa: PTH208  (an archive's folder is listed for each file)
    except OSError:
        return None
    alike = (video.with_name(name) for name in names if own_name.match(name))
    found = [p for p in alike if own_name.fullmatch(p.stem) and p.is_file() and is_transcript(p)]

    def rank(path: Path) -> tuple[bool, bool, int, int, str]:
        """No language comes first, then English, which the shipped story model reads."""
        language = path.stem[len(video.stem) :].lower()
        form = SUFFIXES.index(path.suffix.lower())
        return bool(language), not language.startswith(".en"), len(language), form, path.name

    return min(found, key=rank, default=None)


def _lines(text: str) -> list[str]:
    """A file that went through Windows twice ends its lines with two carriage returns."""
    return re.split(r"\r{0,2}\n|\r", text.replace("\ufeff", ""))
