"""Give segments their text, their keyframe and their mean embedding."""

import logging
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.extraction import shot_features, skimmed
from scenedet.features.listening import watched_while_listening
from scenedet.features.recording import Recording
from scenedet.features.skim import Skim
from scenedet.features.video import Needs, VideoFeatures
from scenedet.formats.ruler import Ruler
from scenedet.timeline import Segment, Segmentation
from scenedet.transcript import Transcript

log = logging.getLogger(__name__)


def with_details(
    result: Segmentation,
    words: Transcript | None,
    *,
    edge_seconds: NDArray | None = None,
    embeddings: tuple[NDArray, NDArray] | None = None,
) -> Segmentation:
    """Fill in what the segments lack.

    `edge_seconds` has each frame's start. `embeddings` are n + 1 times and the n rows between them.
    """
    ruler = Ruler.of(result, edge_seconds)
    cuts = [shot.start for shot in result.shots]
    segments = []
    for segment in result.segments:
        text, keyframe, embedding = segment.text, segment.keyframe, segment.embedding
        if words and text is None:
            text = words.text_between(segment.start, segment.end)
        if ruler and (keyframe is None or not segment.start <= keyframe < segment.end):
            keyframe = _keyframe(segment, cuts, ruler)
        if embeddings:
            embedding = _mean(segment, *embeddings)
        segments.append(replace(segment, text=text, keyframe=keyframe, embedding=embedding))
    return replace(result, segments=tuple(segments), transcript=words or result.transcript)


def quoted_words(recording: Recording) -> Transcript | None:
    """For results that only quote the words: subtitles that nobody asked for must not cost them."""
    try:
        return recording.words
    except ScenedetError as error:
        if recording.transcript or recording.transcribe:
            raise
        log.warning("warning: the segments get no text: %s", error)
        return None


def segmented_shots(
    recording: Recording,
    needs: Needs,
    segment: Callable[[VideoFeatures], Segmentation],
    fast: bool = False,
) -> Segmentation:
    """What `segment` makes of a recording's shots and their features, with its details."""

    def watch(recording: Recording) -> Skim | VideoFeatures:
        unspoken = replace(needs, words=False)
        return (fast and skimmed(recording, unspoken)) or shot_features(recording, unspoken)[0]

    seen = None
    if recording.transcript or recording.transcribe:  # A bad file is refused before any decoding.
        seen = watched_while_listening(recording, watch)
    seen = seen or watch(recording)
    words = recording.words if needs.words else quoted_words(recording)

    def with_words(video: VideoFeatures) -> Segmentation:
        return segment(replace(video, transcript=words))

    if isinstance(seen, Skim):
        result, video = seen.scenes(with_words), seen.video
    else:
        result, video = with_words(seen), seen
    rows = video.arrays.get("embedding")
    return with_details(
        replace(result, embedding_model=video.embedding_name),
        words,
        edge_seconds=video.frame_seconds,
        embeddings=None if rows is None else (video.edge_seconds, rows),
    )


def _keyframe(segment: Segment, cuts: list[float], ruler: Ruler) -> float:
    """The middle frame of the longest shot, which is clear of the transitions."""
    inside = cuts[bisect_right(cuts, segment.start) : bisect_left(cuts, segment.end)]
    edges = [segment.start, *inside, segment.end]
    longest = int(np.diff(edges).argmax())
    first, stop = (ruler.frame_at(seconds) for seconds in edges[longest : longest + 2])
    return ruler.seconds_at((first + stop) // 2)


def _mean(segment: Segment, edges: NDArray, rows: NDArray) -> NDArray[np.float32]:
    """Each row counts for as long as it lasts inside the segment."""
    first = max(int(np.searchsorted(edges, segment.start, "right")) - 1, 0)
    stop = min(int(np.searchsorted(edges, segment.end)), len(rows))
    seconds = np.diff(edges[first : stop + 1].clip(segment.start, segment.end))
    return (seconds @ rows[first:stop] / (seconds.sum() or 1)).astype(np.float32)
