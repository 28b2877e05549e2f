"""News videos in a folder for each channel, with their boundary times beside them."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from scenedet.data.folds import Split
from scenedet.data.news_corpus import NewsCorpus
from scenedet.errors import ScenedetError
from scenedet.features.news.region import Region
from scenedet.features.news.signals import channel_logo_region, programme_of
from scenedet.features.programme import Programme
from scenedet.features.transcripts import find_words
from scenedet.features.video import Needs
from scenedet.formats.beside import labels_beside
from scenedet.formats.labels import read_labels
from scenedet.pipeline.folders import videos_in

log = logging.getLogger(__name__)
_DEVELOPMENT = {"development", "dev", "devel", "train", "training", "validation", "val"}
_TEST = {"test", "testing"}


class _Entry(NamedTuple):
    video: Path
    labels: Path
    channel: str
    is_test: bool


@dataclass
class News(NewsCorpus):
    """`CHANNEL/NAME.mp4`, or with a published split that under `development/` and `test/`.

    `logo_regions` says where to look for a channel's logo: `[left, top, right, bottom]` as shares
    of the picture, or `auto` to find that from all of its programmes outside `test/`.
    """

    logo_regions: Mapping[str, Sequence[float] | str] = field(default_factory=dict)
    transcribe: bool = False

    name = "news"
    how_to_get = "Put each video in its channel's folder, with its boundary times in NAME.txt."

    def __post_init__(self) -> None:
        super().__post_init__()
        channels = sorted({*map(self.channel, self.names)})
        self._regions: dict[str, Region | None] = {}
        for channel, region in self.logo_regions.items():
            if channel not in channels:
                raise ScenedetError(
                    f"data.logo_regions names {channel}, but the channels are {', '.join(channels)}"
                )
            if region != "auto":
                self._regions[channel] = Region.of(region)

    def find_names(self) -> list[str]:
        return list(self._entries)

    def channel(self, name: str) -> str:
        return self._entries[name].channel

    def programme(self, name: str, needs: Needs) -> Programme:
        video, _, channel, _ = self._entries[name]
        words = find_words(video, transcribe=self.transcribe) if needs.words else None
        programme = programme_of(video, words, channel, logo_region=self._logo_region(channel))
        return programme if needs.signals else replace(programme, signals={})

    def boundaries(self, name: str, programme: Programme) -> list[float]:
        """Where labels give ends, what lies between two stories or after the last is a segment."""
        path, whole = self._entries[name].labels, programme.stories([])
        labels = read_labels(path, whole, task="stories", edge_seconds=programme.frame_seconds)
        if not labels.is_human_made:
            raise ScenedetError(f"{path} is a result that nobody has corrected, so it is no truth")
        return [segment.end for segment in labels.segments if segment.end < programme.duration]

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

    @property
    def _published_test(self) -> list[str]:
        return [name for name in self.names if self._entries[name].is_test]

    @cached_property
    def _entries(self) -> dict[str, _Entry]:
        entries: dict[str, _Entry] = {}
        spellings: dict[str, str] = {}
        for video in videos_in(self.root) if self.root.is_dir() else ():
            if (labels := labels_beside(video, "stories")) is None:
                log.warning("leaving out %s: it has no labels, such as %s.txt", video, video.stem)
                continue
            if twin := entries.get(video.stem):
                raise ScenedetError(f"{twin.video} and {video} have one name: rename one of them")
            folders = video.relative_to(self.root).parts[:-1]
            channel = next((f for f in folders if f.lower() not in _DEVELOPMENT | _TEST), "")
            channel = spellings.setdefault(channel.casefold(), channel)
            is_test = any(folder.lower() in _TEST for folder in folders)
            entries[video.stem] = _Entry(video, labels, channel, is_test)
        return entries

    def _logo_region(self, channel: str) -> Region | None:
        if channel in self.logo_regions and channel not in self._regions:
            own = [
                e.video for e in self._entries.values() if e.channel == channel and not e.is_test
            ]
            self._regions[channel] = channel_logo_region(own)
            log.info("the logo of %s: %s", channel, self._regions[channel] or "none was found")
        return self._regions.get(channel)
