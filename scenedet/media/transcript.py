"""Read timed words from a file in any of the forms in `media.captions`."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.files import names_starting, read_text
from scenedet.media.captions import json_forms, red_hen, scc, styled, subrip, ttml
from scenedet.media.captions.caption import Caption, CaptionError
from scenedet.media.captions.roll_up import each_line_once
from scenedet.transcript import Cue, Transcript

_OWN_SUFFIXES = (
    ".srt",
    ".vtt",
    ".ass",
    ".ssa",
    ".scc",
    ".sbv",
    ".ttml",
    ".dfxp",
    ".smi",
    ".txt3",
    ".json3",
)
_SHARED_SUFFIXES = (".json", ".txt")  # Results and chapter lists have these too.
SUFFIXES = _OWN_SUFFIXES + _SHARED_SUFFIXES
_CHAPTERS = re.compile(r"\W*WEBVTT([^\w\n]+|.*\s+Kind: *)chapters\b", re.IGNORECASE)
_LANGUAGE = r"\.[a-z]{2,3}\d?([-_]\w+)?(\.(sdh|cc|hi|default))?"
_READERS = (json_forms, red_hen, scc, subrip, styled, ttml)

_LIVE_SHARE = 0.5  # of the cues
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def tidy_transcript(source: str, captions: Iterable[Caption], label: str) -> Transcript:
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
    cues = tuple(Cue(c.start, c.end, c.text.replace("\n", " ")) for c in once)
    return Transcript(source, cues, sum(c.is_live for c in once) > _LIVE_SHARE * len(cues))


def read_transcript(path: Path, start_timecode: str | None = None) -> Transcript:
    """The form is told from the content, since caption files are often misnamed.

    `start_timecode` is the video's, and places an SCC file, whose times are timecodes.
    """
    lines = _lines(read_text(path))
    try:
        reader = next((reader for reader in _READERS if reader.recognises(lines)), None)
        if lines[0].startswith("File Format=MacCaption"):
            raise CaptionError("MacCaption (MCC) is not read: save it as SCC or SubRip")
        if reader is None and any(map(str.strip, lines)):
            raise CaptionError(
                "it is not SubRip, WebVTT, ASS, TTML, SAMI, SCC, Red Hen or Whisper text"
            )
        if reader is scc:
            captions = scc.captions(lines, start_timecode)
        else:
            captions = reader.captions(lines) if reader else []
    except CaptionError as error:
        place = f"{path}, line {error.line}" if error.line else path
        raise ScenedetError(f"cannot read {place}: {error}") from error
    return tidy_transcript(path.name, captions, str(path))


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
    if json_forms.recognises(lines := _lines(text)):
        return json_forms.holds_speech(text)
    return any(reader.recognises(lines) for reader in _READERS)


def video_stem(transcript: Path) -> str:
    """`film` for `film.srt` or `film.en.srt`."""
    return re.sub(f"{_LANGUAGE}$", "", transcript.stem, flags=re.IGNORECASE)


def transcript_beside(video: Path) -> Path | None:
    """`film.srt` or `film.en.srt` for `film.mp4`. A scenedet result in `film.json` is not one."""
    own_name = re.compile(f"{re.escape(video.stem)}({_LANGUAGE})?", re.IGNORECASE)
    alike = map(video.with_name, names_starting(video.parent, video.stem))
    found = [p for p in alike if own_name.fullmatch(p.stem) and p.is_file() and is_transcript(p)]

    def rank(path: Path) -> tuple[bool, bool, int, int, str]:
        """No language comes first, then English."""
        language = path.stem[len(video.stem) :].lower()
        form = SUFFIXES.index(path.suffix.lower())
        return bool(language), not language.startswith(".en"), len(language), form, path.name

    return min(found, key=rank, default=None)


def _lines(text: str) -> list[str]:
    """A file that went through Windows twice ends its lines with two carriage returns."""
    return re.split(r"\r{0,2}\n|\r", text.replace("\ufeff", ""))
