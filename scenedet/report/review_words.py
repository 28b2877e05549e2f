"""The review page's transcript, and the words that each segment holds."""

import re
import textwrap
from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from scenedet.grouping.text_places import reach_seconds, word_spans
from scenedet.timeline import Segmentation
from scenedet.transcript import SENTENCE_END, Cue, Transcript

_LINE_LETTERS = 80
_MARGIN_SECONDS = 0.01  # The page's times are rounded.
_CLOSES_SENTENCE = re.compile(rf"[{''.join(SENTENCE_END)}]\W*$")


def shown_transcript(result: Segmentation, transcript: Transcript | None) -> Transcript:
    """A correction must not lose text that the segments have and the transcript has not."""
    if transcript:
        spans = zip(result.segments, word_spans(result, transcript), strict=True)
        if all(span or segment.text is None for segment, span in spans):
            return transcript
    return _of_segments(result)


def held_words(result: Segmentation, transcript: Transcript) -> list[list[int]]:
    """Each segment's first word and the one after its last: by its text, or else by its times."""
    _, middles, _ = transcript.running_text
    edges = [
        span or (bisect_left(middles, segment.start), bisect_left(middles, segment.end))
        for segment, span in zip(result.segments, word_spans(result, transcript), strict=True)
    ]
    return np.maximum.accumulate(np.ravel(edges)).reshape(-1, 2).tolist()


def timed_words(result: Segmentation, transcript: Transcript) -> dict[str, Any] | None:
    """Each word with the space after it and the time of its middle, and where lines start."""
    text, middles, offsets = transcript.running_text
    end = max(result.duration, result.segments[-1].end)
    if not (count := max(bisect_left(middles, end), held_words(result, transcript)[-1][1])):
        return None
    pieces = [text[start:stop] for start, stop in pairwise(offsets[: count + 1])]
    starts = {bisect_left(middles, cue.start): cue.start for cue in transcript.cues}
    return {
        "source": transcript.source,
        "pieces": [piece.rstrip() + " " * piece[-1].isspace() for piece in pieces],
        "middles": np.round(middles[:count], 6).tolist(),
        "lines": [(round(at, 3), word) for word, at in starts.items() if word < count],
        "sentences": [at for at in range(1, count) if _CLOSES_SENTENCE.search(pieces[at - 1])],
        "reach": reach_seconds(replace(result, edited=True)) - _MARGIN_SECONDS,
    }


def _of_segments(result: Segmentation) -> Transcript:
    cues = []
    for segment in result.segments:
        lines = textwrap.wrap(
            segment.text or "", _LINE_LETTERS, break_long_words=False, break_on_hyphens=False
        )
        letters = np.cumsum([0, *map(len, lines)])
        edges = np.interp(letters, [0, letters[-1]], [segment.start, segment.end]).tolist()
        cues += [Cue(*span, line) for span, line in zip(pairwise(edges), lines, strict=True)]
    return Transcript("times are estimated", tuple(cues))
