"""Closed captions whose `>>>` marks are the labels. A fold tests on one year."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from scenedet.data.folds import Split
from scenedet.data.spoken_corpus import SpokenCorpus
from scenedet.errors import ScenedetError
from scenedet.features.programme import Programme
from scenedet.features.text.story_marks import story_marks
from scenedet.features.video import Needs
from scenedet.media.transcript import is_transcript, read_transcript
from scenedet.tasks import STORIES
from scenedet.transcript import Transcript

_TRAINING_ONLY = "redhen"


@dataclass
class NewsCaptions(SpokenCorpus):
    """`YEAR/CHANNEL_….srt`, and with `red_hen` the files in `redhen/`, which only ever train.

    Programmes of one day repeat each other, so validation holds out a whole channel.
    """

    red_hen: bool = True

    name = "news_captions"
    task = STORIES
    how_to_get = "Put caption files with >>> marks in a folder for each year, such as 2015/."

    def __post_init__(self) -> None:
        self._transcripts: dict[str, Transcript] = {}
        super().__post_init__()

    @cached_property
    def _paths(self) -> dict[str, Path]:
        folders = rf"\d+|{_TRAINING_ONLY}" if self.red_hen else r"\d+"
        return {
            re.sub(r"\.cc\d$", "", path.stem): path
            for path in sorted(self.root.glob("*/*"))
            if is_transcript(path) and re.fullmatch(folders, path.parent.name)
        }

    def find_names(self) -> list[str]:
        return list(self._paths)

    def channel(self, name: str) -> str:
        return _TRAINING_ONLY if self._year(name) == _TRAINING_ONLY else name.split("_")[0]

    def programme(self, name: str, needs: Needs) -> Programme:
        if not (transcript := self._transcript(name)).cues:
            raise ScenedetError(f"{self._paths[name]} has no captions")
        return Programme.of_words(transcript, self.channel(name))

    def boundaries(self, name: str, programme: Programme) -> list[float]:
        return story_marks(self._transcript(name))

    def is_labelled_by_marks(self, name: str) -> bool:
        return True

    @property
    def folds(self) -> int:
        return len(self._years)

    @property
    def test_names(self) -> list[str]:
        return [name for name in self.names if self._year(name) != _TRAINING_ONLY]

    def split(self, fold: int | None, seed: int) -> Split:
        year = None if fold is None else self._years[fold]
        test = [name for name in self.names if self._year(name) == year]
        rest = [name for name in self.names if self._year(name) != year]
        if not rest:
            raise ScenedetError(f"{self.root} has one year, and a fold trains on another")
        return min(self.rounds(Split(rest, [], test)), key=lambda each: len(each.validation))

    def rounds(self, split: Split) -> list[Split]:
        """Each channel in turn: one captioner's habits alone would set the threshold badly."""
        rest = sorted(split.training + split.validation)
        channels = sorted({*map(self.channel, rest)} - {_TRAINING_ONLY})
        held_out = ([name for name in rest if self.channel(name) == each] for each in channels)
        rounds = [Split([n for n in rest if n not in own], own, split.test) for own in held_out]
        return [each for each in rounds if each.training] or [split]

    @property
    def _years(self) -> list[str]:
        return sorted({*map(self._year, self.test_names)})

    def _year(self, name: str) -> str:
        return self._paths[name].parent.name

    def _transcript(self, name: str) -> Transcript:
        if name not in self._transcripts:
            self._transcripts[name] = read_transcript(self._paths[name])
        return self._transcripts[name]
