"""The review page's pictures: one or more of each shot, taken where they are cheap to decode."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenedet.media.decode.frame_index import FrameIndex
from scenedet.media.source import Source
from scenedet.media.stills import stills
from scenedet.report.thumbnails import data_url
from scenedet.timeline import Segmentation

MOST_PICTURES = 6000
# A long shot gets a picture every so many seconds, by the length of the video.
_VIDEO_SECONDS, _PART_SECONDS = (60, 600, 9000, 90_000), (2, 15, 15, 150)
_MARGIN_SHARE, _MARGIN_SECONDS = 0.25, 0.5
# Few pictures are large enough to stand in for the video, and many make a page of about 20 MB.
_ALL_PIXELS, _WIDTHS = 40_000_000, (160, 480)

NO_PREVIEWS = {"seconds": [], "sources": [], "aspect": 16 / 9}


def previews(result: Segmentation, video: Source, index: FrameIndex) -> dict[str, Any]:
    seconds = preview_seconds(result, index)
    width = int(np.clip(np.sqrt(_ALL_PIXELS / len(seconds) * 16 / 9), *_WIDTHS))
    sources, aspect = [], None
    for rgb in stills(video, seconds, width, index=index):
        sources.append(data_url(rgb))
        aspect = aspect or rgb.shape[1] / rgb.shape[0]
    return {"seconds": seconds.round(6).tolist(), "sources": sources, "aspect": aspect}


def preview_seconds(result: Segmentation, index: FrameIndex) -> NDArray:
    """In each part the keyframe nearest its middle, or else its first frame that is settled."""
    edges = _part_edges(result)
    starts, ends = _clear_of_transitions(result, index, edges[:-1], edges[1:])
    margins = np.minimum(_MARGIN_SHARE * (ends - starts), _MARGIN_SECONDS)
    keys = np.concatenate([[-np.inf], index.keyframe_seconds(), [np.inf]])
    middles = (starts + ends) / 2
    after = keys.searchsorted(middles)
    nearest = keys[after - (middles - keys[after - 1] <= keys[after] - middles)]
    seconds = np.where(
        abs(nearest - middles) <= middles - starts - margins, nearest, starts + margins
    )
    return seconds[np.unique(np.linspace(0, len(seconds) - 1, MOST_PICTURES).round().astype(int))]


def _part_edges(result: Segmentation) -> NDArray:
    """Every cut and boundary starts a part, and a long shot has several."""
    end = max(result.duration, result.segments[-1].end, 1e-3)
    edges = np.unique([0, *(span.start for span in (*result.segments, *result.shots)), end])
    longest = np.interp(end, _VIDEO_SECONDS, _PART_SECONDS)
    counts = np.concatenate([[0], np.ceil(np.diff(edges) / longest).cumsum()])
    return np.interp(np.arange(counts[-1] + 1), counts, edges)


def _clear_of_transitions(
    result: Segmentation, index: FrameIndex, starts: NDArray, ends: NDArray
) -> tuple[NDArray, NDArray]:
    """Narrow each part to where no dissolve or fade is under way, if any of it is left then."""
    clear_starts, clear_ends = starts.copy(), ends.copy()
    for shot in result.shots:
        if shot.transition and 0 < (part := starts.searchsorted(shot.start)) < len(starts):
            frames = [shot.transition.start_frame, shot.transition.end_frame]
            begins, is_over = index.edge_seconds.take(frames, mode="clip")
            clear_ends[part - 1] = min(begins, ends[part - 1])
            clear_starts[part] = max(is_over, starts[part])
    is_left = clear_starts < clear_ends
    return np.where(is_left, clear_starts, starts), np.where(is_left, clear_ends, ends)
