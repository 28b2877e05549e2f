"""Open a media file and read its packets."""

import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, cast

import av
from av.container import Flags, InputContainer
from av.stream import Discard, Stream
from av.video.stream import VideoStream

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.media.decode.jumps import closed_up
from scenedet.media.decode.streams import may_jump as may_jump
from scenedet.media.decode.streams import moving_pictures, picture_stream, sound_stream
from scenedet.media.decode.streams import start_seconds as start_seconds
from scenedet.media.decode.structure import has_avi_index
from scenedet.media.source import Source as Source
from scenedet.media.source import open_bytes, source_label
from scenedet.media.source import source_name as source_name

# These name other files or addresses, which the user did not give and the cache cannot watch.
_PLAYLISTS = {"concat", "dash", "hls", "imf", "sdp", "vobsub", "webm_dash_manifest"}
_OPTIONS = {"format_whitelist": ",".join(sorted(av.formats_available - _PLAYLISTS))}
# Each suits one format. PyAV warns of an unused option unless it is offered to the streams too.
_FORMAT_OPTIONS = {
    "merge_pmt_versions": "1",  # a broadcast may move its picture to another stream number
    "pattern_type": "none",  # "%d" in an image's name is no sequence of files
}
# Before PyAV 19, a tag that is not UTF-8 would make the whole file unreadable.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__ < "19" else {}
_MOST_FAILURES = 100_000  # in a row, before the rest of a file is given up
_BATCH_PACKETS = 32


@contextmanager
def open_media(source: Source) -> Iterator[InputContainer]:
    """Open one local file. Its name is never a URL, and its content cannot open anything else."""
    with open_bytes(source) as file:
        try:
            options = _OPTIONS | _avi_options(file)
            if isinstance(source, Path):
                container = _opened(f"file:{source.absolute()}", options, "file")
            else:
                container = _uninterrupted(lambda: _opened(file, options, "none"))
            with container:
                yield container
        except av.FFmpegError as error:
            reason = _reason(error, file)
            raise ScenedetError(f"cannot read {source_label(source)}: {reason}") from error


@contextmanager
def open_video(source: Source) -> Iterator[tuple[InputContainer, VideoStream]]:
    with open_media(source) as container:
        label, stream = source_label(source), picture_stream(container)
        if not moving_pictures(container):
            raise ScenedetError(f"cannot read {label}: it holds no video")
        if stream is None:
            raise ScenedetError(f"cannot read {label}: there is no decoder for its video")
        bounds.check_size(stream.codec_context.width, stream.codec_context.height, label)
        yield container, stream


def has_picture(source: Source) -> bool:
    with open_media(source) as container:
        return bool(moving_pictures(container))


def packets(*streams: Stream) -> Iterator[av.Packet]:
    """All that can be read of the streams, in the file's order and with jumps closed up.

    A packet plays at `pts * time_base - start_seconds(container)`.
    """
    container = cast(InputContainer, streams[0].container)
    wanted = {stream.index for stream in streams}
    if may_jump(container):
        guides = [s for s in (picture_stream(container), sound_stream(container)) if s]
        needed = [*{stream.index: stream for stream in (*guides, *streams)}.values()]
        # To guess a display time, FFmpeg would hold packets until a clock that fell has caught up.
        container.flags &= ~cast(int, Flags.gen_pts.value)
        read = closed_up(stored_packets(container, needed), needed, wanted)
    else:
        read = stored_packets(container, streams)
    if container.format.name == "avi":
        read = _in_decoding_order(read)
    return (packet for packet in read if packet.size and packet.stream_index in wanted)


def stored_packets(container: InputContainer, streams: Sequence[Stream]) -> Iterator[av.Packet]:
    """With the timestamps that the file has."""
    indices = {stream.index for stream in streams}
    for stream in container.streams:
        stream.discard = Discard.default if stream.index in indices else Discard.all
    read = _past_damage(container, streams)
    if container.name.startswith("file:"):
        yield from read
        return
    while batch := _uninterrupted(lambda: list(islice(read, _BATCH_PACKETS))):
        yield from batch


def _past_damage(container: InputContainer, streams: Sequence[Stream]) -> Iterator[av.Packet]:
    failures = 0
    while failures < _MOST_FAILURES:
        try:
            for packet in container.demux(*streams):
                if failures:
                    packet.is_corrupt, failures = True, 0
                yield packet
            return
        except IndexError:  # PyAV trips at the very end, over a stream that appeared midway.
            return
        except av.FFmpegError as error:
            if isinstance(error, OSError) and not isinstance(error, BlockingIOError):
                raise  # The disk has failed, not the file, and a short result would be cached.
            failures += 1


def _opened(file: str | BinaryIO, options: dict[str, str], protocol: str) -> InputContainer:
    options = options | {"protocol_whitelist": protocol}
    return av.open(file, "r", options=_FORMAT_OPTIONS, container_options=options, **_ANY_TAGS)


def _avi_options(file: BinaryIO) -> dict[str, str]:
    """Read a whole AVI by its index. Counting chunks, all after a damaged one would be early."""
    is_indexed = has_avi_index(file)
    file.seek(0)
    return {"fflags": "+sortdts"} if is_indexed else {}


def _in_decoding_order(read: Iterator[av.Packet]) -> Iterator[av.Packet]:
    """AVI has no display times, and FFmpeg's guesses are a frame late. The clock sorts these."""
    for packet in read:
        packet.pts = packet.dts
        yield packet


def _uninterrupted[T](read: Callable[[], T]) -> T:
    """PyAV takes Ctrl-C inside a file object's `read` for the file's end. Threads get none."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(read).result()


def _reason(error: av.FFmpegError, file: BinaryIO) -> str:
    file.seek(0)
    head = file.read(1024)
    if re.search(rb"#EXTM3U|ffconcat version|<MPD|<CompositionPlaylist", head):
        return "it is a playlist; join its parts into one file first"
    if isinstance(error, OSError | MemoryError):
        return str(error.strerror)
    if head[4:8] == b"ftyp":
        return "its index is missing or damaged, as in a recording or copy that did not finish"
    return "it is not a video, or it is damaged"
