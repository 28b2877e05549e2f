"""Where a video's bytes come from: a path, or a seekable file object."""

import hashlib
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import BinaryIO, cast
from weakref import WeakKeyDictionary

from scenedet.errors import ScenedetError
from scenedet.files import PathLike

Source = Path | BinaryIO

_PROBES, _PROBE_BYTES = 16, 1 << 14
_turns: WeakKeyDictionary[BinaryIO, Lock] = WeakKeyDictionary()


def as_source(given: PathLike | BinaryIO) -> Source:
    return Path(given) if isinstance(given, str | os.PathLike) else given


def source_name(source: Source) -> str:
    """The file's name without its folder, or "video" for a file object that has none."""
    name = getattr(source, "name", None)
    return Path(name).name if name and isinstance(name, str | os.PathLike) else "video"


def source_label(source: Source) -> str:
    """What a message calls the source."""
    return str(source) if isinstance(source, Path) else source_name(source)


def require_file(source: Source) -> None:
    if isinstance(source, Path):
        if not os.path.isfile(source):  # noqa: PTH113  (unlike Path's, it never raises)
            reason = "it is not a file" if os.path.exists(source) else "no such file"  # noqa: PTH110
            raise ScenedetError(f"cannot read {source}: {reason}")
        return
    try:
        source.seek(source.tell())
        usable = isinstance(source.read(0), bytes)
    except AttributeError, OSError, ValueError:
        usable = False
    if not usable:
        raise ScenedetError(
            f"cannot read {source_name(source)}: a file object must be open, binary and seekable"
        )


@contextmanager
def open_bytes(source: Source) -> Iterator[BinaryIO]:
    """The source from its first byte. Readers of one file object do not disturb each other."""
    require_file(source)
    try:
        with source.open("rb") if isinstance(source, Path) else _Cursor(source) as file:
            yield cast(BinaryIO, file)
    except OSError as error:
        reason = error.strerror or error
        raise ScenedetError(f"cannot read {source_label(source)}: {reason}") from error


def content_checksum(source: Source) -> str:
    """Of the size and of samples of the content, since hashing hours of video is too slow."""
    with open_bytes(source) as file:
        size = file.seek(0, os.SEEK_END)
        content = hashlib.sha256(str(size).encode())
        for probe in range(_PROBES):
            file.seek(size * probe // _PROBES)
            content.update(file.read(_PROBE_BYTES))
    return content.hexdigest()[:32]


class _Cursor(io.RawIOBase):
    """A position of its own in a file object, which it leaves open and where it was."""

    def __init__(self, file: BinaryIO) -> None:
        self.name = source_name(file)
        self._file, self._position = file, 0
        self._turn = _turns.setdefault(file, Lock())

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        with self._borrowed() as file:
            file.seek(self._position)
            content = file.read(size)
        self._position += len(content)
        return content

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_END:
            with self._borrowed() as file:
                file.seek(0, os.SEEK_END)
                offset += file.tell()
        elif whence == os.SEEK_CUR:
            offset += self._position
        self._position = max(offset, 0)
        return self._position

    @contextmanager
    def _borrowed(self) -> Iterator[BinaryIO]:
        with self._turn:
            position = self._file.tell()
            try:
                yield self._file
            finally:
                self._file.seek(position)
