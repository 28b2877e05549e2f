"""Which of a file's streams are its picture and its sound, and where its clock starts."""

import re

import av
from av.audio.stream import AudioStream
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from scenedet.media.decode.clock import JUMP_SECONDS

# FFmpeg would draw these text files as if they were video.
_TEXT_FORMATS = {"tty", "bin", "xbin", "adf", "idf"}
_SIDE_TRACKS = Disposition.comment | Disposition.visual_impaired | Disposition.descriptions


def moving_pictures(container: InputContainer) -> list[VideoStream]:
    if container.format.name in _TEXT_FORMATS:
        return []
    return [s for s in container.streams.video if not s.disposition & Disposition.attached_pic]


def picture_stream(container: InputContainer) -> VideoStream | None:
    """The largest picture that can be decoded. Cover art comes last, also where it is unmarked."""

    def merit(stream: VideoStream) -> tuple[bool, int]:
        seconds = (stream.duration or 0) * (stream.time_base or 0)
        codec = stream.codec_context
        is_cover = codec.name in ("mjpeg", "png", "bmp") and seconds < 1
        return stream.frames != 1 and not is_cover, codec.width * codec.height

    return max((s for s in moving_pictures(container) if s.codec_context), key=merit, default=None)


def sound_stream(container: InputContainer) -> AudioStream | None:
    """The track that a player would choose: the default or else the first, but no commentary."""
    tracks = [s for s in container.streams.audio if s.codec_context]
    picture = picture_stream(container)
    if picture and may_jump(container):
        # A recording of a whole multiplex lists each programme's sound after its picture.
        later = [s.index for s in moving_pictures(container) if s.index > picture.index]
        own = [s for s in tracks if picture.index < s.index < min(later, default=s.index + 1)]
        tracks = own if own and len(moving_pictures(container)) > 1 else tracks

    def merit(stream: AudioStream) -> tuple[bool, ...]:
        kind, rate = stream.disposition, stream.codec_context.sample_rate
        return rate > 0, not kind & _SIDE_TRACKS, bool(kind & Disposition.default)

    return max(tracks, key=merit, default=None)


def may_jump(container: InputContainer) -> bool:
    """Whether the format lets timestamps jump, as broadcast streams do."""
    return av.format.Flags.ts_discont in av.format.Flags(container.format.flags)


def start_seconds(container: InputContainer) -> float:
    """The timestamp that a player shows as zero."""
    picture = picture_stream(container) if may_jump(container) else None
    raw = container.streams.video[0] if container.format.name == "mpegvideo" else None
    if raw and raw.codec_context.has_b_frames:
        return float(1 / (raw.guessed_rate or 25))  # FFmpeg makes up its timestamps, from 1.
    if picture is None or picture.start_time is None:
        return (container.start_time or 0) / av.time_base
    # Other programmes, and what is left of a clock from before a jump, do not count.
    starts = {
        stream.index: float(stream.start_time * (stream.time_base or 0))
        for stream in (picture, *container.streams.audio)
        if stream.start_time is not None
    }
    return min(start for start in starts.values() if start > starts[picture.index] - JUMP_SECONDS)


def start_timecode(container: InputContainer, picture: VideoStream) -> str | None:
    """The SMPTE label of the first frame, with ";" before the frames where it is drop-frame."""
    for tags in (
        picture.metadata,
        container.metadata,
        *(s.metadata for s in container.streams.data),
    ):
        for key, value in tags.items():
            found = re.fullmatch(r"(\d\d:\d\d:\d\d)([:;.,])(\d{2,3})", value.strip())
            if found and key.lower() == "timecode":
                return f"{found[1]}{':' if found[2] == ':' else ';'}{found[3]}"
    return None
