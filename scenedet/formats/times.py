"""Times as people write them: seconds, clock time or SMPTE timecode."""

import re

from scenedet.formats.ruler import TIMECODE, Ruler

CLOCK = r"\d{1,4}(?::\d\d?){1,2}(?:\.\d+)?"
SECONDS = r"(?:\d{1,12}(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d\d?)?"
_GROUPING = "[ '\u00a0\u202f\u2019]"


def parse_seconds(text: str, ruler: Ruler | None) -> float:
    """
    >>> [parse_seconds(text, None) for text in ("75,5", "1:15.5", "1,075.5", "75.5 s")]
    [75.5, 75.5, 1075.5, 75.5]
    """
    text = text.strip()
    if re.fullmatch(TIMECODE, text):
        if ruler is None:
            raise ValueError(f"the timecode '{text}' needs the video, for its frame rate")
        return ruler.timecode_seconds(text)
    plain = re.sub(rf"{_GROUPING}(?=\d{{3}})|\s*s(ec(onds?)?)?$", "", text, flags=re.IGNORECASE)
    if grouped := re.fullmatch(r"\d\d?([,.])\d{3}(?!\1)[,.]\d+", plain):  # 1,075.5 or 1.075,5
        plain = plain.replace(grouped[1], "")
    plain = plain.replace(",", ".")
    if re.fullmatch(SECONDS, plain):
        return float(plain)
    if re.fullmatch(CLOCK, plain):
        parts = [float(part) for part in plain.split(":")]
        if max(parts[1:]) < 60:
            return sum(part * 60**place for place, part in enumerate(reversed(parts)))
    raise ValueError(f"'{text}' is not a time, such as 75.5, 1:15.5 or 00:01:15:12")


def parse_frame(text: str) -> int:
    """A frame has no fraction, so three digits after a point or comma are thousands."""
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[,.]|{_GROUPING})\d{{3}})+"
    if not (match := re.fullmatch(rf"({grouped}|\d{{1,12}})(?:[.,]0+)?", text.strip())):
        raise ValueError(f"'{text}' is not a frame number")
    return int(re.sub(r"\D", "", match[1]))


def clock_time(seconds: float, hour_digits: int = 1) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:0{hour_digits}}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
