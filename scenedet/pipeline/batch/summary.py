"""The table that says what became of each file of a batch."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from scenedet.formats.spreadsheet import csv_text
from scenedet.formats.times import clock_time
from scenedet.timeline import Segmentation

Facts = dict[str, object]
_COLUMNS = ("status", "segments", "duration", "unreadable", "doubtful", "message")


def facts(result: Segmentation) -> Facts:
    return {
        "segments": len(result.segments),
        "duration": round(result.duration, 3),
        "unreadable": " ".join(
            f"{clock_time(span.start)}-{clock_time(span.end)}" for span in result.unreadable
        ),
        "doubtful": " ".join(map(clock_time, result.doubtful)),
    }


class Summary:
    def __init__(self, files: Iterable[Path]) -> None:
        self.rows: dict[Path, Facts] = {path: {"status": "not done"} for path in files}

    @property
    def statuses(self) -> Counter[object]:
        return Counter(row["status"] for row in self.rows.values())

    @property
    def has_failures(self) -> bool:
        return bool(self.statuses["failed"])

    def tally(self) -> str:
        return ", ".join(f"{count} {status}" for status, count in self.statuses.items())

    def csv(self) -> str:
        rows = ((str(path), *map(row.get, _COLUMNS)) for path, row in self.rows.items())
        return csv_text([("file", *_COLUMNS), *rows])
