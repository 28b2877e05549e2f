"""ASS and SAMI, which pysubs2 reads."""

import re
import warnings
from itertools import repeat

from scenedet.media.captions.caption import Caption, CaptionError, without_markup

_SIGNS = {"[script info]": "ass", "[events]": "ass", "<sami": "sami"}
_EVENT = re.compile(r"^\s*(?:Dialogue|Comment):|<SYNC\b", re.IGNORECASE)
_SAMI_SYNC = re.compile(r"<SYNC\b.*?(?=<SYNC\b|</BODY|\Z)", re.IGNORECASE | re.DOTALL)
_SAMI_CLASS = re.compile(r"<P\s[^<>]*?Class\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_ERRORS = (ValueError, LookupError, ArithmeticError, NotImplementedError)


def recognises(lines: list[str]) -> bool:
    return _format(lines) is not None


def captions(lines: list[str]) -> list[Caption]:
    import pysubs2

    if (form := _format(lines)) == "sami":
        lines = _in_one_language("\n".join(lines)).split("\n")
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


def _in_one_language(sami: str) -> str:
    """Each language is a class of paragraphs. The first stays, and the lines keep their numbers."""
    classes = [name.lower() for name in _SAMI_CLASS.findall(sami)]

    def kept(sync: re.Match[str]) -> str:
        head, *paragraphs = re.split(r"(?i)(?=<P\b)", sync[0])
        own = [p for p in paragraphs if _is_of(p, classes[0])]
        text = head + "".join(own) if own or not paragraphs else ""
        return text + "\n" * (sync[0].count("\n") - text.count("\n"))

    return _SAMI_SYNC.sub(kept, sami) if len({*classes}) > 1 else sami


def _is_of(paragraph: str, language: str) -> bool:
    named = _SAMI_CLASS.match(paragraph)
    return not named or named[1].lower() == language


def _format(lines: list[str]) -> str | None:
    head = "\n".join(lines[:50]).lower()
    return next((form for sign, form in _SIGNS.items() if sign in head), None)
