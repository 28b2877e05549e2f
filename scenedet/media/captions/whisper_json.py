"""The JSON that Whisper and its ports write."""

import json
import re
from contextlib import suppress
from typing import Any

from scenedet import bounds
from scenedet.media.captions.caption import Caption, CaptionError

_OUR_RESULT = re.compile(r'"format"\s*:\s*\d')


def holds_speech(text: str) -> bool:
    """Whether JSON, even if it is damaged, is meant as a transcript."""
    return '"segments"' in text and '"text"' in text and not _OUR_RESULT.search(text)


def recognises(lines: list[str]) -> bool:
    return next((line.lstrip()[0] for line in lines if line.strip()), "") == "{"


def captions(lines: list[str]) -> list[Caption]:
    if _OUR_RESULT.search(text := "\n".join(lines)):
        raise CaptionError("it is a scenedet result, not a transcript")
    try:
        segments = list(json.loads(text)["segments"])
    except json.JSONDecodeError as error:
        raise CaptionError(f"it is not valid JSON: {error.msg}", error.lineno) from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise CaptionError("Whisper's JSON has a list of 'segments'") from error
    return [_caption(segment, number) for number, segment in enumerate(segments, 1)]


def _caption(segment: Any, number: int) -> Caption:
    with suppress(ValueError, KeyError, TypeError, OverflowError):
        start, end = float(segment["start"]), float(segment["end"])
        if abs(start) <= bounds.MOST_SECONDS >= abs(end):
            return Caption(start, end, str(segment["text"] or ""))
    raise CaptionError(
        f"segment {number} needs a text, and a start and an end in seconds, "
        f"within the limit of {bounds.MOST_HOURS} hours"
    )
