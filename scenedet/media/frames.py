"""What is kept of decoded frames: samples of each, and a picture of some."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from av.video.frame import VideoFrame
from av.video.plane import VideoPlane
from av.video.reformatter import ColorRange, Interpolation, VideoReformatter
from numpy.typing import NDArray

from scenedet.media.area import WHOLE, Area
from scenedet.media.bars import bar_sizes
from scenedet.media.decode.clock import true_rate
from scenedet.media.fields import Fields

# Frames are sampled at this size and averaged 3 x 3, which costs a fraction of true scaling.
SAMPLED_WIDTH, SAMPLED_HEIGHT = 96, 54
THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT = 32, 18
_CONVERTIBLE_COLOURS = {0, 1, 2, 4, 5, 6, 7, 9}  # as H.273 numbers them
_UNSPECIFIED_COLOURS = 2


def make_convertible(frame: VideoFrame) -> None:
    """FFmpeg's scaler refuses rare and wrong colour tags. Slightly wrong colours do no harm."""
    if frame.colorspace not in _CONVERTIBLE_COLOURS:
        frame.colorspace = _UNSPECIFIED_COLOURS


@dataclass(frozen=True)
class PictureRequest:
    """Which frames to keep as pictures, and the size at which they will be used.

    `every_second` adds a frame for each second of timestamps, whatever the rate, and at times two.
    """

    frames: Container[int] = ()
    width: int = 0
    height: int = 0
    every_second: bool = False


@dataclass(frozen=True)
class Picture:
    """A reduced frame. Most are never used, so the conversion to RGB waits until one is."""

    frame: VideoFrame
    quarter_turns: int = 0
    aspect: float = 16 / 9

    def without_bars(self) -> Picture:
        frame = self.frame
        if frame.format.name != "yuv420p":
            return self
        black = 0 if frame.color_range == ColorRange.JPEG else 16
        sizes = bar_sizes(_samples(frame.planes[0]), black)
        rows, columns = (size + size % 2 for size in sizes)
        if not rows and not columns:
            return self
        return self._with(
            _part(frame, slice(rows, frame.height - rows), slice(columns, frame.width - columns))
        )

    def inside(self, area: Area) -> Picture:
        if area == WHOLE:
            return self
        stored = area.stored(self.quarter_turns)
        return self._with(_part(self.frame, *stored.slices(self.frame.height, self.frame.width)))

    def _with(self, inner: VideoFrame) -> Picture:
        frame = self.frame
        widening = inner.width * frame.height / (frame.width * inner.height)
        aspect = self.aspect / widening if self.quarter_turns % 2 else self.aspect * widening
        return Picture(inner, self.quarter_turns, aspect)

    def pixels(self) -> NDArray:
        """A sample of the RGB pixels. Unlike scaling, it mixes no colours."""
        return (
            VideoReformatter()
            .reformat(self.frame, format="rgb24", threads=1)
            .to_ndarray()[::2, ::2]
        )

    def rgb(self, width: int, height: int, *, crop: bool = False) -> NDArray[np.uint8]:
        """The upright picture as (height, width, 3): squashed to fit, or with `crop` its centre."""
        full_width, full_height = width, height
        if crop:
            full_width = max(width, round(height * self.aspect))
            full_height = max(height, round(width / self.aspect))
        size = (full_height, full_width) if self.quarter_turns % 2 else (full_width, full_height)
        scaled = VideoReformatter().reformat(
            self.frame, *size, "rgb24", interpolation=Interpolation.AREA, threads=1
        )
        upright = np.rot90(np.asarray(scaled.to_ndarray(), np.uint8), self.quarter_turns)
        top, left = (full_height - height) // 2, (full_width - width) // 2
        return np.ascontiguousarray(upright[top : top + height, left : left + width])


@dataclass
class FrameBlock:
    """Consecutive frames. Pictures and damage are keyed by the frame's index in the video.

    `rate` is that of its timestamps, in frames a second.
    """

    first: int
    stamps: list[int | None]
    rate: float
    samples: NDArray[np.uint8]
    thumbnails: NDArray[np.float32]
    last_ticks: int  # how long the last frame stays, in the stamps' unit; 0 if unknown
    pictures: dict[int, Picture] = field(default_factory=dict)
    damaged: list[int] = field(default_factory=list)


