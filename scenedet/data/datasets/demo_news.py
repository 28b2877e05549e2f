"""Generated newscasts of two channels. They prove the pipeline, and nothing about real news."""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scenedet.data.datasets.news import News
from scenedet.data.generated.folder import generating
from scenedet.data.generated.newscast.script import CHANNELS
from scenedet.data.generated.newscast.video import Newscast
from scenedet.errors import ScenedetError
from scenedet.files import write_text

log = logging.getLogger(__name__)
_REVISION = 1  # raised when the same settings give other newscasts
_RECIPE = ("programmes", "test_programmes", "stories", "breaks", "height", "frame_rate", "seed")


@dataclass
class DemoNews(News):
    """Written on first use, to the feature cache unless a `root` is given.

    The channels take turns, and the last `test_programmes` are the test set. Each programme has
    `stories` stories, with `breaks` runs of adverts among them.
    """

    programmes: int = 12
    test_programmes: int = 4
    stories: int = 16
    breaks: int = 2
    height: int = 180
    frame_rate: int = 5
    seed: int = 0

    name = "demo_news"

    def __post_init__(self) -> None:
        self._check()
        recipe = {key: getattr(self, key) for key in _RECIPE} | {"revision": _REVISION}
        with generating(self.name, self.root, recipe) as self.root:
            for index in range(self.programmes):
                self._write(index)
        super().__post_init__()

    def newscast(self, index: int) -> Newscast:
        """The script and timing of a programme: the truth about its every feature."""
        rng, channel = np.random.default_rng([self.seed, index]), CHANNELS[index % len(CHANNELS)]
        return Newscast.make(rng, channel, self.stories, self.breaks, self.frame_rate)

    def video(self, index: int) -> Path:
        """Names hold the seed, so a model never takes another seed's programmes for its own."""
        part = "test" if index >= self.programmes - self.test_programmes else "development"
        channel = CHANNELS[index % len(CHANNELS)].name
        return self.root / part / channel / f"{channel}_{self.seed}_{index:02}.mp4"

    def _write(self, index: int) -> None:
        video = self.video(index)
        if not all(video.with_suffix(suffix).exists() for suffix in (".mp4", ".srt", ".txt")):
            log.info("generating %s (%d of %d)", video.name, index + 1, self.programmes)
            newscast = self.newscast(index)
            newscast.write(np.random.default_rng([self.seed, index, 1]), video, self.height)
            times = "".join(f"{second:.2f}\n" for second in newscast.boundaries)
            write_text(video.with_suffix(".txt"), f"start\n{times}")

    def _check(self) -> None:
        limits = {
            "programmes": (1, 1000),
            "test_programmes": (0, self.programmes),
            "stories": (2, 200),
            "breaks": (0, self.stories - 1 if isinstance(self.stories, int) else 0),
            "height": (90, 720),
            "frame_rate": (2, 60),
            "seed": (0, 2**32),
        }
        for key, (least, most) in limits.items():
            if not (isinstance(value := getattr(self, key), int) and least <= value <= most):
                raise ScenedetError(
                    f"data.{key} must be a whole number, {least} to {most}, not {value}"
                )
