"""A video's sound tracks, read once and handed out to one clip after another."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from fractions import Fraction
from itertools import chain, repeat

import av
import numpy as np
from av.audio.stream import AudioStream
from av.container import OutputContainer
from numpy.typing import NDArray

from scenedet.media.audio import placed_sound
from scenedet.media.decode.container import open_media
from scenedet.media.decode.streams import moving_pictures, sound_stream
from scenedet.media.source import Source, source_label

# The smallest that holds so many channels. AAC's other layouts play in few programs.
_LAYOUTS = {1: "mono", 2: "stereo", 3: "5.1", 4: "5.1", 5: "5.1", 6: "5.1", 7: "7.1", 8: "7.1"}
_BITS_PER_SAMPLE = 2


class SoundTrack:
    """A whole stream, or one `pair` of the channels of a master."""

    def __init__(self, stream: AudioStream, label: str, pair: int | None) -> None:
        self._language = stream.language
        self._rate = 44100 if stream.codec_context.sample_rate == 44100 else 48000
        if pair is None:
            self._layout = _LAYOUTS.get(stream.codec_context.channels, "stereo")
            pieces = placed_sound(stream, label, self._rate, self._layout)
        else:
            self._layout = _LAYOUTS[min(stream.codec_context.channels - 2 * pair, 2)]
            whole = placed_sound(stream, label, self._rate, stream.codec_context.layout.name)
            pieces = (samples[2 * pair : 2 * pair + 2] for samples in whole)
        self._channels = av.AudioLayout(self._layout).nb_channels
        silence = np.zeros((self._channels, self._rate), np.float32)
        self._pieces = chain(pieces, repeat(silence))
        self._held: NDArray = silence[:, :0]
        self._position = self._clip_start = 0

    def add_to(self, clip: OutputContainer, start: float) -> AudioStream:
        """Go on to a clip that begins at `start`."""
        for _ in self._samples_until(start):
            pass
        self._clip_start = self._position
        stream = clip.add_stream("aac", self._rate, {"aac_coder": "fast"}, layout=self._layout)
        stream.codec_context.bit_rate = _BITS_PER_SAMPLE * self._rate * self._channels
        # The threads of PyAV's hidden resampler would hang a process that is forked later.
        stream.codec_context.thread_count = 1
        if self._language:
            stream.metadata["language"] = self._language
        return stream

    def frames_until(self, seconds: float) -> Iterator[av.AudioFrame]:
        for samples in self._samples_until(seconds):
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples), "fltp", self._layout)
            frame.sample_rate, frame.time_base = self._rate, Fraction(1, self._rate)
            frame.pts = self._position - frame.samples - self._clip_start
            yield frame

    def _samples_until(self, seconds: float) -> Iterator[NDArray]:
        while (wanted := round(seconds * self._rate) - self._position) > 0:
            while not self._held.size:
                self._held = next(self._pieces)
            samples, self._held = self._held[:, :wanted], self._held[:, wanted:]
            self._position += samples.shape[1]
            yield samples


def sound_tracks(source: Source, stack: ExitStack) -> list[SoundTrack]:
    """The main track first. Each has its own reader, so no way of interleaving fills the memory."""
    with open_media(source) as container:
        main = sound_stream(container)
        # In a recording of several programmes, the other tracks belong to other pictures.
        others = container.streams.audio if len(moving_pictures(container)) == 1 else ()
        streams = [
            s for s in (main, *others) if s and s.codec_context and s.codec_context.sample_rate
        ]
        parts = [(stream.index, pair) for stream in streams for pair in _pairs(stream)]
    tracks = []
    for number, pair in dict.fromkeys(parts):
        stream = stack.enter_context(open_media(source)).streams[number]
        assert isinstance(stream, AudioStream)
        tracks.append(SoundTrack(stream, source_label(source), pair))
    return tracks


def _pairs(stream: AudioStream) -> Sequence[int | None]:
    """Channels that no layout can hold are kept two to a track, as broadcasters pair them."""
    codec = stream.codec_context
    is_placed = codec.channels in (1, 2, 6, 8) or "channels" not in codec.layout.name
    return [None] if is_placed and codec.channels <= 8 else range((codec.channels + 1) // 2)