class FrameReducer:
    """Reduces frames for one decoder. Not to be shared between threads."""

    def __init__(
        self,
        request: PictureRequest,
        pixel_aspect: float,
        quarter_turns: int,
        tick: float = 1.0,
        rate: Fraction = Fraction(25),
        crop: Area = WHOLE,
    ) -> None:
        self.request, self._tick, self._rate, self._crop = request, tick, rate, crop
        self._second: int | None = None
        self._pixel_aspect, self._turns = pixel_aspect, quarter_turns
        size = (
            2 * round(SAMPLED_WIDTH / 2 / crop.width),
            2 * round(SAMPLED_HEIGHT / 2 / crop.height),
        )
        self._sampled_size = (size[1], size[0]) if quarter_turns % 2 else size
        self._to_samples, self._to_picture = VideoReformatter(), VideoReformatter()
        self._fields = Fields()

    def wants(self, index: int, frame: VideoFrame) -> bool:
        """Whether to keep this frame's picture. Ask for every frame, in order."""
        if self.request.every_second:
            seconds = index / self._rate if frame.pts is None else frame.pts * self._tick
            if self._second != (second := math.floor(seconds + 0.5)):
                self._second = second
                return True
        return index in self.request.frames

    def samples(self, frame: VideoFrame) -> VideoFrame:
        """The input of `block` for one frame."""
        make_convertible(frame)
        return self._to_samples.reformat(
            self._fields.one(frame),
            *self._sampled_size,
            "yuv420p",
            interpolation=Interpolation.POINT,
            dst_color_range=ColorRange.MPEG,
            threads=1,
        )

    def picture(self, frame: VideoFrame) -> Picture:
        make_convertible(frame)
        aspect = frame.width * self._pixel_aspect / frame.height
        width = round(self.request.width / self._crop.width)
        height = round(self.request.height / self._crop.height)
        if self._turns % 2:
            width, height, aspect = height, width, 1 / aspect
        frame = self._fields.one(frame)
        size = min(2 * width, frame.width), min(2 * height, frame.height)
        small = self._to_picture.reformat(
            frame, *size, "yuv420p", interpolation=Interpolation.POINT, threads=1
        )
        return Picture(small, self._turns, aspect).inside(self._crop)

    def block(
        self,
        first: int,
        frames: Sequence[VideoFrame],
        pictures: dict[int, Picture],
        damaged: Sequence[int] = (),
    ) -> FrameBlock:
        """`frames` are what `samples` gave."""
        stamps, samples = [frame.pts for frame in frames], self._rows(frames)
        rate = float(true_rate(np.array(stamps, float) * self._tick, self._rate, self._tick))
        small, last_ticks = thumbnails_of(samples), frames[-1].duration
        return FrameBlock(first, stamps, rate, samples, small, last_ticks, pictures, [*damaged])

    def _rows(self, frames: Sequence[VideoFrame]) -> NDArray[np.uint8]:
        """One upright row a frame. Copying all planes at once is quicker than frame by frame."""
        samples = np.empty((len(frames), SAMPLED_WIDTH * SAMPLED_HEIGHT * 3 // 2), np.uint8)
        stored = zip(*(frame.planes for frame in frames), strict=True)
        for same, target in zip(stored, sample_planes(samples), strict=True):
            if len({plane.line_size for plane in same}) > 1:  # The resolution changed among them.
                return np.concatenate([self._rows([frame]) for frame in frames])
            rows = np.frombuffer(b"".join(same), np.uint8).reshape(len(same), same[0].height, -1)
            upright = np.rot90(rows[..., : same[0].width], self._turns, (1, 2))
            target[:] = _resampled(upright, self._crop, target.shape[1:])
        return samples


def _samples(plane: VideoPlane) -> NDArray[np.uint8]:
    return np.frombuffer(plane, np.uint8).reshape(plane.height, -1)[:, : plane.width]


def _part(frame: VideoFrame, rows: slice, columns: slice) -> VideoFrame:
    """A copy of a part of a yuv420p frame, of an even size."""
    width, height = (max((side.stop - side.start) // 2 * 2, 2) for side in (columns, rows))
    top, left = min(rows.start, frame.height - height), min(columns.start, frame.width - width)
    part = VideoFrame(width, height, "yuv420p")
    part.colorspace, part.color_range = frame.colorspace, frame.color_range
    for new, old, scale in zip(part.planes, frame.planes, (1, 2, 2), strict=True):
        kept = _samples(old)[top // scale :, left // scale :][: new.height, : new.width]
        new.update(np.pad(kept, ((0, 0), (0, new.line_size - new.width))))
    return part


def _resampled(images: NDArray, area: Area, shape: tuple[int, ...]) -> NDArray:
    """The nearest samples of an area, in a new (height, width)."""
    images = images[:, *area.slices(*images.shape[1:])]
    for axis, size in enumerate(shape, 1):
        if images.shape[axis] != size:
            images = images.take((2 * np.arange(size) + 1) * images.shape[axis] // (2 * size), axis)
    return images


def sample_planes(samples: NDArray) -> list[NDArray]:
    """Views of samples as Y (n, 54, 96), U and V (n, 27, 48)."""
    luma, chroma = _planes(samples, SAMPLED_HEIGHT, SAMPLED_WIDTH)
    return [luma, chroma[:, 0], chroma[:, 1]]


def thumbnails_of(samples: NDArray, area: Area = WHOLE) -> NDArray[np.float32]:
    """Average an area's samples down to rows of 32 x 18 luma, then two 16 x 9 chroma planes."""
    sums = []
    for whole in sample_planes(samples):
        plane = _resampled(whole, area, whole.shape[1:])
        rows = plane[:, 0::3].astype(np.uint16) + plane[:, 1::3] + plane[:, 2::3]
        rows = rows.reshape(len(plane), -1)
        sums.append(rows[:, 0::3] + rows[:, 1::3] + rows[:, 2::3])
    return np.concatenate(sums, 1, dtype=np.float32) * np.float32(1 / 9)


def planes(thumbnails: NDArray) -> tuple[NDArray, NDArray]:
    """Views of thumbnails as luma (n, 18, 32) and chroma (n, 2, 9, 16)."""
    return _planes(thumbnails, THUMBNAIL_HEIGHT, THUMBNAIL_WIDTH)


def _planes(rows: NDArray, height: int, width: int) -> tuple[NDArray, NDArray]:
    luma, chroma = rows[:, : width * height], rows[:, width * height :]
    return luma.reshape(-1, height, width), chroma.reshape(-1, 2, height // 2, width // 2)
