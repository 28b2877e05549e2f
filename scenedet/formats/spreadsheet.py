"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from scenedet.formats.labels.rows import one_line

# Where semicolons separate cells, a spreadsheet also starts a cell inside our quotes.
_FORMULA = r"(?=['\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])"


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(
        [_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    text = stream.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # or Excel assumes a code page


def unguarded(cell: str) -> str:
    return re.sub(f"(^|;)'{_FORMULA}", r"\1", cell)


def _guarded(cell: str) -> str:
    return re.sub(f"(^|;){_FORMULA}", r"\1'", one_line(cell))
