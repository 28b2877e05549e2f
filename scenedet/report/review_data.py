"""What the review page needs to give a new boundary its frame and a new segment its text."""

import base64
import textwrap
import zlib
from bisect import bisect_left
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.media.decode.frame_index import ROUNDING_SECONDS, FrameIndex
from scenedet.timeline import Segmentation
from scenedet.transcript import Cue, Transcript

_LINE_LETTERS = 80


def edge_seconds(result: Segmentation, index: FrameIndex | None) -> NDArray | None:
    """When each frame starts: as in the video, or evenly between the times in the result."""
    known = {
        frame: seconds
        for span in (*result.shots, *result.segments)
        for frame, seconds in ((span.end_frame, span.end), (span.start_frame, span.start))
        if frame is not None and frame >= 0
    }
    if not known:
        return index.edge_seconds if index else None
    known = {0: 0.0} | known
    last = max(known)
    if (
        result.frame_rate
        and (rest := round((result.duration - known[last]) * result.frame_rate)) > 0
    ):
        known[last + rest] = result.duration
    frames = sorted(known)
    bounds.check_frames(frames[-1], result.source)
    times = np.array([known[frame] for frame in frames])
    edges = np.interp(np.arange(frames[-1] + 1), frames, times)
    if index and len(index.edge_seconds) == len(edges):
        fits = abs(index.edge_seconds[frames] - times)[:-1].max(initial=0) <= ROUNDING_SECONDS
        edges = index.edge_seconds.copy() if fits else edges
        edges[frames] = times
    return edges


def packed(edges: NDArray) -> str:
    """Steps in microseconds repeat, so hours of them deflate to a few kilobytes."""
    steps = np.diff((edges * 1e6).round(), prepend=0).astype("<f8")
    return base64.b64encode(zlib.compress(steps.tobytes())).decode()


def timed_words(result: Segmentation, transcript: Transcript | None) -> dict[str, Any] | None:
    """Each word with the space after it, the time of its middle, and where each line starts."""
    own_texts = [_letters(segment.text or "") for segment in result.segments]
    # A correction must not lose text that the segments have and the transcript has not.
    if not transcript or "".join(own_texts) not in _letters(transcript.running_text[0]):
        transcript = _of_segments(result)
    text, middles, offsets = transcript.running_text
    pieces = [text[start:stop] for start, stop in pairwise(offsets)]
    earliest, latest = _owners_spans(result, own_texts, pieces)
    fitted = np.maximum.accumulate(np.clip(middles, earliest, latest))
    count = int(fitted.searchsorted(max(result.duration, result.segments[-1].end)))
    if not count:
        return None
    starts = {bisect_left(middles, cue.start): cue.start for cue in transcript.cues}
    return {
        "source": transcript.source,
        "pieces": [piece.rstrip() + " " * piece[-1].isspace() for piece in pieces[:count]],
        "middles": fitted[:count].round(6).tolist(),
        "lines": [
            (min(max(round(at, 3), earliest[word]), fitted[word]), word)
            for word, at in starts.items()
            if word < count
        ],
    }


def _owners_spans(
    result: Segmentation, own_texts: list[str], pieces: list[str]
) -> tuple[NDArray, NDArray]:
    """For each word, the span of the segment whose text has it.

    A story's text starts at a sentence and its time at the cut nearby, so the two can disagree.
    """
    letters = [_letters(piece) for piece in pieces]
    edges = "".join(letters).find("".join(own_texts)) + np.cumsum([0, *map(len, own_texts)])
    owners = edges.searchsorted(np.cumsum([0, *map(len, letters)])[:-1], "right")
    spans = [(segment.start, segment.end - ROUNDING_SECONDS) for segment in result.segments]
    earliest, latest = np.array([(0, np.inf), *spans, (0, np.inf)])[owners].T
    return earliest, latest


def _letters(text: str) -> str:
    return "".join(text.split())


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
