"""Whether a moment falls inside a sentence, going by the subtitles."""

import re

import numpy as np
from numpy.typing import NDArray

from scenedet.transcript import SENTENCE_END, Cue, Transcript

_SLACK_SECONDS, _SILENCE_SECONDS = 0.3, 1.5
_LEAST_PUNCTUATED = 0.1  # of the cues
_UNSPOKEN = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|♪.*", re.DOTALL)


def is_punctuated(transcript: Transcript) -> bool:
    return sum(map(_ends_sentence, transcript.cues)) > _LEAST_PUNCTUATED * len(transcript.cues)


def mid_sentence(transcript: Transcript, seconds: NDArray) -> NDArray[np.bool_]:
    """A sentence runs on from cue to cue, up to a full stop or a silence."""
    spans: list[list[float]] = []
    runs_on = False
    for cue in transcript.cues:
        if _UNSPOKEN.fullmatch(cue.text):
            continue
        if runs_on and cue.start - spans[-1][1] < _SILENCE_SECONDS:
            spans[-1][1] = max(spans[-1][1], cue.end)
        else:
            spans.append([cue.start, cue.end])
        runs_on = not _ends_sentence(cue)
    starts, ends = np.add(np.reshape(spans, (-1, 2)), [_SLACK_SECONDS, -_SLACK_SECONDS]).T
    return starts.searchsorted(seconds) > np.sort(ends.clip(starts)).searchsorted(seconds)


def _ends_sentence(cue: Cue) -> bool:
    return cue.text.rstrip("\"'\u201d)").endswith(SENTENCE_END)
