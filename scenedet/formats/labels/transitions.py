"""Read a list of shot transitions: `first_frame`, `last_frame` and `kind`, a row for each."""

from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import read_text
from scenedet.formats.labels.columns import Row, table_rows
from scenedet.formats.labels.rows import LabelError, at_line
from scenedet.formats.times import parse_frame
from scenedet.timeline import Transition

_KINDS = {"cut", "gradual", "dissolve", "fade", "wipe", "unsure"}
_FIRST, _LAST, _KIND = ("start", "frame"), ("end", "frame"), ("kind", "")


def read_transitions(path: Path) -> list[Transition] | None:
    """None for any other table, such as one whose rows are the shots themselves."""
    try:
        rows = table_rows(read_text(path).lstrip("\ufeff"))
        if not any(row.get(_KIND, "").lower() in _KINDS and _FIRST in row for _, row in rows):
            return None
        found = []
        for line, row in rows:
            with at_line(line):
                found.append(_transition(row))
    except LabelError as error:
        raise ScenedetError(f"{path}, {error}") from error
    return sorted(found, key=lambda transition: transition.start_frame)


def _transition(row: Row) -> Transition:
    if _FIRST not in row:
        raise ValueError("it has no first frame")
    first, last = parse_frame(row[_FIRST]), parse_frame(row.get(_LAST, row[_FIRST]))
    if last < first:
        raise ValueError(f"a transition cannot run from frame {first} to {last}")
    kind = row.get(_KIND, "").lower() or ("cut" if first == last else "gradual")
    return Transition(kind, first, first if kind == "cut" and first == last else last + 1)
