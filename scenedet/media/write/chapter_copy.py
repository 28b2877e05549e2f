"""Copy a recording with chapters inside, packet by packet and without re-encoding."""

import logging
from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer
from av.stream import Stream

from scenedet.errors import ScenedetError
from scenedet.files import Replacing
from scenedet.media.decode.container import open_media, packets, start_seconds
from scenedet.timeline import Segmentation

log = logging.getLogger(__name__)

FORMATS = {
    **dict.fromkeys((".mp4", ".m4v", ".m4a", ".m4b"), "mp4"),
    **dict.fromkeys((".mkv", ".mka"), "matroska"),
    **{".mov": "mov", ".webm": "webm", ".mp3": "mp3", ".ogg": "ogg", ".opus": "opus"},
}
_TICK = Fraction(1, 1000)


def write_chapter_copy(
    result: Segmentation, source: Path, path: Path, replacing: Replacing
) -> None:
    """The segments take the place of any chapters that the source has."""
    with open_media(source) as original, replacing(path) as scratch:
        origin = start_seconds(original)
        try:
            with av.open(f"file:{scratch}", "w", FORMATS[path.suffix.lower()]) as copy:
                copy.metadata.update(original.metadata)
                streams = {s: _twin(copy, s) for s in original.streams if _is_copied(s, path)}
                copy.set_chapters(_chapters(result))
                copy.start_encoding()
                for packet in packets(*streams):
                    if packet.size:
                        _move_earlier(packet, origin)
                        packet.stream = streams[original.streams[packet.stream_index]]
                        copy.mux(packet)
        except (av.FFmpegError, ValueError) as error:
            if isinstance(error, OSError):
                raise
            raise ScenedetError(
                f"cannot copy {source} into {path} without re-encoding "
                f"({getattr(error, 'strerror', error)}): try the extension .mkv"
            ) from error


def _is_copied(stream: Stream, path: Path) -> bool:
    """Data tracks are not. The muxer makes QuickTime's, for chapters and timecode, anew."""
    tags = stream.metadata
    is_remade = tags.get("handler_name") == "SubtitleHandler" or "timecode" in tags
    if stream.type == "data" and not is_remade:
        log.warning("warning: %s leaves out data track %d", path, stream.index + 1)
    return stream.type != "data"


def _twin(copy: OutputContainer, stream: Stream) -> Stream:
    twin = copy.add_stream_from_template(stream, opaque=True)
    twin.metadata.update(stream.metadata)
    twin.disposition = stream.disposition.value  # type: ignore[assignment]
    return twin


def _chapters(result: Segmentation) -> list:
    return [
        {
            "id": number,
            "start": round(segment.start / _TICK),
            "end": round(segment.end / _TICK),
            "time_base": _TICK,
            "metadata": {"title": title.encode(errors="replace").decode().replace("\0", " ")},
        }
        for number, (segment, title) in enumerate(
            zip(result.segments, result.titles, strict=True), 1
        )
    ]


def _move_earlier(packet: av.Packet, seconds: float) -> None:
    """The copy's clock starts at 0, as the chapters' does."""
    ticks = round(seconds / packet.time_base) if packet.time_base else 0
    packet.pts, packet.dts = (None if t is None else t - ticks for t in (packet.pts, packet.dts))
