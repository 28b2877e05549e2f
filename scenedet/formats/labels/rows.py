"""What every reader of label files gives: the segments as they were written, with their lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

# Neither `#1` nor a spreadsheet's `#N/A` opens a remark.
REMARK = re.compile(r"\s*(```|#(?!\d|[A-Z]+[/!?]))")


@dataclass(frozen=True, kw_only=True)
class Mark:
    """`where` is as in `line 7`. Without an `end`, it lasts until the next one starts."""

    where: str
    start: float
    end: float | None = None
    start_frame: int | None = None
    end_frame: int | None = None
    title: str | None = None
    kind: str | None = None
    text: str | None = None


class LabelError(Exception):
    """A fault at a place in a file. Whoever opened the file adds its name."""

    def __init__(self, where: str, problem: str) -> None:
        super().__init__(f"{where}: {problem}")


@contextmanager
def at_line(number: int) -> Iterator[str]:
    where = f"line {number}"
    try:
        yield where
    except ValueError as error:
        raise LabelError(where, str(error)) from error


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """Numbered as an editor does, which `splitlines` would not for a form feed in a title."""
    return list(enumerate(re.split(r"\r\n|\r|\n", text), 1))


def one_line(text: str) -> str:
    """Without the line breaks and control characters that would end a title early."""
    return " ".join(re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())
