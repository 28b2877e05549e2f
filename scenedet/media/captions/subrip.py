"""SubRip, WebVTT and YouTube's SBV: a line with two times, and the text under it.

pysubs2 reads these too, but takes a damaged line of times for speech and hour 100 for hour 0.
"""

import re

from scenedet.media.captions.caption import Caption, CaptionError, without_markup

_TIME = r"-?\d{1,12}(?::\d{1,2}){0,2}(?:[.,:;]\d{1,9})?"
_ARROW = r"(?:-{1,3}|[\u2013\u2014]) ?>"
_TIMES = re.compile(rf"\s*({_TIME})\s*{_ARROW}\s*({_TIME})(?:\s+[^\s:]+:\S+)*\s*")
_SBV_TIMES = re.compile(r"(\d+:\d\d:\d\d\.\d+),(\d+:\d\d:\d\d\.\d+)\s*")
_MEANT_AS_TIMES = re.compile(r"\S*\d:\d.*-->|\S*\s*-->\s*\S*\d:\d|\d+:\d+:\d+[,.]\d+\W+\d+:\d")
_FRAMES = re.compile(r"(\d+:\d+:\d+)[:;](\d\d?)")


def recognises(lines: list[str]) -> bool:
    return _is_webvtt(lines) or any(map(_times, lines[:200]))


def captions(lines: list[str]) -> list[Caption]:
    found, cut_off = {}, None
    for row, line in enumerate(lines):
        if times := _times(line):
            found[row] = times
        elif _MEANT_AS_TIMES.match(shown := line.strip()[:60]):
            if any(map(str.strip, lines[row + 1 :])):
                raise CaptionError(f"'{shown}' is not a start and an end time", row + 1)
            cut_off = row
    if not found:
        return []
    rows, rate = list(found), _frame_rate([time for pair in found.values() for time in pair])
    webvtt = _is_webvtt(lines)
    numbered = "".join(_filled(lines[: rows[0]])[-1:]).strip().isdecimal()
    result: list[Caption] = []
    lit = seen = -1  # where the underlined word starts: in this cue, and furthest in this line
    for row, stop in zip(rows, [*rows[1:], cut_off], strict=True):
        body = lines[row + 1 : stop]
        if webvtt:  # Notes and the next cue's name follow an empty line.
            body = body[: [*body, ""].index("")]
        elif numbered and stop and (body := _filled(body)):
            body = body[:-1] if body[-1].strip().isdecimal() else body
        start, end = (_seconds(time, rate) for time in found[row])
        caption = Caption(start, end, without_markup(marked := "\n".join(body)), row + 1)
        lit, lit_before = marked.find("<u>"), lit
        is_same = result and result[-1].text.strip() == caption.text.strip()
        # Whisper shows a line again to underline each of its words, and plain in the gaps.
        if is_same and start - result[-1].end < 0.01 and lit != lit_before and not 0 <= lit < seen:
            result[-1] = result[-1]._replace(end=end)
        else:
            result.append(caption)
            seen = -1
        seen = max(seen, lit)
    return result


def _times(line: str) -> tuple[str, str] | None:
    match = _TIMES.fullmatch(line) or _SBV_TIMES.fullmatch(line)
    # Without a colon or a point, "3 -> 2" is more likely a score than two times.
    return (match[1], match[2]) if match and (not match[1].isdecimal() or "-->" in line) else None


def _is_webvtt(lines: list[str]) -> bool:
    return any(line.lstrip().upper().startswith("WEBVTT") for line in lines[:5])


def _filled(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()]


def _frame_rate(times: list[str]) -> int:
    """SMPTE times do not state their rate. The highest frame number tells it."""
    highest = max((int(match[2]) for match in map(_FRAMES.search, times) if match), default=0)
    return next(rate for rate in (25, 30, 50, 60, 100) if highest < rate)


def _seconds(time: str, frame_rate: int) -> float:
    if time.startswith("-"):
        return -_seconds(time[1:], frame_rate)
    if smpte := _FRAMES.fullmatch(time):
        return _seconds(smpte[1], frame_rate) + int(smpte[2]) / frame_rate
    parts = re.sub("[,;]", ".", time).split(":")
    if len(parts) == 4:
        parts[2:] = [".".join(parts[2:])]
    return round(sum(float(part) * 60**place for place, part in enumerate(reversed(parts))), 6)
