"""How a player shows a stream's frames: their shape, their turn and their colours."""

from fractions import Fraction

import numpy as np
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

from scenedet.media.frames import make_convertible

_UNTAGGED, _HD_LINES = 2, 720
_QUALITY = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


class Display:
    """To be made before the stream is decoded."""

    def __init__(self, stream: VideoStream) -> None:
        self._stream, self._scaler = stream, VideoReformatter()
        self._stated_aspect = stream.sample_aspect_ratio
        self._coded_aspect = stream.codec_context.sample_aspect_ratio

    @property
    def pixel_aspect(self) -> Fraction:
        """The container's word, until the stream changes shape, as broadcasts do."""
        coded = self._stream.codec_context.sample_aspect_ratio
        changed = self._coded_aspect and coded != self._coded_aspect
        return (coded if changed else self._stated_aspect) or Fraction(1)

    def rgb(self, frame: VideoFrame, width: int | None) -> NDArray[np.uint8]:
        """The upright picture with square pixels, as (height, width, 3)."""
        make_convertible(frame)
        turns = round(frame.rotation / 90)
        size = [float(frame.width * self.pixel_aspect), frame.height]
        scale = width / size[turns % 2] if width else 1
        columns, rows = (max(round(side * scale), 1) for side in size)
        if frame.interlaced_frame:  # One field alone has no combing.
            both = self._converted(frame, columns, frame.height).to_ndarray()
            frame = VideoFrame.from_ndarray(np.ascontiguousarray(both[::2]), "rgb24")
        pixels = np.asarray(self._converted(frame, columns, rows).to_ndarray(), np.uint8)
        return np.ascontiguousarray(np.rot90(pixels, turns))

    def _converted(self, frame: VideoFrame, columns: int, rows: int) -> VideoFrame:
        untagged_hd = frame.colorspace == _UNTAGGED and frame.height >= _HD_LINES
        return self._scaler.reformat(
            frame,
            columns,
            rows,
            "rgb24",
            src_colorspace=Colorspace.ITU709 if untagged_hd else None,
            interpolation=_QUALITY,
            dst_color_trc=ColorTrc.IEC61966_2_1 if is_hdr(frame) else None,
            dst_color_primaries=ColorPrimaries.BT709 if is_hdr(frame) else None,
            threads=1,
        )


def is_hdr(frame: VideoFrame) -> bool:
    return frame.color_trc in (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)
