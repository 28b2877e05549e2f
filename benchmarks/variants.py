"""Larger and longer versions of a video."""

from collections.abc import Iterator
from itertools import islice
from math import ceil, inf
from pathlib import Path

import av


def resized(video: Path, folder: Path, height: int, *, b_frames: int = 3, share: float = 1) -> Path:
    """The first `share` of the video in H.264, by x264's `veryfast` preset at its usual quality.

    The sound is copied.
    """
    path = folder / f"{video.stem}_{height}p.mp4"
    with av.open(video) as source, av.open(path, "w") as target:
        old = source.streams.video[0]
        new = target.add_stream(
            "libx264", old.guessed_rate, {"preset": "veryfast", "bf": str(b_frames)}
        )
        was, codec = old.codec_context, new.codec_context
        codec.width, codec.height = round(height * was.width / was.height / 2) * 2, height
        codec.thread_type = "FRAME"
        sounds = {s.index: target.add_stream_from_template(s) for s in source.streams.audio[:1]}

        def pictures() -> Iterator[av.VideoFrame]:
            for packet in source.demux([old.index, *sounds]):
                if packet.stream_index == old.index:
                    yield from old.decode(packet)
                elif packet.size:
                    packet.stream = sounds[packet.stream_index]
                    target.mux(packet)

        frames = share * (source.duration or 0) / av.time_base * new.codec_context.framerate
        for index, frame in enumerate(islice(pictures(), ceil(frames) or None)):
            frame.pts, frame.time_base = index, 1 / new.codec_context.framerate
            frame.pict_type = av.video.frame.PictureType.NONE
            target.mux(new.encode(frame))
        target.mux(new.encode())
    return path


def looped(video: Path, folder: Path, *, hours: float) -> Path:
    """The same packets of picture and sound again and again."""
    path = folder / f"{video.stem}_{hours:g}_hours.mkv"
    with av.open(video) as source, av.open(path, "w") as target:
        old = [*source.streams.video[:1], *source.streams.audio[:1]]
        new = {stream.index: target.add_stream_from_template(stream) for stream in old}
        seconds = (source.duration or 1) / av.time_base
        ends = dict.fromkeys(new, -inf)
        for turn in range(round(3600 * hours / seconds)):
            shifts = {
                stream.index: round(turn * seconds / (stream.time_base or 1)) for stream in old
            }
            with av.open(video) as again:
                for packet in again.demux(list(new)):
                    index = packet.stream_index
                    if not packet.size or packet.pts is None:
                        continue
                    packet.pts += shifts[index]
                    if packet.dts is not None:
                        packet.dts += shifts[index]
                        if packet.dts <= ends[index]:  # An encoder's run-up overlaps the last turn.
                            continue
                        ends[index] = packet.dts
                    packet.stream = new[index]
                    target.mux(packet)
    return path
