"""The JSON of Whisper and its ports, of Transformers' pipeline, and of YouTube (json3)."""

import json
import re
from collections.abc import Callable
from typing import Any

from scenedet import bounds
from scenedet.media.captions.caption import Caption, CaptionError

_OUR_RESULT = re.compile(r'"format"\s*:\s*\d')


def _whisper(row: Any) -> Caption:
    return Caption(float(row["start"]), float(row["end"]), str(row["text"] or ""))


def _whisper_cpp(row: Any) -> Caption:
    return Caption(
        row["offsets"]["from"] / 1000, row["offsets"]["to"] / 1000, str(row["text"] or "")
    )


def _transformers(row: Any) -> Caption:
    """The last chunk has no end where the sound stops inside it."""
    start, end = row["timestamp"]
    caption = Caption(float(start), float("inf" if end is None else end), str(row["text"] or ""))
    return caption.while_spoken() if end is None else caption


def _youtube(row: Any) -> Caption:
    start, parts = row["tStartMs"] / 1000, row.get("segs", ())
    text = "".join(part["utf8"] for part in parts)
    return Caption(start, start + row.get("dDurationMs", 0) / 1000, text)


# The key of each form's list, and the key that only a transcript has in its rows.
_FORMS: dict[tuple[str, str], Callable[[Any], Caption]] = {
    ("segments", "text"): _whisper,
    ("transcription", "offsets"): _whisper_cpp,
    ("chunks", "timestamp"): _transformers,
    ("events", "tStartMs"): _youtube,
}


def holds_speech(text: str) -> bool:
    """Whether JSON, even if it is damaged, is meant as a transcript."""
    has_form = any(all(f'"{key}"' in text for key in keys) for keys in _FORMS)
    return has_form and not _OUR_RESULT.search(text)


def recognises(lines: list[str]) -> bool:
    return next((line.lstrip()[0] for line in lines if line.strip()), "") == "{"


def captions(lines: list[str]) -> list[Caption]:
    if _OUR_RESULT.search(text := "\n".join(lines)):
        raise CaptionError("it is a scenedet result, not a transcript")
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise CaptionError(f"it is not valid JSON: {error.msg}", error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise CaptionError("it is not valid JSON") from error
    for (key, _), read in _FORMS.items():
        if isinstance(rows := content.get(key), list):
            found = [_caption(read, row, number) for number, row in enumerate(rows, 1)]
            return _in_turn(found) if read is _youtube else found
    names = ", ".join(f"'{key}'" for key, _ in _FORMS)
    raise CaptionError(f"a transcript in JSON has a list of one of {names}")


def _caption(read: Callable[[Any], Caption], row: Any, number: int) -> Caption:
    try:
        caption = read(row)
        if abs(caption.start) <= bounds.MOST_SECONDS >= abs(caption.end):
            return caption
    except ValueError, KeyError, TypeError, OverflowError, AttributeError:
        pass
    raise CaptionError(
        f"segment {number} needs a text, and a start and an end in seconds, "
        f"within the limit of {bounds.MOST_HOURS} hours"
    )


def _in_turn(found: list[Caption]) -> list[Caption]:
    """An automatic caption stays on screen under the next one, long after it was said."""
    said = [caption for caption in found if caption.text.strip()]
    starts = [*(caption.start for caption in said[1:]), float("inf")]
    return [c._replace(end=min(c.end, next_)) for c, next_ in zip(said, starts, strict=False)]
