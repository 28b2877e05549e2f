"""Reading users' text files, and writing files that are either whole or absent."""

import hashlib
import logging
import os
import stat
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from scenedet import bounds
from scenedet.errors import ScenedetError

PathLike = str | os.PathLike[str]
Replacing = Callable[[Path], AbstractContextManager[Path]]
"""`replacing`, or a function that does more around it."""

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp932", "cp949", "gb18030", "big5hkscs", *(f"cp{page}" for page in range(1250, 1259))),
)
_SETTLED_SECONDS = 3

log = logging.getLogger(__name__)


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # Opening a pipe would wait for its writer.
            raise ScenedetError(f"cannot read {path}: it is not a file")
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
    guess = chardet.detect(telling, max_bytes=len(telling) + 1, include_encodings=_ENCODINGS)
    if (encoding := guess["encoding"]) is None:
        raise ScenedetError(f"{path} is not a text file")
    if not (content.isascii() or encoding.lower().startswith("utf")):
        encoding = os.environ.get("SCENEDET_ENCODING") or _assumed(encoding, path)
    try:
        return content.decode(encoding, "replace")
    except LookupError as error:
        raise ScenedetError(f"SCENEDET_ENCODING={encoding} is no encoding") from error


@lru_cache(256)
def _assumed(encoding: str, path: Path) -> str:
    log.warning(
        "%s is not Unicode: reading it as %s; SCENEDET_ENCODING names another", path, encoding
    )
    return encoding


def names_starting(folder: Path, stem: str) -> list[str]:
    """In any letter case. An archive's folder is asked once for each file, and listed only once."""
    try:
        status = folder.stat()
        # A folder that has just changed may change again within the same tick of its clock.
        is_settled = time.time() - status.st_ctime > _SETTLED_SECONDS
        listing = _listing if is_settled else _listing.__wrapped__
        rows = listing(folder.absolute(), status.st_ino, status.st_mtime_ns, status.st_ctime_ns)
    except OSError:
        return []
    later = map(rows.__getitem__, range(bisect_left(rows, (start := stem.casefold(),)), len(rows)))
    return [name for _, name in takewhile(lambda row: row[0].startswith(start), later)]


@lru_cache(8)
def _listing(folder: Path, *version: int) -> list[tuple[str, ...]]:
    return sorted((name.casefold(), name) for name in os.listdir(folder))  # noqa: PTH208  (faster)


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
    A file that is replaced keeps its mode, and a symbolic link is written through.
    """
    given, path = path, Path(os.path.realpath(path))
    stem = f".{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:32]}.partial"
    scratch = path.with_name(stem + given.suffix)
    try:
        with holding(path.with_name(f"{stem}-lock")):
            try:
                scratch.unlink(missing_ok=True)
                if mode := path.is_file() and stat.S_IMODE(path.stat().st_mode):
                    scratch.touch(mode | stat.S_IWUSR)
                yield scratch
                with scratch.open("rb+") as file:  # Or a power cut could leave the name on no data.
                    os.fsync(file.fileno())
                if mode:
                    scratch.chmod(mode)
                scratch.replace(path)
            finally:
                scratch.unlink(missing_ok=True)
    except OSError as error:
        raise ScenedetError(f"cannot write {given}: {error.strerror or error}") from error


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")  # the same bytes on Windows
