"""Reading users' text files, and writing files that are either whole or absent."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scenedet import bounds
from scenedet.errors import ScenedetError

PathLike = str | os.PathLike[str]
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp932", "cp949", "gb18030", "big5hkscs", *(f"cp{page}" for page in range(1250, 1259))),
)
_ODDS: dict[str | None, int] = {"Windows-1252": 2}  # A word or two fit several; this is commonest.


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise ScenedetError(f"cannot read {path}: {error.strerror}") from error


def read_text(path: Path) -> str:
    """The text of a file in any Unicode form or Windows code page."""
    import chardet

    content = read_bytes(path, bounds.MOST_TEXT_BYTES + 1)
    bounds.check_text_bytes(len(content), path)
    # Lines of timestamps would drown the few letters that tell code pages apart.
    lines = [] if b"\0" in content else [x for x in content.splitlines() if not x.isascii()]
    telling = b"\n".join(lines) or content
    guesses = chardet.detect_all(
        telling, ignore_threshold=True, max_bytes=len(telling) + 1, include_encodings=_ENCODINGS
    )
    encoding = max(guesses, key=lambda g: g["confidence"] * _ODDS.get(g["encoding"], 1))["encoding"]
    if encoding is None:
        raise ScenedetError(f"{path} is not a text file")
    return content.decode(encoding, "replace")


@contextmanager
def holding(lock_file: Path) -> Iterator[None]:
    """Keep other threads and processes out of the block. A killed holder lets go at once."""
    from filelock import FileLock

    lock_file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock_file, is_singleton=True) as lock:
        try:
            yield
        finally:
            if lock.lock_counter == 1:
                with suppress(OSError):
                    lock_file.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block finishes.

    A path always has the same scratch name, so the next write clears what a killed one left.
    """
    stem = f".{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:32]}.partial"
    scratch = path.with_name(stem + path.suffix)
    try:
        with holding(path.with_name(f"{stem}-lock")):
            try:
                scratch.unlink(missing_ok=True)
                yield scratch
                with scratch.open("rb+") as file:  # Or a power cut could leave the name on no data.
                    os.fsync(file.fileno())
                scratch.replace(path)
            finally:
                scratch.unlink(missing_ok=True)
    except OSError as error:
        raise ScenedetError(f"cannot write {path}: {error.strerror or error}") from error


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")  # the same bytes on Windows
