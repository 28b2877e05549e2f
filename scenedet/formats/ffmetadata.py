"""Chapters in the formats of FFmpeg, and of mkvmerge and OGM."""

import re
from fractions import Fraction

from scenedet.formats.labels.rows import Mark, at_line, numbered_lines, one_line
from scenedet.formats.times import parse_seconds
from scenedet.timeline import Segmentation

_HEADER = ";FFMETADATA1"
_OGM_LINE = re.compile(r"\s*CHAPTER(?P<id>\d+)(?P<name>NAME)?\s*=(?P<value>.*)", re.IGNORECASE)


def dumps(result: Segmentation) -> str:
    chapters = (
        f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={round(segment.start * 1000)}\n"
        f"END={round(segment.end * 1000)}\ntitle={_escaped(title)}\n"
        for segment, title in zip(result.segments, result.titles, strict=True)
    )
    return "\n".join([f"{_HEADER}\n", *chapters])


def _escaped(title: str) -> str:
    escaped = re.sub(r"[=;#\\]", r"\\\g<0>", one_line(title))
    # FFmpeg joins the next line to one that ends in a backslash, even an escaped one.
    return f"{escaped} " if escaped.endswith("\\") else escaped


def read_marks(text: str) -> list[Mark]:
    sections: list[tuple[int, str, dict[str, str]]] = [(0, "", {})]
    pending = ""
    for number, line in numbered_lines(text):
        line, pending = pending + line, ""
        if (len(line) - len(line.rstrip("\\"))) % 2:
            pending = f"{line[:-1]} "
        elif line.strip().startswith("["):
            sections.append((number, line.strip().upper(), {}))
        elif "=" in line:
            key, _, value = line.partition("=")
            sections[-1][2][key.strip().lower()] = re.sub(r"\\(.)", r"\1", value).strip()
    return [_chapter(number, tags) for number, name, tags in sections if name == "[CHAPTER]"]


def _chapter(number: int, tags: dict[str, str]) -> Mark:
    with at_line(number) as where:
        tick = tags.get("timebase", "1/1000000000")
        times = [tags.get("start", ""), *([tags["end"]] if "end" in tags else [])]
        if not re.fullmatch(r"\d{1,12}/[1-9]\d{0,11}( \d{1,20})+", " ".join([tick, *times])):
            raise ValueError("a chapter needs a TIMEBASE such as 1/1000, and a whole START and END")
        start, end, *_ = [*(float(int(time) * Fraction(tick)) for time in times), None]
        return Mark(where=where, start=start or 0.0, end=end, title=tags.get("title") or None)


def read_ogm_marks(text: str) -> list[Mark]:
    rows = [(n, match) for n, line in numbered_lines(text) if (match := _OGM_LINE.match(line))]
    titles = {row["id"]: row["value"].strip() or None for _, row in rows if row["name"]}
    marks = []
    for number, row in rows:
        if not row["name"]:
            with at_line(number) as where:
                start = parse_seconds(row["value"], None)
            marks.append(Mark(where=where, start=start, title=titles.get(row["id"])))
    return marks
