"""Read labels from a table with a header: ours, PySceneDetect's or a person's own."""

import csv
import io
import re
from collections.abc import Iterator

from scenedet.formats.labels.rows import REMARK, LabelError, Mark, at_line
from scenedet.formats.ruler import Ruler
from scenedet.formats.spreadsheet import unguarded
from scenedet.formats.times import parse_frame, parse_seconds

_OF = "(?:scene|story|shot|segment|chapter|marker|source)?"
_UNIT = "(?:time)?(?:(?:in)?(?P<unit>frames?|s|secs?|seconds?|ms|milliseconds|timecode|tc))?"
_ROLES = {
    "start": re.compile(f"{_OF}(?:start|begin|in|from|first|boundary|boundaries|cut)?{_UNIT}"),
    "end": re.compile(f"{_OF}(?:end|stop|out|to|last){_UNIT}"),
    "title": re.compile(f"{_OF}(?:title|name|label|headline|topic)"),
    "kind": re.compile(f"{_OF}(?:kind|type)"),
}
_EDGE_WORD = re.compile("start|begin|first|boundar|cut")
_DISAGREEMENT_SECONDS = 0.25
_HEADER_WITHIN_ROWS = 50
_Columns = dict[tuple[str, str], int]
Row = dict[tuple[str, str], str]
"""The cells that are filled, by their column's role and unit, such as `("start", "frame")`."""


def read_marks(text: str, ruler: Ruler | None) -> list[Mark] | None:
    """None if no row names a column of start times."""
    if (table := _table(text)) is None:
        return None
    cells, rows = table
    # PySceneDetect counts from 1, and takes a deleted row as a merge with the one above.
    is_scene_list = "scene number" in (cell.strip().casefold() for cell in cells)
    first_frame = int(is_scene_list)
    marks: list[Mark] = []
    for line, values in rows:
        with at_line(line) as where:
            if not marks and ("start", "frame") in values:
                first = parse_frame(values["start", "frame"])
                first_frame = first if first < 2 else first_frame
            start, start_frame = _edge(values, "start", ruler, first_frame)
            if start is None:
                raise ValueError("it has no start")
            is_end_read = not is_scene_list or line == rows[-1][0]
            end, end_frame = _edge(values, "end", ruler, 0) if is_end_read else (None, None)
            marks.append(
                Mark(
                    where=where,
                    start=start,
                    end=end,
                    start_frame=start_frame,
                    end_frame=end_frame,
                    title=unguarded(values.get(("title", ""), "")) or None,
                    kind=unguarded(values.get(("kind", ""), "")).lower() or None,
                )
            )
    return marks


def table_rows(text: str) -> list[tuple[int, Row]]:
    """Each row with its line. There are none if no row names a column of starts."""
    table = _table(text)
    return table[1] if table else []


def _table(text: str) -> tuple[list[str], list[tuple[int, Row]]] | None:
    headers = [header for separator in "\t;|, " if (header := _header(text, separator))]
    if not headers:
        return None
    separator, header_line, cells = max(headers, key=lambda h: (len(_columns(h[2])), len(h[2])))
    columns, rows = _columns(cells), []
    for line, row in _rows(text, separator):
        if line <= header_line or row == cells or REMARK.match(row[0]):
            continue
        if separator == " " and columns.get(("title", "")) == len(cells) - 1:
            row[len(cells) - 1 :] = [" ".join(row[len(cells) - 1 :])]
        if any(row[len(cells) :]):
            problem = f"it has {len(row)} cells, and the header has {len(cells)}"
            raise LabelError(f"line {line}", problem)
        values = {key: row[i].strip() for key, i in columns.items() if i < len(row)}
        rows.append((line, {key: value for key, value in values.items() if value}))
    return cells, rows


def _edge(
    values: Row, role: str, ruler: Ruler | None, first_frame: int
) -> tuple[float | None, int | None]:
    """A start or an end. Where several columns give it, a change to only one must not be lost."""
    cells = {unit: value for (name, unit), value in values.items() if name == role}
    frame = max(parse_frame(cells["frame"]) - first_frame, 0) if "frame" in cells else None
    times = {}
    if frame is not None and ruler:
        times[f"frame {cells['frame']}"] = ruler.seconds_at(frame)
    for unit, scale in (("seconds", 1), ("ms", 1000), ("timecode", 1)):
        if unit in cells:
            times[cells[unit]] = parse_seconds(cells[unit], ruler) / scale
    if not times:
        if frame is not None:
            raise ValueError("frame numbers need the video, for its frame rate")
        return None, None
    (name, seconds), *others = times.items()
    for other_name, other in others:
        # A spreadsheet saves 01:02:03.456 as 02:03.5.
        if abs((other - seconds + 1800) % 3600 - 1800) > _DISAGREEMENT_SECONDS:
            raise ValueError(
                f"its {role} is both {name} and {other_name}: correct or empty one of the cells"
            )
    return seconds, frame


def _header(text: str, separator: str) -> tuple[str, int, list[str]] | None:
    """The row that names the most columns, since a title above it may look like one."""
    found = []
    for count, (line, row) in enumerate(_rows(text, separator, strict=False)):
        columns = _columns(row)
        is_whole = separator != " " or len(columns) == len(row)
        is_data = any(re.fullmatch(r"\s*\d[\d:;.,]*\s*", cell) for cell in row)
        if is_whole and not is_data and any(role == "start" for role, _ in columns):
            found.append((len(columns), line, row))
        if count > _HEADER_WITHIN_ROWS:
            break
    if not found:
        return None
    _, line, row = max(found, key=lambda header: header[0])
    return separator, line, row


def _columns(header: list[str]) -> _Columns:
    found: _Columns = {}
    names = [re.sub(r"[\W_]", "", cell).casefold() for cell in header]
    # Beside `Start`, a column `Seconds` or `Frames` is a length.
    has_edge = any(_EDGE_WORD.search(name) or name in ("in", "from") for name in names)
    for index, name in enumerate(names):
        for role, pattern in _ROLES.items():
            if not (match := pattern.fullmatch(name)) or re.fullmatch(_OF, name):
                continue
            if role == "start" and has_edge and re.fullmatch(_OF + _UNIT, name):
                continue
            unit = match.groupdict().get("unit") or "s"
            unit = {"f": "frame", "s": "seconds", "m": "ms", "t": "timecode"}[unit[0]]
            found.setdefault((role, unit if role in ("start", "end") else ""), index)
    return found


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise LabelError(f"line {line}", f"its quotes do not close ({error})") from error
