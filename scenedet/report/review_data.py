"""What the review page needs to give a new boundary its frame and its timecode."""

import base64
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.formats.edit_list import edl_clock, edl_names
from scenedet.media.decode.frame_index import ROUNDING_SECONDS, FrameIndex
from scenedet.timeline import Segmentation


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


def edit_list_facts(result: Segmentation) -> dict[str, Any] | None:
    """How the EDL counts and what it calls the video. None where no EDL can be written."""
    try:
        rate, drops_frames, first = edl_clock(result)
    except ScenedetError:
        return None
    reel, file = edl_names(result)
    return {
        "rate": float(rate),
        "hasVideoRate": rate == result.frame_rate,
        "dropsFrames": drops_frames,
        "first": first,
        "reel": reel,
        "file": file,
    }
