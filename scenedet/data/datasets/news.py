"""A news benchmark such as TRECVID's: videos by channel, boundary times, and a published split."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from scenedet.data.datasets.spoken_folder import SpokenFolder
from scenedet.data.folds import Split
from scenedet.data.labelled import LabelledProgramme
from scenedet.data.spoken_corpus import SpokenCorpus
from scenedet.errors import ScenedetError
from scenedet.features.news.region import Logo, Region
from scenedet.features.news.signals import channel_logo
from scenedet.features.video import Needs

log = logging.getLogger(__name__)
_DEVELOPMENT = {"development", "dev", "devel", "train", "training", "validation", "val"}
_TEST = {"test", "testing"}


@dataclass
class News(SpokenFolder):
    """`CHANNEL/NAME.mp4`, or with a published split that under `development/` and `test/`.

    `logo_regions` says where to look for a channel's logo: `[left, top, right, bottom]` as shares
    of the picture, or `auto` to learn the logo from all of its programmes outside `test/`.
    """

    logo_regions: Mapping[str, Sequence[float] | str] = field(default_factory=dict)

    name = "news"
    how_to_get = "Put each video in its channel's folder, with its boundary times in NAME.txt."
    manual = "docs/news.md"

    def __post_init__(self) -> None:
        super().__post_init__()
        channels = sorted({*self._channels.values()})
        self._logos: dict[str, Logo | Region | None] = {}
        for channel, region in self.logo_regions.items():
            if channel not in channels:
                raise ScenedetError(
                    f"data.logo_regions names {channel}, but the channels are {', '.join(channels)}"
                )
            if region != "auto":
                self._logos[channel] = Region.of(region)

    def channel(self, name: str) -> str:
        return self._channels[name]

    def load(self, name: str, needs: Needs) -> LabelledProgramme:
        """Programmes count whole: what follows the last story is a segment, and is not cut off."""
        return SpokenCorpus.load(self, name, needs)

    @property
    def folds(self) -> int:
        return 1 if self._published_test else len(self.names)

    @property
    def test_names(self) -> list[str]:
        return self._published_test or self.names

    def split(self, fold: int | None, seed: int) -> Split:
        if fold is not None and self._published_test:
            return self.testing_on(self._published_test, seed)
        return super().split(fold, seed)

    @cached_property
    def _published_test(self) -> list[str]:
        return [name for name in self.names if _TEST & {*map(str.lower, self._folders(name))}]

    @cached_property
    def _channels(self) -> dict[str, str]:
        """Folders that differ only in letter case are one channel."""
        channels: dict[str, str] = {}
        spellings: dict[str, str] = {}
        for name in self.names:
            own = (each for each in self._folders(name) if each.lower() not in _DEVELOPMENT | _TEST)
            channel = next(own, "")
            channels[name] = spellings.setdefault(channel.casefold(), channel)
        return channels

    def _folders(self, name: str) -> tuple[str, ...]:
        return self._files[name].source.parent.relative_to(self.root).parts

    def logo(self, channel: str) -> Logo | Region | None:
        if channel in self.logo_regions and channel not in self._logos:
            own = sorted({*self.names} - {*self._published_test})
            sources = (self._files[name].source for name in own if self.channel(name) == channel)
            logo = self._logos[channel] = channel_logo(sources)
            log.info("the logo of %s: %s", channel, logo.region if logo else "none was found")
        return self._logos.get(channel)
