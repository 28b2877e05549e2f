"""The text files of UCLA's Red Hen archive: `START|END|TAG|TEXT`, stamped with the time of day."""

import re
from collections import Counter
from datetime import datetime

from scenedet.media.captions.caption import Caption, CaptionError

_TOP = re.compile(r"\s*TOP\|", re.IGNORECASE)
_ROW = re.compile(r"\s*\d{8}")
_STAMP = re.compile(r"(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(?:[.,](\d+))?")
# Caption channels, teletext pages and transcripts. Other tags, such as SEG_00, are annotations.
_SPEECH = re.compile(r"CC[O\d]|\d{3}|TR\d|ASR_\d\d")


def recognises(lines: list[str]) -> bool:
    return any(map(_TOP.match, lines[:20]))


def captions(lines: list[str]) -> list[Caption]:
    """The channel that says the most, timed from the start of the recording."""
    top = next(number for number, line in enumerate(lines, 1) if _TOP.match(line))
    origin = _moment(lines[top - 1].split("|")[1], top)
    rows = []
    for number, line in enumerate(lines, 1):
        fields = line.split("|", 3)
        if len(fields) == 4 and _SPEECH.fullmatch(tag := fields[2].strip().upper()):
            start, end = ((_moment(stamp, number) - origin).total_seconds() for stamp in fields[:2])
            rows.append(
                (
                    tag,
                    Caption(start, end, fields[3], number, is_live=tag[:2] == "CC").while_spoken(),
                )
            )
        elif len(fields) < 3 and _ROW.match(line) and any(map(str.strip, lines[number:])):
            raise CaptionError("a row is START|END|TAG|TEXT", number)
    counts = Counter(tag for tag, _ in rows)
    main = max(counts, key=counts.__getitem__, default=None)
    return [caption for tag, caption in rows if tag == main]


def _moment(stamp: str, line: int) -> datetime:
    match = _STAMP.fullmatch(stamp.strip())
    try:
        *date, fraction = match.groups("") if match else ()
        return datetime(*map(int, date), int(fraction.ljust(6, "0")[:6]))  # type: ignore[arg-type, call-arg]
    except ValueError:
        raise CaptionError(f"'{stamp[:30]}' is not a time as YYYYMMDDhhmmss", line) from None
