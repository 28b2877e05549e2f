"""Transitions from a stream of frames, in constant memory."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from scenedet import bounds, weights
from scenedet.media.area import WHOLE, Area
from scenedet.media.frames import FrameBlock, PictureRequest, sample_planes, thumbnails_of
from scenedet.media.video import VideoReader
from scenedet.shots import network, series
from scenedet.shots.blank import abrupt_steps, blank_frames
from scenedet.shots.blends import without_blends
from scenedet.shots.events import Boundary, Events
from scenedet.shots.live_area import lit_area, live_box
from scenedet.shots.plain_cuts import plain_cuts
from scenedet.shots.repeats import distinct_frames, steps
from scenedet.shots.statistics import frame_statistics

WEIGHTS = weights.SHOTS / "weights.safetensors"
MARGIN = series.REACH + network.REACH
_BLOCK, _OVERLAP = 768, MARGIN * 3 // 2  # The overlap loses its repeated frames too.
_USUAL_RATE, _MOST_STRIDE = 27, 10
_ABRUPT_LOGIT = 6.0


def find_transitions(
    reader: VideoReader,
    request: PictureRequest | None = None,
    watch: Callable[[FrameBlock], None] | None = None,
) -> list[Boundary]:
    """`watch` sees each block, with the pictures of `request`, in the same pass."""
    detector, found = TransitionDetector(reader.label), []
    for block in reader.blocks(request):
        found += detector.feed(block)
        if watch:
            watch(block)
    return found + detector.finish()


def transitions_in(blocks: Iterable[FrameBlock], first: int) -> list[Boundary]:
    """Of a stretch that starts with the video's frame `first`."""
    detector = TransitionDetector()
    found = [*chain.from_iterable(map(detector.feed, blocks)), *detector.finish()]
    return [
        Boundary(
            frame + first,
            replace(t, start_frame=t.start_frame + first, end_frame=t.end_frame + first),
        )
        for frame, t in found
    ]


class TransitionDetector:
    """Feed blocks in order, then `finish`. The result does not depend on their lengths.

    The classifier sees the live area alone, of about 27 frames a second that are no repeats.
    """

    def __init__(self, label: str = "the video") -> None:
        self._label, self._shots = label, 1
        self._events = Events()
        self._samples: list[NDArray] = []
        self._thumbnails: list[NDArray] = []
        self._stride, self._rate = 0, 0.0
        self._first = self._done = self._fed = 0  # the first frame held, and two counts of frames
        self._boxes: list[tuple[int, Area]] = [(0, WHOLE)]

    @property
    def settled(self) -> int:
        """No later call returns a transition that starts before this frame."""
        return self._events.settled

    def box_at(self, frame: int) -> Area:
        """Where the picture plays, in a frame that has been classified."""
        return self._boxes[bisect_right(self._boxes, frame, key=lambda box: box[0]) - 1][1]

    def feed(self, block: FrameBlock) -> list[Boundary]:
        self._rate = self._rate or block.rate
        self._stride = self._stride or min(max(round(block.rate / _USUAL_RATE), 1), _MOST_STRIDE)
        self._samples.append(block.samples)
        self._thumbnails.append(block.thumbnails)
        self._fed += len(block.samples)
        self._classify(least=(_BLOCK + _OVERLAP) * self._stride)
        return self._taken()

    def finish(self) -> list[Boundary]:
        self._classify(least=1)
        self._events.close(self._fed)
        return self._taken()

    def _taken(self) -> list[Boundary]:
        found = self._events.take()
        self._shots += len(found)
        bounds.check_shots(self._shots, self._label)
        return found

    def _classify(self, least: int) -> None:
        if self._fed - self._done < least:
            return
        samples, thumbnails = np.concatenate(self._samples), np.concatenate(self._thumbnails)
        block, overlap = _BLOCK * self._stride, _OVERLAP * self._stride
        while self._fed - self._done >= least:
            end = self._done + block + overlap - self._first
            self._classify_block(samples[:end], thumbnails[:end])
            self._done += block
            passed = self._done - overlap - self._first
            samples, thumbnails = samples[passed:], thumbnails[passed:]
            self._first += passed
        self._samples, self._thumbnails = [samples], [thumbnails]

    def _classify_block(self, samples: NDArray, thumbnails: NDArray) -> None:
        stride, start = self._stride, self._done - self._first
        luma = sample_planes(samples[::stride])[0]
        self._boxes.append((self._done, box := live_box(luma, self._boxes[-1][1])))
        area = lit_area(luma) if box == WHOLE else box
        seen = thumbnails[::stride] if area == WHOLE else thumbnails_of(samples[::stride], area)
        kept = distinct_frames(seen, self._rate / stride)
        first, stop = (stride * kept).searchsorted([start, start + _BLOCK * stride])
        window = without_blends(seen[kept.take(range(first - MARGIN, stop + MARGIN), mode="clip")])
        logits = network.transition_logits(_weights(), frame_statistics(window))
        blank = blank_frames(window)
        rows = [frame - MARGIN for frame in (*abrupt_steps(window, blank), *plain_cuts(window))]
        if stride > 1:  # Against the smaller steps between all frames, a cut stands out more.
            rows += [*(stride * kept).searchsorted(plain_cuts(thumbnails, stride)) - first]
        for row in rows:
            if 0 <= row < len(logits):
                logits[row, 0] = max(logits[row, 0], _ABRUPT_LOGIT)
        frames = self._first + _arrivals(thumbnails, stride * kept[first:stop], stride)
        self._events.add(frames.tolist(), logits.tolist(), (blank[MARGIN:-MARGIN] != 0).tolist())


def _arrivals(thumbnails: NDArray, frames: NDArray, stride: int) -> NDArray:
    """For each of the frames, the one with the largest step since the last that was looked at."""
    if stride == 1:
        return frames
    candidates = (frames[:, None] - np.arange(stride)).clip(0)
    return frames - np.r_[0, steps(thumbnails)][candidates].argmax(1)


@cache
def _weights() -> dict[str, NDArray]:
    return load_file(WEIGHTS)
