"""TTML and its forerunner DFXP. ttconv reads their many ways to state a time."""

import logging
import re
from collections.abc import Iterator
from itertools import groupby
from math import inf
from threading import Lock
from typing import Any
from xml.etree import ElementTree

from scenedet.media.captions.caption import Caption, CaptionError

_NAMESPACE = re.compile(r"http://www\.w3\.org/(?:ns/ttml|2006/\d\d/ttaf1)")
_NEVER_SECONDS = 10**10
_turn = Lock()


def recognises(lines: list[str]) -> bool:
    return bool(_NAMESPACE.search("\n".join(lines[:50])))


def captions(lines: list[str]) -> list[Caption]:
    try:
        root = ElementTree.fromstring(
            _NAMESPACE.sub("http://www.w3.org/ns/ttml", "\n".join(lines).lstrip())
        )
        body = _body(root, lines)
    except ElementTree.ParseError as error:
        raise CaptionError(f"it is damaged TTML: {error}", error.position[0]) from error
    except (ArithmeticError, RecursionError, TypeError) as error:
        raise CaptionError(f"it is damaged TTML: {error}") from error
    numbers = [n for n, line in enumerate(lines, 1) for _ in re.finditer(r"<(\w+:)?p[\s>]", line)]
    paragraphs = [*_paragraphs(body, 0.0, inf)] if body else []
    found = []
    for index, pieces in enumerate(paragraphs):
        line = numbers[index] if len(numbers) == len(paragraphs) else None
        for (start, end), same in groupby(pieces, lambda piece: piece[:2]):
            if (text := "".join(piece.text for piece in same)).strip() and start < end:
                caption = Caption(start, end, text, line)
                found.append(caption.while_spoken() if end >= _NEVER_SECONDS else caption)
    return found


def _body(root: ElementTree.Element, lines: list[str]) -> Any:
    """ttconv only logs a time that it cannot read, and would show that text from the start."""
    from ttconv.imsc.reader import to_model

    class Refusing(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if bad := re.match(r"Bad (\w+) attribute value: (.*)", record.getMessage()):
                rows = (n for n, line in enumerate(lines, 1) if bad[2] in line)
                raise CaptionError(f"its {bad[1]} '{bad[2]}' is no TTML time", next(rows, None))

    # ttconv ends an element that has only a begin too early, and drops what it holds.
    if not any(element.get("timeContainer") == "seq" for element in root.iter()):
        for element in root.iterfind(".//*[@begin]"):
            if not {"end", "dur"} & {*element.keys()}:
                element.set("end", f"{_NEVER_SECONDS}s")
    log = logging.getLogger("ttconv")
    with _turn:
        log.addHandler(handler := Refusing())
        log.propagate = False
        try:
            document = to_model(ElementTree.ElementTree(root))
        finally:
            log.removeHandler(handler)
            log.propagate = True
    if document is None:
        raise CaptionError("it is damaged TTML: its root is no <tt>")
    return document.get_body()


def _paragraphs(element: Any, start: float, end: float) -> Iterator[list[Caption]]:
    from ttconv.model import P

    if isinstance(element, P):
        yield [*_pieces(element, start, end)]
    else:
        for child in element:
            yield from _paragraphs(child, *_span(element, start, end))


def _pieces(element: Any, start: float, end: float) -> Iterator[Caption]:
    from ttconv.model import Br, Text

    if isinstance(element, Text):
        yield Caption(start, end, re.sub(r"\s+", " ", element.get_text()))
    elif isinstance(element, Br):
        yield Caption(start, end, "\n")
    else:
        for child in element:
            yield from _pieces(child, *_span(element, start, end))


def _span(element: Any, start: float, end: float) -> tuple[float, float]:
    """An element's times count from the start of its parent, and end with it at the latest."""
    own_end = inf if element.get_end() is None else start + element.get_end()
    return start + (element.get_begin() or 0), min(end, own_end)
