"""Scenarist files: rows of a timecode and the CEA-608 bytes that are sent from then on."""

import re

from scenedet.media.captions import line21
from scenedet.media.captions.caption import Caption, CaptionError

_TIMECODE = re.compile(r"\s*(\d\d?)[:;]([0-5]\d)[:;]([0-5]\d)([:;.,])(\d\d)(?!\d)")
_PAIR = re.compile("[0-9a-fA-F]{4}")
_FRAME_SECONDS = 1001 / 30000
_MINUTE, _HOUR = 60 * 30, 3600 * 30  # in timecode labels, of which drop-frame skips some
_EARLIEST, _LATEST = -2 * _MINUTE, 30 * _MINUTE  # where the first row may lie, from the start


def recognises(lines: list[str]) -> bool:
    return any(line.lstrip().lower().startswith("scenarist_scc") for line in lines[:20])


def captions(lines: list[str], start_timecode: str | None = None) -> list[Caption]:
    """Timed from the video's `start_timecode` if that fits the rows, or else from the full hour."""
    rows: list[tuple[int, list[str]]] = []
    drops = False
    last = max(number for number, line in enumerate(lines, 1) if line.strip())
    for number, line in enumerate(lines, 1):
        timecode = _TIMECODE.match(line)
        words = line[timecode.end() :].split() if timecode else []
        bad = [word for word in words if not _PAIR.fullmatch(word)]
        if number == last and bad == words[-1:]:  # The file may have been cut off here.
            words = words[:-1]
        elif bad:
            raise CaptionError(f"'{bad[0][:20]}' is not two bytes in hexadecimal", number)
        elif not timecode and re.match(r"\s*\d", line):
            raise CaptionError(f"'{line.split()[0][:20]}' is not a timecode", number)
        if timecode:
            label, drops = _label(timecode), drops or timecode[4] != ":"
            past_midnight = bool(rows) and label < rows[-1][0] - 12 * _HOUR
            rows.append((label + 24 * _HOUR * past_midnight, words))
    if not rows:
        return []
    rows.sort(key=lambda row: row[0])
    # A row that only clears the screen often stands at 00:00:00:00, whatever the first hour is.
    first = next((label for label, words in rows if len(set(words)) > 2), rows[0][0])
    origin = _frame(_origin(first, start_timecode), drops)
    pairs, frame = [], 0
    for label, words in rows:
        frame = max(frame, _frame(label, drops))  # A frame carries one pair, so rows queue.
        for word in words:
            pairs.append(line21.Pair((frame - origin) * _FRAME_SECONDS, 0, *bytes.fromhex(word)))
            frame += 1
    if sum(pair.first.bit_count() % 2 for pair in pairs) < 0.8 * len(pairs):
        raise CaptionError("its bytes lack the parity bits of CEA-608")
    return line21.decode(pairs)


def _label(timecode: re.Match[str]) -> int:
    hours, minutes, seconds, frames = map(int, timecode.group(1, 2, 3, 5))
    return hours * _HOUR + minutes * _MINUTE + seconds * 30 + frames


def _origin(first: int, start_timecode: str | None) -> int:
    stated = _TIMECODE.match(start_timecode or "")
    if stated and _EARLIEST <= first - _label(stated) <= _LATEST:
        return _label(stated)
    return (first - _EARLIEST) // _HOUR * _HOUR


def _frame(label: int, drops: bool) -> int:
    """Drop-frame skips two labels each minute, except each tenth."""
    minutes = label // _MINUTE
    return label - drops * 2 * (minutes - minutes // 10)
