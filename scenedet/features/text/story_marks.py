"""Captioners' marks: `>>>` at a new story and `>>` at a new speaker."""

import re
from dataclasses import replace

from scenedet.transcript import Transcript

_STORY, _ANY = re.compile(r">{3,}"), re.compile(r">{2,}")


def story_marks(transcript: Transcript) -> list[float]:
    """The time of each `>>>`, by its place in its cue."""
    return sorted(
        cue.start + (cue.end - cue.start) * mark.start() / len(cue.text)
        for cue in transcript.cues
        for mark in _STORY.finditer(cue.text)
    )


def without_marks(transcript: Transcript) -> Transcript:
    """Both kinds go, with their spaces. Either would tell a model where the labels are."""
    cues = (replace(c, text=" ".join(_ANY.sub(" ", c.text).split())) for c in transcript.cues)
    return replace(transcript, cues=tuple(cue for cue in cues if cue.text))
