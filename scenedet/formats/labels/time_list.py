"""Read labels from lines without a header: YouTube chapters, Audacity labels, a list of times."""

import re
from itertools import pairwise

from scenedet.formats.labels.rows import REMARK, LabelError, Mark, at_line, numbered_lines
from scenedet.formats.ruler import TIMECODE, Ruler
from scenedet.formats.times import CLOCK, SECONDS, parse_seconds

_BETWEEN = r"(?:[\s,;|\"()\[\]\-\u2013\u2014>]|to\s)"
_AROUND_TITLE = ' \t,;|"-\u2013\u2014:'
_BULLET = re.compile(r"^(?:[\s\"(\[*\u2022,;|]|-\s|#(?=\d))+")
_CLOCK = rf"(?<![\d:])(?:{TIMECODE}|{CLOCK}(?:,\d{{3}}(?![\d:.]))?)(?![\w]|[:.]\d)"
_LIKELY_SECONDS = 4  # the least mean length at which untitled times are taken for seconds
_Lines = list[tuple[int, str]]


def read_marks(text: str, ruler: Ruler | None) -> list[Mark]:
    lines = [(number, _BULLET.sub("", line).strip()) for number, line in numbered_lines(text)]
    lines = [(number, line) for number, line in lines if line and not REMARK.match(line)]
    headings = " ".join(line for _, line in lines if not line[0].isdigit())
    lines = _without_numbering(lines)
    clocks = [line for _, line in lines if re.match(_CLOCK, line)]
    plain = [line for _, line in lines if re.match(rf"{SECONDS}(?![\d:]|[-/.]\d+[-/.]\d)", line)]
    if clocks and len(clocks) >= len(plain):
        return _timed(lines, _CLOCK, ruler)
    if sum(bool(re.search(_CLOCK, line)) for _, line in lines) > len(plain):
        return _timed([(number, _time_first(line)) for number, line in lines], _CLOCK, ruler)
    if not plain:
        return []
    first = next(index for index, (_, line) in enumerate(lines) if line == plain[0])
    if re.search(r"frame|millisec|\b(ms|mins?|minutes|hours)\b", headings, re.IGNORECASE):
        problem = "these may not be seconds: head the column Start Frame, Start ms or Start"
        raise LabelError(f"line {lines[first][0]}", problem)
    return _in_seconds(lines[first:], ruler)


def _in_seconds(lines: _Lines, ruler: Ruler | None) -> list[Mark]:
    cells = re.findall(r"[^\s,;\]]+", lines[0][1])
    if len(lines) == 1 and len(cells) > 2 and all(re.fullmatch(SECONDS, cell) for cell in cells):
        lines = [(lines[0][0], cell) for cell in cells]
    comma = "" if _commas_separate(lines) else r"(?:,\d+)?+"
    number = rf"{SECONDS}{comma}(?: ?s\b)?(?!\w|[:.]\d)"
    for line_number, line in lines:
        if not re.match(number, line):
            raise LabelError(f"line {line_number}", f"'{line[:40]}' does not start with a time")
    marks = _timed(lines, number, ruler)
    _check_not_minutes(lines, marks, ruler)
    if marks[0].end is None:  # Nothing else would show that a number here is no time.
        if marks[0].start and marks[0].title and marks[1:] and not any(m.title for m in marks[1:]):
            raise LabelError(marks[0].where, "a time, or a heading? Put # before a heading")
        for before, after in pairwise(marks):
            if after.start < before.start:
                raise LabelError(after.where, f"it starts before {before.where}")
    return marks


def _check_not_minutes(lines: _Lines, marks: list[Mark], ruler: Ruler | None) -> None:
    """`1.20 Forest` is a minute and twenty to some. It is refused where that reading fits too."""
    if not all(re.match(r"(?:\d+[.,][0-5]\d|0)(?![\d.,:]| ?s\b)", line) for _, line in lines):
        return
    whole, part = divmod(last := marks[-1].start, 1)
    fits = ruler is None or 60 * whole + 100 * part <= ruler.seconds[-1]
    is_crowded = last < _LIKELY_SECONDS * (len(marks) - 1) or any(mark.title for mark in marks)
    if last and fits and is_crowded:
        as_clock = f"{whole:.0f}:{100 * part:02.0f}"
        problem = f"{last:.2f} may be seconds or minutes: write {last:.2f}s or {as_clock}"
        raise LabelError(marks[-1].where, problem)


def _timed(lines: _Lines, time: str, ruler: Ruler | None) -> list[Mark]:
    """Prose may stand around the lines that start with a time."""
    start_only = re.compile(rf"({time})()[)\]]?(.*)")
    start_end = re.compile(rf"({time}){_BETWEEN}+({time})[)\]]?(.*)")
    timed = [(number, line) for number, line in lines if start_only.match(line)]
    for number, line in lines:
        is_among = timed and timed[0][0] < number < timed[-1][0]
        if not start_only.match(line) and re.match(r"-?\d" if is_among else r"-?\d+:\w", line):
            raise LabelError(f"line {number}", f"'{line[:40]}' does not start with a time")
    # Only the last may lack its end. Otherwise the second number opens a title.
    has_ends = all(start_end.match(line) for _, line in timed[:-1] or timed)
    marks = []
    for number, line in timed:
        with at_line(number) as where:
            match = (has_ends and start_end.match(line)) or start_only.match(line)
            assert match
            start, end, title = match.groups()
            marks.append(
                Mark(
                    where=where,
                    start=parse_seconds(start, ruler),
                    end=parse_seconds(end, ruler) if end else None,
                    title=title.lstrip(_AROUND_TITLE).rstrip(' \t,;"') or None,
                )
            )
    return marks


def _without_numbering(lines: _Lines) -> _Lines:
    """Drop a first column that counts 1, 2, 3."""
    pattern = re.compile(rf"(\d{{1,6}})(?:\.(?=\s)|{_BETWEEN})++(?=.*\d)")
    numbers = [int(match[1]) for _, line in lines if (match := pattern.match(line))]
    if len(numbers) < 2 or numbers[0] > 1 or any(b != a + 1 for a, b in pairwise(numbers)):
        return lines
    return [(n, line[m.end() :] if (m := pattern.match(line)) else line) for n, line in lines]


def _time_first(line: str) -> str:
    match = re.search(rf"[(\[]?({_CLOCK}(?:{_BETWEEN}+{_CLOCK})?)[)\]]?", line)
    if not match:
        return line
    return f"{match[1]} {line[: match.start()].strip(_AROUND_TITLE)}{line[match.end() :]}"


def _commas_separate(lines: _Lines) -> bool:
    """`12,50` is either a start and an end, or twelve and a half."""
    if any(re.match(r"\d*\.\d|\d+,(?!\d+(?:[\s;|\"]|$))", line) for _, line in lines):
        return True
    pairs = [re.fullmatch(r"(\d+),(\d+)", line) for _, line in lines]
    edges = [int(number) for pair in pairs if pair for number in pair.groups()]
    if not all(pairs) or edges != sorted(edges):
        return False
    if len(pairs) > 1 and all(b - a <= 1 for a, b in zip(edges[1::2], edges[2::2], strict=False)):
        return True
    problem = f"'{lines[0][1]}' may be one time or two: put the header start, or start,end, above"
    raise LabelError(f"line {lines[0][0]}", problem)
