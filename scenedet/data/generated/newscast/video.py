"""Write a generated newscast: a video with speech, and subtitles that lag behind it."""

import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pysubs2
from numpy.typing import NDArray

from scenedet.data.generated.newscast.picture import frames
from scenedet.data.generated.newscast.script import Channel, Line, running_order
from scenedet.data.generated.newscast.sound import mixed, speech
from scenedet.files import write_text
from scenedet.media.audio import SAMPLE_RATE
from scenedet.media.write.video import write_video

LEAST_STORY_SECONDS = 15
_CUE_LETTERS = 42
_VIDEO = {"preset": "ultrafast", "crf": "26", "threads": "1", "g": "50"}


@dataclass(frozen=True)
class Newscast:
    """A line's pictures start at its `edges` frame, halfway through the pause before its speech."""

    channel: Channel
    lines: list[Line]
    said: list[NDArray]
    starts: NDArray
    edges: NDArray
    frame_rate: int

    @classmethod
    def make(
        cls, rng: np.random.Generator, channel: Channel, stories: int, breaks: int, frame_rate: int
    ) -> Newscast:
        lines = running_order(rng, channel, stories, breaks)
        said = speech([(line.voice, line.text) for line in lines])
        edges: list[float] = []
        starts, now, opened = [], 0.0, -np.inf
        for line, samples in zip([*lines, None], [*map(len, said), 0], strict=True):
            half_pause = line.pause / 2 if line else 0.5
            now += half_pause * bool(edges)
            if not line or line.opens:
                now = opened = max(now, opened + LEAST_STORY_SECONDS + 1 / frame_rate)
            edges.append(round(now * frame_rate))
            starts.append(now + half_pause)
            now += half_pause + samples / SAMPLE_RATE
        return cls(channel, lines, said, np.array(starts[:-1]), np.array(edges), frame_rate)

    @property
    def boundaries(self) -> list[float]:
        """The seconds at which a story or a break starts, but for the first."""
        opens = [bool(line.opens) for line in self.lines]
        return (self.edges[:-1][opens][1:] / self.frame_rate).tolist()

    def write(self, rng: np.random.Generator, video: Path, height: int) -> None:
        end = self.edges[-1] / self.frame_rate
        size = round(height * 8 / 9) * 2, height // 2 * 2
        pictures = frames(self.channel, self.lines, self.edges, size, self.frame_rate)
        sound = mixed(rng, self.lines, self.said, self.starts, end)
        write_video(video, pictures, self.frame_rate, options=_VIDEO, sound=sound)
        write_text(video.with_suffix(".srt"), self._subtitles(rng, end))

    def _subtitles(self, rng: np.random.Generator, end: float) -> str:
        """As a live captioner's: late by a varying time, and each up until the next is typed."""
        cues: list[tuple[float, str]] = []
        for line, samples, start in zip(self.lines, self.said, self.starts, strict=True):
            rows = textwrap.wrap(line.text, _CUE_LETTERS)
            shares = np.cumsum([0, *map(len, rows)]) / sum(map(len, rows))
            lag = self.channel.caption_lag + rng.uniform(-0.4, 0.4)
            times = start + lag + shares[:-1] * len(samples) / SAMPLE_RATE
            cues += zip(times, rows, strict=True) if line.subtitled else []
        file, shown = pysubs2.SSAFile(), 0.0
        for (start, text), (following, _) in zip(cues, [*cues[1:], (end, "")], strict=True):
            start = min(max(start, shown), end - 0.2)
            shown = min(max(following, start + 0.2), start + 5, end)
            file.append(pysubs2.SSAEvent(round(1000 * start), round(1000 * shown), text=text))
        return file.to_string("srt")
