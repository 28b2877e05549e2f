"""Label files that are rows of whole numbers, however they were saved."""

import re
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import read_text

_SEPARATORS = re.compile(r"[\s,;|\"'\[\]]+")
_WHOLE = re.compile(r"([+-]?\d{1,12})(\.0{1,2})?")


def read_rows(path: Path, columns: int = 1) -> list[tuple[int, list[int]]]:
    """Each row with its line number. Blank lines, `#` comments and headings are passed over."""
    rows: list[tuple[int, list[int]]] = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        cells = [cell for cell in _SEPARATORS.split(line.partition("#")[0]) if cell]
        if not cells or (not rows and not re.fullmatch(r"[+-]?[\d.:]+", cells[0])):
            continue
        matches = [_WHOLE.fullmatch(cell) for cell in cells]
        if None in matches:
            bad = cells[matches.index(None)]
            raise ScenedetError(f"{path}, line {number}: '{bad}' is not a whole number")
        if len(cells) < columns:
            raise ScenedetError(f"{path}, line {number}: expected {columns} numbers")
        rows.append((number, [int(match[1]) for match in matches if match]))
    if not rows:
        raise ScenedetError(f"{path} has no rows of numbers")
    return rows


def read_spans(path: Path, columns: int = 2) -> list[tuple[int, int]]:
    """Rows of a first and a last frame, as spans with exclusive ends.

    A row that ends before it starts is taken as written backwards, if it then fits in.
    """
    spans: list[tuple[int, int]] = []
    for number, row in read_rows(path, 2):
        if len(row) > columns:
            raise ScenedetError(
                f"{path}, line {number}: expected {columns} numbers, not {len(row)}"
            )
        first, last = sorted(row[:2])
        if first < 0 or (spans and (first < spans[-1][0] or last < spans[-1][1])):
            raise ScenedetError(f"{path}, line {number}: frames {first} to {last} are out of order")
        spans.append((first, last + 1))
    return spans
