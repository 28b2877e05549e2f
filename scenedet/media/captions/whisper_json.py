"""The JSON that Whisper and its ports write."""

import json

from scenedet.media.captions.caption import Caption, CaptionError


def recognises(lines: list[str]) -> bool:
    return next((line.lstrip()[0] for line in lines if line.strip()), "") == "{"


def captions(lines: list[str]) -> list[Caption]:
    try:
        content = json.loads("\n".join(lines))
        if "format" in content and "task" in content:
            raise CaptionError("it is a scenedet result, not a transcript")
        return [
            Caption(float(s["start"]), float(s["end"]), str(s["text"])) for s in content["segments"]
        ]
    except json.JSONDecodeError as error:
        raise CaptionError(f"it is not valid JSON: {error.msg}", error.lineno) from error
    except CaptionError:
        raise
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
        raise CaptionError(
            "Whisper's JSON has 'segments', each with start, end and text"
        ) from error
