"""Label files that are rows of whole numbers, however they were saved."""

import re
from pathlib import Path

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.files import read_text

_OVERRUN = 1.02
_SEPARATORS = re.compile(r"[\s,;|\"'\[\]]+")
_COMMENT = re.compile(r"#(\s.*)?$")
# 1.000 might be a thousand, so it is no whole number here. NumPy saves 1.000e+00 by default.
_WHOLE = re.compile(r"[+-]?(\d{1,12}(\.0{1,2})?|\d(\.\d+)?e\+?(0?\d))", re.IGNORECASE)
_DATA = re.compile(
    r"[+-]?([\d.:]+(e[+-]?\d+)?|nan|inf(inity)?|#?n/?a|null|#\S+[!?])", re.IGNORECASE
)


class Spans(list[tuple[int, int]]):
    """Frames from a first one up to an exclusive end, which know where they were read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: list[int] = []

    def place(self, row: int) -> str:
        return f"{self.path}, line {self.lines[row]}"

    def check_within(self, frames: int, name: str) -> None:
        """Labels made on another copy of a film may run a little past its end."""
        for row, (_, end) in enumerate(self):
            if end > frames * _OVERRUN + 25:
                raise ScenedetError(f"{self.place(row)}: {name} has {frames} frames, not {end}")


def files_by_stem(folder: Path, suffix: str) -> dict[str, Path]:
    """Those with the suffix, in any letter case."""
    return {path.stem: path for path in sorted(folder.glob("*")) if path.suffix.lower() == suffix}


def file_named(folder: Path, name: str) -> Path:
    """In any letter case, as on the computers where data sets are put together."""
    if (folder / name).exists():
        return folder / name
    alike = (path for path in sorted(folder.glob("*")) if path.name.lower() == name.lower())
    return next(alike, folder / name)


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


def read_spans(path: Path, columns: int = 2) -> Spans:
    """Rows of a first and a last frame, as spans with exclusive ends.

    A row that ends before it starts is taken as written backwards, if it then fits in.
    """
    spans = Spans(path)
    for number, row in read_rows(path, 2):
        if len(row) > columns:
            raise ScenedetError(
                f"{path}, line {number}: expected {columns} numbers, not {len(row)}"
            )
        first, last = sorted(row[:2])
        if first < 0 or (spans and (first < spans[-1][0] or last < spans[-1][1])):
            raise ScenedetError(f"{path}, line {number}: frames {first} to {last} are out of order")
        bounds.check_frames(last, f"{path}, line {number},")
        spans.append((first, last + 1))
        spans.lines.append(number)
    bounds.check_shots(len(spans), path)
    return spans
