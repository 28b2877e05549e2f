"""Find the files to work on in a folder and the folders below it."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path

from scenedet.media.transcript import is_transcript, video_stem

VIDEO_SUFFIXES = (
    *(".mp4", ".mkv", ".mov", ".webm", ".avi", ".mxf", ".m4v", ".mpg", ".mpeg", ".m2v", ".m1v"),
    *(".ts", ".m2ts", ".mts", ".m2t", ".vob", ".wmv", ".asf", ".flv", ".ogv", ".3gp", ".dv"),
    *(".wtv", ".gxf", ".y4m", ".nut", ".rm", ".rmvb", ".divx", ".qt"),
)
_SOUND_SUFFIXES = (".wav", ".flac", ".mp3", ".m4a", ".aac", ".ogg", ".opus", ".mp2")
log = logging.getLogger(__name__)


def videos_in(folder: Path) -> list[Path]:
    return [path for path in files_in(folder) if path.suffix.lower() in VIDEO_SUFFIXES]


def programmes_in(folder: Path) -> list[Path]:
    """The videos, and the sound files and transcripts that belong to none of them."""
    files = list(files_in(folder))
    found = [path for path in files if path.suffix.lower() in VIDEO_SUFFIXES]
    taken = {_family(path) for path in found}
    for path in sorted(files, key=lambda p: (p.suffix.lower() not in _SOUND_SUFFIXES, len(p.name))):
        is_own = taken.isdisjoint((_family(path), _family(path.with_stem(video_stem(path) or "_"))))
        if is_own and (path.suffix.lower() in _SOUND_SUFFIXES or is_transcript(path)):
            found.append(path)
            taken.add(_family(path))
    return sorted(found)


def files_in(folder: Path) -> Iterator[Path]:
    """In order of name, without hidden files such as the `._film.mp4` that macOS leaves."""

    def warn(error: OSError) -> None:
        log.warning("warning: cannot read %s: %s", error.filename, error.strerror)

    for parent, folders, names in os.walk(folder, onerror=warn):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _family(path: Path) -> str:
    return str(path.with_suffix("")).casefold()
