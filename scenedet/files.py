"""Reading users' text files, and writing files that are either whole or absent."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scenedet.errors import ScenedetError

PathLike = str | os.PathLike[str]
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp932", "cp949", "gb18030", "big5hkscs", *(f"cp{page}" for page in range(1250, 1259))),
)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ScenedetError(f"cannot read {path}: {error.strerror}") from error


def read_text(path: Path) -> str:
    """The text of a file in any Unicode form or Windows code page."""
    import chardet

    content = read_bytes(path)
    guess = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    if guess["encoding"] is None:
        raise ScenedetError(f"{path} is not a text file")
    return content.decode(guess["encoding"], "replace")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block finishes."""
    scratch = path.with_name(f".{uuid.uuid4().hex}.partial{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise ScenedetError(f"cannot write {path}: {error.strerror or error}") from error


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
