"""ASS, SAMI and TTML, which pysubs2 reads."""

from xml.etree.ElementTree import ParseError

from scenedet.media.captions.caption import Caption, CaptionError, without_markup

_SIGNS = {"[script info]": "ass", "[events]": "ass", "<sami": "sami", "w3.org/ns/ttml": "ttml"}


def recognises(lines: list[str]) -> bool:
    return _format(lines) is not None


def captions(lines: list[str]) -> list[Caption]:
    import pysubs2

    form = _format(lines)
    try:
        events = pysubs2.SSAFile.from_string("\n".join(lines), form)
    except (
        pysubs2.Pysubs2Error,
        ParseError,
        ValueError,
        LookupError,
        NotImplementedError,
    ) as error:
        raise CaptionError(f"it is damaged {str(form).upper()}: {error}") from error
    return [
        Caption(event.start / 1000, event.end / 1000, without_markup(event.plaintext))
        for event in events
        if event.is_text
    ]


def _format(lines: list[str]) -> str | None:
    head = "\n".join(lines[:50]).lower()
    return next((form for sign, form in _SIGNS.items() if sign in head), None)
