"""Transcripts from SubRip, WebVTT, ASS or Whisper's JSON."""

import html
import json
import re
from dataclasses import dataclass
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import read_text

SUFFIXES = (".srt", ".vtt", ".ass", ".ssa", ".json")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: each character counts as a word
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e])"
_WORD = re.compile(rf"[{_UNSPACED}]|{_LETTER}+(?:'{_LETTER}+)*")
_WEBVTT_CUE = re.compile(r"^.*-->.*(?:\n.+)*", re.MULTILINE)
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]*>")


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    text: str


@dataclass(frozen=True)
class Transcript:
    """Cues in order of their start."""

    source: str
    cues: tuple[Cue, ...]

    def timed_words(self) -> list[tuple[float, str]]:
        """Each word in lower case and in order of time, which follows its place in its cue."""
        timed = []
        for cue in self.cues:
            seconds_per_letter = (cue.end - cue.start) / len(cue.text)
            for match in _WORD.finditer(cue.text.replace("\u2019", "'")):
                seconds = cue.start + seconds_per_letter * sum(match.span()) / 2
                timed.append((seconds, match[0].lower()))
        return sorted(timed, key=lambda pair: pair[0])


def read_transcript(path: Path) -> Transcript:
    text = "\n".join(read_text(path).splitlines())
    cues = _whisper_cues(text, path) if path.suffix.lower() == ".json" else _subtitles(text, path)
    cleaned = (Cue(cue.start, max(cue.start, cue.end), " ".join(cue.text.split())) for cue in cues)
    in_order = sorted((cue for cue in cleaned if cue.text), key=lambda cue: cue.start)
    return Transcript(path.name, tuple(in_order))


def transcript_beside(video: Path) -> Path | None:
    """`film.srt` or `film.en.srt` for `film.mp4`. A scenedet result in `film.json` is not one."""
    own_name = re.compile(re.escape(video.stem) + r"(\.[a-z]{2,3}\d?(-\w+)?)?", re.IGNORECASE)
    found = [
        path
        for path in (video.parent.iterdir() if video.parent.is_dir() else ())
        if path.suffix.lower() in SUFFIXES
        and own_name.fullmatch(path.stem)
        and (path.suffix.lower() != ".json" or _is_whisper(path))
    ]
    return min(
        found, key=lambda p: (len(p.stem), SUFFIXES.index(p.suffix.lower()), p.name), default=None
    )


def _subtitles(text: str, path: Path) -> list[Cue]:
    import pysubs2

    if not text.strip():
        return []
    if text.lstrip().startswith("WEBVTT"):  # pysubs2 would take notes and cue names for speech.
        text = "\n\n".join(["WEBVTT", *_WEBVTT_CUE.findall(text)])
    try:
        events = pysubs2.SSAFile.from_string(text)
    except (pysubs2.Pysubs2Error, ValueError, KeyError, IndexError) as error:
        raise ScenedetError(f"cannot read {path}: it is not SubRip, WebVTT or ASS") from error
    return [
        Cue(event.start / 1000, event.end / 1000, html.unescape(_MARKUP.sub("", event.plaintext)))
        for event in events
        if event.is_text
    ]


def _whisper_cues(text: str, path: Path) -> list[Cue]:
    try:
        segments = json.loads(text)["segments"]
        return [Cue(float(s["start"]), float(s["end"]), str(s["text"])) for s in segments]
    except (ValueError, KeyError, TypeError) as error:
        raise ScenedetError(
            f"cannot read {path}: Whisper's JSON has 'segments', each with start, end and text"
        ) from error


def _is_whisper(path: Path) -> bool:
    try:
        return bool(_whisper_cues(read_text(path), path))
    except ScenedetError:
        return False
