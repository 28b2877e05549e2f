"""Encode one clip as H.264 and AAC, which every player and editor opens."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import ceil
from pathlib import Path

import av
from av.container import OutputContainer
from av.video.frame import PictureType, VideoFrame
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from av.video.stream import VideoStream

from scenedet.errors import ScenedetError
from scenedet.files import Replacing
from scenedet.media.decode.frame_index import ROUNDING_SECONDS
from scenedet.media.display import Display, is_hdr
from scenedet.media.fields import ROW_MULTIPLE, Fields
from scenedet.media.frames import make_convertible
from scenedet.media.write.clip_sound import SoundTrack

FORMATS = {".mp4": "mp4", ".m4v": "mp4", ".mov": "mov", ".mkv": "matroska"}
# With B-frames, MP4 misstates the length of a clip whose frame rate varies.
_X264 = {"crf": "18", "preset": "veryfast", "bf": "0"}
_LEAST_TICKS_PER_SECOND = 10_000


@contextmanager
def clip_writer(
    path: Path,
    start: float,
    frame_rate: Fraction,
    display: Display,
    tracks: Sequence[SoundTrack],
    title: str | None,
    replacing: Replacing,
) -> Iterator[ClipWriter]:
    kind = FORMATS[path.suffix.lower()]
    # By default MP4 rounds the length of a track to milliseconds.
    options = {} if kind == "matroska" else {"movflags": "+faststart", "movie_timescale": "48000"}
    with replacing(path) as scratch:
        try:
            with av.open(f"file:{scratch}", "w", kind, container_options=options) as container:
                if title:
                    container.metadata["title"] = title.encode(errors="replace").decode()
                yield (writer := ClipWriter(container, start, frame_rate, display, tracks))
                writer.finish()
        except av.FFmpegError as error:
            raise ScenedetError(f"cannot write {path}: {error.strerror}") from error


class ClipWriter:
    """Times are the source's. The first frame sets the clip's size, turn and colours."""

    def __init__(
        self,
        container: OutputContainer,
        start: float,
        frame_rate: Fraction,
        display: Display,
        tracks: Sequence[SoundTrack],
    ) -> None:
        self._container, self._start, self._display = container, start, display
        self._rate = frame_rate
        per_second = frame_rate.numerator * ceil(_LEAST_TICKS_PER_SECOND / frame_rate.numerator)
        self._tick = Fraction(1, per_second)
        self._video: VideoStream = container.add_stream("libx264", frame_rate, _X264)
        self._sounds = [(track, track.add_to(container, start)) for track in tracks]
        self._scaler, self._fields, self._stamp = VideoReformatter(), Fields(), 0
        self._ticks_shown: dict[int | None, int] = {}

    def add(self, frame: VideoFrame, until: float) -> None:
        if not self._stamp:
            self._set_up(frame)
        picture = self._converted(frame)
        end = max(self._ticks(until - self._start), self._stamp + 1)
        picture.pts, picture.time_base = self._stamp, self._tick
        picture.pict_type = PictureType.NONE  # The encoder would obey the source's.
        self._ticks_shown[self._stamp], self._stamp = end - self._stamp, end
        self._encode(picture)
        for track, stream in self._sounds:
            for samples in track.frames_until(until):
                self._container.mux(stream.encode(samples))

    def finish(self) -> None:
        self._encode(None)
        for _, stream in self._sounds:
            self._container.mux(stream.encode())

    def _ticks(self, seconds: float) -> int:
        """A steady frame rate stays steady, also where the source rounds its timestamps."""
        steady = round(seconds * self._rate) / self._rate
        return round(
            (steady if abs(steady - seconds) <= ROUNDING_SECONDS else seconds) / self._tick
        )

    def _set_up(self, frame: VideoFrame) -> None:
        codec = self._video.codec_context
        sides = frame.width, self._fields.both(frame).height
        codec.width, codec.height = (side + side % 2 for side in sides)  # 4:2:0 has no odd sizes.
        codec.pix_fmt = "yuv420p10le" if is_hdr(frame) else "yuv420p"
        codec.time_base = self._video.time_base = self._tick
        codec.sample_aspect_ratio = self._display.pixel_aspect
        codec.thread_type = "FRAME"
        if frame.interlaced_frame:
            codec.flags |= av.codec.context.Flags.interlaced_dct
            codec.field_order = self._display.field_order
        picture = self._converted(frame)
        for tag in ("colorspace", "color_range", "color_trc", "color_primaries"):
            setattr(codec, tag, getattr(picture, tag))
        self._video.set_display_matrix(self._display.matrix(frame))

    def _converted(self, frame: VideoFrame) -> VideoFrame:
        codec = self._video.codec_context
        make_convertible(frame)
        has_no_matrix = frame.format.is_rgb or frame.format.has_palette
        # A clip that began with a progressive frame may have a height that holds no two fields.
        fields = self._fields.one if codec.height % ROW_MULTIPLE else self._fields.both
        return self._scaler.reformat(
            fields(frame),
            codec.width,
            codec.height,
            codec.pix_fmt,
            interpolation="BICUBIC",
            dst_colorspace=Colorspace.ITU709 if has_no_matrix else None,
            dst_color_range=ColorRange.MPEG,
        )

    def _encode(self, picture: VideoFrame | None) -> None:
        for packet in self._video.encode(picture):
            packet.duration = self._ticks_shown.pop(packet.pts)
            self._container.mux(packet)
