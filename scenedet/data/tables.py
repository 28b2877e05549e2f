"""Label files that are rows of whole numbers, however they were saved."""

import re
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import read_text

_SEPARATORS = re.compile(r"[\s,;|\"'\[\]]+")
_COMMENT = re.compile(r"#(\s.*)?$")
# 1.000 might be a thousand, so it is no whole number here. NumPy saves 1.000e+00 by default.
_WHOLE = re.compile(r"[+-]?(\d{1,12}(\.0{1,2})?|\d(\.\d+)?e\+?(0?\d))", re.IGNORECASE)
_DATA = re.compile(
    r"[+-]?([\d.:]+(e[+-]?\d+)?|nan|inf(inity)?|#?n/?a|null|#\S+[!?])", re.IGNORECASE
)


def read_rows(path: Path, columns: int = 1) -> list[tuple[int, list[int]]]:
    """Each row with its line number.

    Blank lines, comments, headings above the first row and remarks after a row are passed over.
    """
    rows: list[tuple[int, list[int]]] = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        cells = [cell for cell in _SEPARATORS.split(_COMMENT.sub("", line)) if cell]
        is_data = [bool(_DATA.fullmatch(cell)) for cell in cells]
        if not cells or not (rows or is_data[0] or is_data[-2:] == [True, True]):
            continue
        if columns > 1 and len(cells) > columns and cells[columns][0].isalpha():
            del cells[columns:]
        for cell in cells:
            if not (_WHOLE.fullmatch(cell) and float(cell).is_integer()):
                raise ScenedetError(f"{path}, line {number}: '{cell}' is not a whole number")
        if len(cells) < columns:
            raise ScenedetError(f"{path}, line {number}: expected {columns} numbers")
        rows.append((number, [int(float(cell)) for cell in cells]))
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
