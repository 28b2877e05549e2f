"""One short film with a beep at each cut, written in the forms that archives hold."""

from dataclasses import dataclass, field
from fractions import Fraction

import av
import numpy as np

from scenedet.media.audio import SAMPLE_RATE, sound_blocks
from tests import footage

FRAMES = 200
CUTS = [cut for cut in footage.CUTS if cut < FRAMES]
QUICK = {
    "libx264": {"preset": "superfast", "x264-params": "scenecut=0:b-adapt=0:bframes=2"},
    "libx265": {"preset": "ultrafast", "x265-params": "log-level=0:scenecut=0:pools=none"},
    "libvpx": {"deadline": "realtime", "cpu-used": "8"},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8"},
    "libsvtav1": {"preset": "12", "svtav1-params": "rc=1:lp=1"},
}


@dataclass
class Track:
    """Sound from `start` to `end`, in the picture's seconds. `beeps` default to the cuts."""

    codec: str = "mp2"
    layout: str = "stereo"
    rate: int = 48000
    start: float = 0
    end: float = FRAMES / 25
    beeps: list | None = None
    channel: int = 0
    disposition: av.stream.Disposition | None = None


@dataclass
class Form:
    """`stamps` count frames at `rate`. `start` is added to every timestamp, in seconds."""

    codec: str = "libx264"
    options: dict = field(default_factory=dict)
    pixels: str = "yuv420p"
    size: tuple = footage.SIZE
    rate: Fraction | int = 25
    stamps: np.ndarray | None = None
    start: float = 0
    tracks: tuple = ()
    muxer: dict = field(default_factory=dict)
    tags: dict = field(default_factory=dict)
    pictures: object = None  # a function of the film's frames
    setup: object = None  # a function of the stream

    @property
    def seconds(self):
        return (np.arange(FRAMES) if self.stamps is None else self.stamps) / float(self.rate)

    def write(self, path):
        with av.open(f"file:{path}", "w", container_options=self.muxer) as container:
            container.metadata.update(self.tags)
            self.add_to(container)
        return path

    def add_to(self, container):
        video = self.video_stream(container)
        sounds = [sound_packets(container, t, self.seconds[CUTS], self.start) for t in self.tracks]
        mux(container, self.video_packets(video), *sounds)

    def video_stream(self, container):
        options = {"g": "25", "b": "500k", **QUICK.get(self.codec, {}), **self.options}
        stream = container.add_stream(self.codec, self.rate, options)
        (stream.codec_context.width, stream.codec_context.height), stream.codec_context.pix_fmt = (
            self.size,
            self.pixels,
        )
        stream.codec_context.thread_count = 1
        if self.setup:
            self.setup(stream)
        return stream

    def video_packets(self, stream):
        pictures, packets = footage.frames()[:FRAMES], []
        for index, picture in enumerate(self.pictures(pictures) if self.pictures else pictures):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture, np.uint8), "rgb24")
            stamp = index if self.stamps is None else int(self.stamps[index])
            frame.pts, frame.time_base = (
                stamp + round(self.start * self.rate),
                1 / Fraction(self.rate),
            )
            packets += stream.encode(frame)
        return packets + stream.encode()


def sound_packets(container, track, beeps, start):
    # The default AAC coder of FFmpeg 9 never gets through a beep in digital silence.
    options = {"aac_coder": "fast"} if track.codec == "aac" else {}
    stream = container.add_stream(track.codec, track.rate, options, layout=track.layout)
    stream.codec_context.thread_count = 1
    if track.disposition is not None:
        stream.disposition = track.disposition
    seconds = np.arange(round(track.start * track.rate), track.end * track.rate) / track.rate
    samples = np.zeros((stream.codec_context.channels, len(seconds)), np.float32)
    for beep in beeps if track.beeps is None else track.beeps:
        on = (seconds >= beep) & (seconds < beep + 0.06)
        samples[track.channel, on] = 0.7 * np.sin(2000 * np.pi * seconds[on])

    def encoded():  # Not before all streams are added.
        for at in range(0, len(seconds), 1920):
            part = np.ascontiguousarray(samples[:, at : at + 1920].T).reshape(1, -1)
            frame = av.AudioFrame.from_ndarray(part, "flt", track.layout)
            frame.sample_rate, frame.time_base = track.rate, Fraction(1, track.rate)
            frame.pts = round((start + seconds[at]) * track.rate)
            yield from stream.encode(frame)
        yield from stream.encode()

    return encoded()


def mux(container, *streams):
    packets = [packet for stream in streams for packet in stream]
    for packet in sorted(packets, key=lambda packet: (packet.dts or 0) * packet.time_base):
        container.mux(packet)


def beep_seconds(source):
    samples = np.concatenate([np.zeros(0), *sound_blocks(source, SAMPLE_RATE)])
    loud = np.flatnonzero(np.abs(samples) > 0.3 * np.abs(samples).max(initial=0.01))
    return (loud[np.diff(loud, prepend=-SAMPLE_RATE) > SAMPLE_RATE / 25] / SAMPLE_RATE).tolist()
