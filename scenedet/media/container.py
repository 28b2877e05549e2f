"""Open a media file and find its picture."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import av
from av.container import InputContainer
from av.video.stream import VideoStream

from scenedet.errors import ScenedetError

# FFmpeg would draw these text files as if they were video.
_TEXT_FORMATS = {"tty", "bin", "xbin", "adf", "idf"}


def require_file(path: Path) -> None:
    if not path.is_file():
        reason = "it is not a file" if path.exists() else "no such file"
        raise ScenedetError(f"cannot read {path}: {reason}")


@contextmanager
def open_media(path: Path) -> Iterator[InputContainer]:
    """Open a local file. Its name is never a URL, and its content cannot open one."""
    require_file(path)
    try:
        with av.open(
            f"file:{path.absolute()}",
            container_options={"protocol_whitelist": "file"},
            metadata_errors="replace",
        ) as container:
            yield container
    except av.InvalidDataError as error:
        raise ScenedetError(f"cannot read {path}: it is not a video, or it is damaged") from error
    except av.FFmpegError as error:
        raise ScenedetError(f"cannot read {path}: {error.strerror}") from error


@contextmanager
def open_video(path: Path) -> Iterator[tuple[InputContainer, VideoStream]]:
    """Open a file with its largest moving picture, which cover art is not."""
    with open_media(path) as container:
        streams = [
            stream
            for stream in container.streams.video
            if not stream.disposition & av.stream.Disposition.attached_pic
        ]
        if not streams or container.format.name in _TEXT_FORMATS:
            raise ScenedetError(f"cannot read {path}: it holds no video")
        streams = [stream for stream in streams if stream.codec_context]
        if not streams:
            raise ScenedetError(f"cannot read {path}: there is no decoder for its video")
        yield container, max(streams, key=lambda stream: stream.width * stream.height)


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
