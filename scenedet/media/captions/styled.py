"""ASS, SAMI and TTML, which pysubs2 reads."""

import re
import warnings
from itertools import repeat
from xml.etree.ElementTree import ParseError

from scenedet.media.captions.caption import Caption, CaptionError, without_markup

_SIGNS = {"[script info]": "ass", "[events]": "ass", "<sami": "sami", "w3.org/ns/ttml": "ttml"}
_EVENT = re.compile(r"^\s*(?:Dialogue|Comment):|<(?:\w+:)?p\s[^<>]*begin=|<SYNC\b", re.IGNORECASE)
_ERRORS = (ParseError, ValueError, LookupError, ArithmeticError, NotImplementedError)


def recognises(lines: list[str]) -> bool:
    return _format(lines) is not None


def captions(lines: list[str]) -> list[Caption]:
    import pysubs2

    form = _format(lines)
    try:
        with warnings.catch_warnings(action="ignore"):  # about margins and colours
            events = pysubs2.SSAFile.from_string("\n".join(lines), form)
    except (pysubs2.Pysubs2Error, *_ERRORS) as error:
        quoted = re.findall("'(.+)'", str(error))
        rows = (n for n, line in enumerate(lines, 1) if any(value in line for value in quoted))
        raise CaptionError(
            f"it is damaged {str(form).upper()}: {error}", next(rows, None)
        ) from error
    numbers = [number for number, line in enumerate(lines, 1) for _ in _EVENT.finditer(line)]
    return [
        Caption(event.start / 1000, event.end / 1000, without_markup(event.plaintext), line)
        for event, line in zip(
            events, numbers if len(numbers) == len(events) else repeat(None), strict=False
        )
        if event.is_text
    ]


def _format(lines: list[str]) -> str | None:
    head = "\n".join(lines[:50]).lower()
    return next((form for sign, form in _SIGNS.items() if sign in head), None)
