"""How a player shows a stream's frames: their shape, their turn and their colours."""

from fractions import Fraction

import numpy as np
from av.sidedata.sidedata import Type
from av.video.frame import VideoFrame
from av.video.reformatter import (
    ColorPrimaries,
    Colorspace,
    ColorTrc,
    Interpolation,
    VideoReformatter,
)
from av.video.stream import VideoStream
from numpy.typing import NDArray

from scenedet.media.fields import Fields
from scenedet.media.frames import make_convertible

_UNTAGGED, _HD_LINES = 2, 720
_QUALITY = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


class Display:
    """To be made before the stream is decoded."""

    def __init__(self, stream: VideoStream) -> None:
        self._stream, self._scaler, self._fields = stream, VideoReformatter(), Fields()
        self._stated_aspect = stream.sample_aspect_ratio
        self._coded_aspect = stream.codec_context.sample_aspect_ratio
        self._matrix: list[int] | None = None

    @property
    def pixel_aspect(self) -> Fraction:
        """The container's word, until the stream changes shape, as broadcasts do."""
        coded = self._stream.codec_context.sample_aspect_ratio
        changed = self._coded_aspect and coded != self._coded_aspect
        aspect = (coded if changed else self._stated_aspect) or 1
        return Fraction(aspect.numerator, aspect.denominator)

    @property
    def field_order(self) -> int:
        return self._stream.codec_context.field_order

    def matrix(self, frame: VideoFrame) -> list[int] | None:
        """The turn or mirroring that the file asks for. It shows only on a decoded frame."""
        if self._matrix is None:
            stated = frame.side_data.get(Type.DISPLAYMATRIX)
            self._matrix = np.frombuffer(bytes(stated), np.int32).tolist() if stated else []
        return self._matrix or None

    def rgb(self, frame: VideoFrame, width: int | None) -> NDArray[np.uint8]:
        """The upright picture with square pixels, as (height, width, 3)."""
        x_to_x, x_to_y, _, y_to_x, y_to_y, *_ = self.matrix(frame) or (1, 0, 0, 0, 1)
        is_sideways = abs(x_to_y) > abs(x_to_x)
        size = [float(frame.width * self.pixel_aspect), frame.height]
        scale = width / size[is_sideways] if width else 1
        columns, rows = (max(round(side * scale), 1) for side in size)
        pixels = self._converted(frame, columns, rows)
        if is_sideways:
            pixels, x_to_x, y_to_y = pixels.swapaxes(0, 1), y_to_x, x_to_y
        return np.ascontiguousarray(pixels[:: -1 if y_to_y < 0 else 1, :: -1 if x_to_x < 0 else 1])

    def _converted(self, frame: VideoFrame, columns: int, rows: int) -> NDArray[np.uint8]:
        make_convertible(frame)
        untagged_hd = frame.colorspace == _UNTAGGED and frame.height >= _HD_LINES
        is_mapped = is_hdr(frame) and frame.color_primaries == ColorPrimaries.BT2020
        converted = self._scaler.reformat(
            self._fields.one(frame),
            columns,
            rows,
            "rgb24",
            src_colorspace=Colorspace.ITU709 if untagged_hd else None,
            interpolation=_QUALITY,
            dst_color_trc=ColorTrc.IEC61966_2_1 if is_mapped else None,
            dst_color_primaries=ColorPrimaries.BT709 if is_mapped else None,
            threads=1,
        )
        return np.asarray(converted.to_ndarray(), np.uint8)


def is_hdr(frame: VideoFrame) -> bool:
    return frame.color_trc in (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)
