"""A small generated data set: real video files with sound and subtitles, and exact labels."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.data.datasets.ovsd import Ovsd
from scenedet.data.generated.folder import generating
from scenedet.data.generated.footage import Location, film
from scenedet.data.generated.textures import palette
from scenedet.files import write_text
from scenedet.formats.times import clock_time
from scenedet.media.audio import SAMPLE_RATE
from scenedet.media.write.video import write_video

_SIZE = (160, 90)
_WORDS_PER_CUE, _CUE_SECONDS = 7, 2.0
_TOPICS = (
    "ice snow glacier frost penguin blizzard seal polar",
    "sand dune camel oasis heat mirage cactus drought",
    "reef coral shark tide whale current kelp lagoon",
    "oak fern moss canopy deer acorn owl timber",
    "cave bat stalactite echo limestone tunnel dark torch",
    "street tram market tower bridge traffic square crowd",
    "wheat barn tractor harvest meadow plough orchard sheep",
    "summit ridge avalanche eagle cliff granite climb valley",
)
_COMMON_WORDS = "the a and of here now then"


@dataclass
class Demo(Ovsd):
    """Written on first use, to the feature cache unless a `root` is given.

    Each scene has a place, a tone and a topic. With `words_only` each shot has a place and a tone
    of its own, so that only the words tell the scenes apart.
    """

    videos: int = 6
    scenes: int = 7
    shot_seconds: float = 2.0
    words_only: bool = False
    seed: int = 0

    name = "demo"

    def __post_init__(self) -> None:
        fields = ("videos", "scenes", "shot_seconds", "frame_rate", "words_only", "seed")
        with generating(self.name, self.root, {f: getattr(self, f) for f in fields}) as self.root:
            for index in range(self.videos):
                if not (self.root / "scenes" / f"demo_{index}.txt").exists():
                    self._write(f"demo_{index}", np.random.default_rng([self.seed, index]))
        super().__post_init__()

    def _write(self, name: str, rng: np.random.Generator) -> None:
        rate = round(self.frame_rate)
        scene_of_shot = np.repeat(np.arange(self.scenes), rng.integers(3, 10, self.scenes))
        lengths = rng.uniform(0.5, 1.5, len(scene_of_shot)) * self.shot_seconds * rate
        shot_edges = np.concatenate([[0], lengths.round().astype(int).clip(2).cumsum()])
        scene_edges = shot_edges[np.searchsorted(scene_of_shot, np.arange(self.scenes + 1))]
        settings = np.arange(len(scene_of_shot)) if self.words_only else scene_of_shot

        pitches = np.exp(rng.uniform(5, 7.5, len(settings)))[settings]
        pitch = np.repeat(pitches, np.diff(shot_edges * SAMPLE_RATE // rate))
        sound = 0.2 * np.sin(2 * np.pi * pitch.cumsum() / SAMPLE_RATE)
        video = self.root / "videos" / f"{name}.mp4"
        frames = _frames(rng, settings, np.diff(shot_edges))
        write_video(
            video,
            frames,
            rate,
            options={"preset": "veryfast", "threads": "1", "x264-params": "cpu-independent=1"},
            sound=sound,
        )
        write_text(video.with_suffix(".srt"), _subtitles(rng, scene_edges / rate))
        for folder, edges in (("shots", shot_edges), ("scenes", scene_edges)):
            rows = "".join(f"{start}\t{end - 1}\n" for start, end in pairwise(edges))
            write_text(self.root / folder / f"{name}.txt", rows)


def _frames(rng: np.random.Generator, settings: NDArray, lengths: NDArray) -> Iterator[NDArray]:
    for shot, length in enumerate(lengths):
        if shot == 0 or settings[shot] != settings[shot - 1]:
            colours = palette(rng)
            places = [Location.make(rng, colours) for _ in range(2)]
        yield from (
            film(rng, places[shot % 2], length, _SIZE, 0.3, calm=True).clip(0, 255).astype(np.uint8)
        )


def _subtitles(rng: np.random.Generator, scene_seconds: NDArray) -> str:
    topics = rng.integers(1, len(_TOPICS), len(scene_seconds)).cumsum() % len(_TOPICS)
    cues: list[str] = []
    for topic, (start, end) in zip(topics, pairwise(scene_seconds), strict=False):
        words = 2 * _TOPICS[topic].split() + _COMMON_WORDS.split()
        for span in pairwise(np.linspace(start, end, int((end - start) / _CUE_SECONDS) + 2)):
            times = " --> ".join(clock_time(time, 2).replace(".", ",") for time in span)
            text = " ".join(rng.choice(words, _WORDS_PER_CUE)).capitalize()
            cues.append(f"{len(cues) + 1}\n{times}\n{text}.\n")
    return "\n".join(cues)
