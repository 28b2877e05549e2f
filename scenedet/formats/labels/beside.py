"""Find a video's labels by its name."""

import re
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import names_starting, read_text
from scenedet.formats import json_file, webvtt
from scenedet.formats.labels.reading import SUFFIXES
from scenedet.formats.output import Output, is_detected, was_written_here
from scenedet.media.chapters import embedded_chapters
from scenedet.media.transcript import is_transcript
from scenedet.tasks import TRAINABLE

_TAG = r"(?:[._ -](labels|chapters|scenes|stories|corrected))?"
_TIMED_LINE = re.compile(r"(?i)(?:^|[\r\n])[^\w\r\n]*(?:\d|chapter)|\d:\d\d|[,;\t]\d")


def labels_beside(video: Path, task: str | None = None) -> Path | None:
    """`film.json`, `film.csv`, `film.chapters.vtt` or the like, or the video if it has chapters.

    What a person made or corrected comes first: a corrected result before other files, and the
    newest of those. A result that nobody has corrected comes last.
    Files for another `task` are passed over.
    """
    name = re.compile(re.escape(video.stem) + _TAG, re.IGNORECASE)
    others = TRAINABLE.keys() - {task} if task else set()
    human: list[Path] = []
    detected: list[Path] = []
    for path in map(video.with_name, names_starting(video.parent, video.stem)):
        match = name.fullmatch(path.stem)
        if not match or path.suffix.lower() not in SUFFIXES or not path.is_file():
            continue
        tag = (match[1] or "").lower()
        if (tag == "chapters" or tag not in others) and (tag or holds_labels(path)):
            found_task, is_human = _about(path)
            if found_task not in others:
                (human if is_human else detected).append(path)
    if human:
        return max(human, key=lambda path: (_was_a_result(path), path.stat().st_mtime))
    if not is_transcript(video) and len(embedded_chapters(video)) > 1:
        return video
    return min(detected, key=lambda p: SUFFIXES.index(p.suffix.lower()), default=None)


def holds_labels(path: Path) -> bool:
    """Subtitles, notes and other programs' data have the video's name too."""
    suffix = path.suffix.lower()
    if suffix == ".vtt":
        return read_text(path).startswith(webvtt.HEADER)
    if is_transcript(path):
        return False
    if suffix == ".json":
        return '"segments"' in read_text(path)
    return suffix != ".txt" or bool(_TIMED_LINE.search(read_text(path)))


def _was_a_result(path: Path) -> bool:
    """Whether a person corrected it in place. What is exported from corrections is a mere copy."""
    return path.suffix.lower() == ".json" or (was_written_here(path) and not Output(path).written())


def _about(path: Path) -> tuple[str | None, bool]:
    """Its task, if it says, and whether it is a person's work."""
    if path.suffix.lower() != ".json":
        return None, not is_detected(path)
    try:
        labels = json_file.read(path)
    except ScenedetError:  # Whoever reads it will say what is wrong.
        return None, True
    return labels.task, labels.is_human_made
