"""A result's words as SubRip subtitles."""

import re

from scenedet.errors import ScenedetError
from scenedet.formats.times import clock_time
from scenedet.timeline import Segmentation

# SubRip has no escapes. An invisible word joiner keeps text from passing for markup or a time.
_SYNTAX = re.compile(r"(?<=<)(?=\S)|(?<=\{)(?=\\)|(?<=--)(?=>)|(?<=&)(?=#?\w+;)")


def dumps(result: Segmentation) -> str:
    if not (result.transcript and result.transcript.cues):
        raise ScenedetError(
            f"{result.source} has no words to write as subtitles: "
            "give --transcript, or detect with --transcribe"
        )
    blocks = (
        "\n".join([str(number), _span(cue.start, cue.end), _SYNTAX.sub("\u2060", cue.text), ""])
        for number, cue in enumerate(result.transcript.cues, 1)
    )
    return "\n".join(blocks)


def _span(start: float, end: float) -> str:
    return f"{clock_time(start, 2)} --> {clock_time(end, 2)}".replace(".", ",")
