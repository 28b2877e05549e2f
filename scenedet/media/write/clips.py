"""Cut a video into one file for each segment, in one pass and to the frame."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from av.video.frame import VideoFrame
from av.video.stream import VideoStream
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.files import Replacing, replacing
from scenedet.media.decode.container import open_video
from scenedet.media.decode.frame_index import (
    ROUNDING_SECONDS,
    FrameIndex,
    frame_index,
    numbered_frames,
)
from scenedet.media.display import Display
from scenedet.media.source import Source, source_label
from scenedet.media.video import Progress
from scenedet.media.write.clip_sound import sound_tracks
from scenedet.media.write.clip_writer import FORMATS, clip_writer
from scenedet.timeline import Segmentation

SUFFIXES = tuple(FORMATS)


def write_clips(
    result: Segmentation,
    video: Source,
    paths: Sequence[Path],
    *,
    progress: Progress | None = None,
    replacing: Replacing = replacing,
) -> None:
    """Encode each segment, with every sound track, to its path. A file is whole or absent."""
    if len(paths) != len(result.segments):
        raise ValueError(f"{len(result.segments)} segments need as many paths, not {len(paths)}")
    for path in paths:
        if path.suffix.lower() not in SUFFIXES:
            raise ScenedetError(f"cannot write {path}: a clip is one of {', '.join(SUFFIXES)}")
    index = frame_index(video)
    spans = _spans(result, index, source_label(video))
    titles = [segment.title for segment in result.segments]
    with ExitStack() as stack:
        _, stream = stack.enter_context(open_video(video))
        tracks, display = sound_tracks(video, stack), Display(stream)
        shown = _shown_frames(stream, index, spans, progress)
        for clip, frames in groupby(shown, itemgetter(0)):
            start, rate = spans[clip, 0], index.frame_rate
            with clip_writer(
                paths[clip], start, rate, display, tracks, titles[clip], replacing
            ) as writer:
                for _, frame, until in frames:
                    writer.add(frame, until)


def _spans(result: Segmentation, index: FrameIndex, label: str) -> NDArray:
    """The start and end of each clip, on the edges of frames."""
    edges, frame_seconds = index.edge_seconds, float(1 / index.frame_rate)
    frames = np.array([(s.start_frame, s.end_frame) for s in result.segments], float)
    spans = np.array([(s.start, s.end) for s in result.segments], float)
    if frames[-1, 1] == len(edges) - 1 and frames.min() >= 0 and frames.max() < len(edges):
        spans = edges[frames.astype(int)]  # They are counted as here, and labels round seconds.
    else:
        nearest = edges[np.searchsorted((edges[1:] + edges[:-1]) / 2, spans)]
        # A boundary stays inside a picture that is held, such as a slide: the sound goes on.
        spans = np.where(abs(nearest - spans) < frame_seconds, nearest, spans)
    spans[:, 1] = np.minimum(spans[:, 1], [*spans[1:, 0], edges[-1]])
    # Sound that starts a moment before the picture would give the first clip an uneven frame.
    spare = (edges[1] + ROUNDING_SECONDS) % frame_seconds - ROUNDING_SECONDS
    spans = spans.clip(spare if 0 < spare < edges[1] - ROUNDING_SECONDS else 0)
    for clip in np.flatnonzero(spans[:, 1] <= spans[:, 0]):
        raise ScenedetError(
            f"cannot cut {label}: {result.noun} {clip + 1}, from {result.segments[clip].start:.3f} "
            f"s, holds none of its frames, which end at {edges[-1]:.3f} s"
        )
    return spans


def _shown_frames(
    stream: VideoStream, index: FrameIndex, spans: NDArray, progress: Progress | None
) -> Iterator[tuple[int, VideoFrame, float]]:
    """A clip's number, a frame of it, and the time until which the clip shows that frame."""
    edges, clip = index.edge_seconds, 0
    frames = numbered_frames(stream, index)
    coming = next(frames, None)
    while coming and clip < len(spans):
        (number, frame), coming = coming, next(frames, None)
        own_end, end = edges[number + 1], edges[coming[0] if coming else -1]
        while clip < len(spans) and spans[clip, 0] < end:
            # Where a clip's first frames are lost, its next one stands in, not the neighbour's.
            if spans[clip, 0] < own_end or spans[clip, 1] <= end:
                yield clip, frame, min(end, spans[clip, 1])
            if end < spans[clip, 1]:
                break
            clip += 1
        if progress:
            progress(number + 1, len(edges) - 1)
