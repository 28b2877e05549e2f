"""Open a media file and find its picture."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import cast

import av
from av.container import InputContainer
from av.video.stream import VideoStream

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.media.source import Source as Source
from scenedet.media.source import open_bytes, source_label
from scenedet.media.source import source_name as source_name

# FFmpeg would draw these text files as if they were video.
_TEXT_FORMATS = {"tty", "bin", "xbin", "adf", "idf"}
# These name other files or addresses, which the user did not give and the cache cannot watch.
_PLAYLISTS = {"concat", "dash", "hls", "imf", "sdp", "vobsub", "webm_dash_manifest"}
_OPTIONS = {
    "format_whitelist": ",".join(sorted(av.formats_available - _PLAYLISTS)),
    "pattern_type": "none",  # "%d" in an image's name is no sequence of files
}


@contextmanager
def open_media(source: Source) -> Iterator[InputContainer]:
    """Open one local file. Its name is never a URL, and its content cannot open anything else."""
    with ExitStack() as stack:
        file = stack.enter_context(open_bytes(source))
        is_path = isinstance(source, Path)
        try:
            yield stack.enter_context(
                av.open(
                    f"file:{source.absolute()}" if isinstance(source, Path) else file,
                    "r",
                    container_options=_OPTIONS | {"protocol_whitelist": "file" if is_path else "-"},
                    metadata_errors="replace",
                )
            )
        except av.FFmpegError as error:
            reason = error.strerror
            if isinstance(error, av.InvalidDataError | av.EOFError | av.ArgumentError):
                reason = "it is not a video, or it is damaged"
            file.seek(0)
            if re.search(rb"#EXTM3U|ffconcat version|<MPD|<CompositionPlaylist", file.read(1024)):
                reason = "it is a playlist; join its parts into one file first"
            raise ScenedetError(f"cannot read {source_label(source)}: {reason}") from error


@contextmanager
def open_video(source: Source) -> Iterator[tuple[InputContainer, VideoStream]]:
    """Open a file with its largest moving picture, which cover art is not."""
    with open_media(source) as container:
        label, streams = source_label(source), _pictures(container)
        if not streams:
            raise ScenedetError(f"cannot read {label}: it holds no video")
        streams = [stream for stream in streams if stream.codec_context]
        if not streams:
            raise ScenedetError(f"cannot read {label}: there is no decoder for its video")
        stream = max(streams, key=lambda stream: stream.width * stream.height)
        bounds.check_size(stream.width, stream.height, label)
        yield container, stream


def has_picture(source: Source) -> bool:
    with open_media(source) as container:
        return bool(_pictures(container))


def _pictures(container: InputContainer) -> list[VideoStream]:
    if container.format.name in _TEXT_FORMATS:
        return []
    cover = av.stream.Disposition.attached_pic
    return [stream for stream in container.streams.video if not stream.disposition & cover]


def start_timecode(container: InputContainer, picture: VideoStream) -> str | None:
    """The SMPTE label of the first frame, with ";" before the frames where it is drop-frame."""
    for holder in (picture, container, *container.streams.data):
        for key, value in holder.metadata.items():
            found = re.fullmatch(r"(\d\d:\d\d:\d\d)([:;.,])(\d{2,3})", value.strip())
            if found and key.lower() == "timecode":
                return f"{found[1]}{':' if found[2] == ':' else ';'}{found[3]}"
    return None


def may_jump(container: InputContainer) -> bool:
    """Whether the format lets timestamps jump, as broadcast streams do."""
    return av.format.Flags.ts_discont in av.format.Flags(container.format.flags)


def packets(stream: av.stream.Stream) -> Iterator[av.Packet]:
    container = cast(InputContainer, stream.container)
    for other in container.streams:
        if other.index != stream.index:
            other.discard = av.stream.Discard.all
    return (packet for packet in container.demux(stream) if packet.size)


def start_seconds(container: InputContainer) -> float:
    """The timestamp that a player shows as zero."""
    return (container.start_time or 0) / av.time_base
