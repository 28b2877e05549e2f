"""Collections of labelled transcripts with a published split: news bulletins, and talks."""

import csv
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from scenedet.data.folds import Split
from scenedet.data.spoken_corpus import SpokenCorpus
from scenedet.errors import ScenedetError
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.features.video import Needs
from scenedet.files import read_text
from scenedet.formats.labels.reading import read_labels
from scenedet.media.transcript import read_transcript
from scenedet.tasks import CHAPTERS, STORIES

_INDEX = "index.tsv"


class Entry(NamedTuple):
    """A row of the index. The members of a `group` are translations, or one series."""

    set: str
    name: str
    language: str
    split: str
    group: str


def read_index(root: Path) -> dict[str, Entry]:
    """By the programmes' names, which are `SET/NAME`."""
    rows = csv.DictReader(read_text(root / _INDEX).splitlines(), delimiter="\t", restval="")
    if missing := [name for name in Entry._fields if name not in (rows.fieldnames or ())]:
        raise ScenedetError(f"{root / _INDEX} has no column {missing[0]}")
    entries = (Entry(*(row[name] for name in Entry._fields)) for row in rows)
    return {f"{each.set}/{each.name}": each for each in entries if each.name}


@dataclass
class IndexedTranscripts(SpokenCorpus):
    """`SET/NAME.vtt` with `SET/NAME.txt`, as `index.tsv` lists them. No fold trains on `test`.

    `leave_out` names sets and languages that are only tested on. With `each_set_out`, a fold leaves
    one set out and tests on it. `most_programmes` limits what a set gives to training.
    """

    validation_share: float = 0.12
    leave_out: Sequence[str] = ()
    each_set_out: bool = False
    most_programmes: dict[str, int] = field(default_factory=dict)

    how_to_get = f"It needs an {_INDEX}, and a folder of transcripts and labels for each set."
    manual = "docs/news.md"

    def __post_init__(self) -> None:
        super().__post_init__()
        known = {word for each in self.entries.values() for word in (each.set, each.language)}
        if unknown := {*self.leave_out, *self.most_programmes} - known:
            raise ScenedetError(f"{self.root / _INDEX} has no set or language {min(unknown)}")

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return read_index(self.root) if (self.root / _INDEX).is_file() else {}

    def find_names(self) -> list[str]:
        return list(self.entries)

    def channel(self, name: str) -> str:
        return self.entries[name].set

    def programme(self, name: str, needs: Needs) -> Programme:
        if not (transcript := read_transcript(path := self.root / f"{name}.vtt")).cues:
            raise ScenedetError(f"{path} has no captions")
        return Programme.of_words(transcript, self.channel(name), self.task)

    def boundaries(self, name: str, programme: Programme) -> list[float]:
        labels = read_labels(self.root / f"{name}.txt", programme.split_at([]))
        return boundary_seconds(labels).tolist()

    @property
    def folds(self) -> int:
        return len(self._sets) if self.each_set_out else 1

    @property
    def test_names(self) -> list[str]:
        return [name for name in self.names if self.entries[name].split == "test"]

    def split(self, fold: int | None, seed: int) -> Split:
        if fold is None or not self.each_set_out:
            return self.testing_on([] if fold is None else self.test_names, seed)
        own = self._sets[fold]
        return self._split([n for n in self.test_names if self.channel(n) == own], seed, {own})

    def testing_on(self, test: list[str], seed: int) -> Split:
        return self._split(test, seed, set())

    def _split(self, test: list[str], seed: int, also_left_out: set[str]) -> Split:
        """Each set gives its share of validation programmes, in whole groups."""
        left_out, barred = {*self.leave_out, *also_left_out}, {*test, *self.test_names}
        taken, rest = Counter[str](), []
        for name in sorted(self.names, key=lambda name: _lot(self.entries[name].name)):
            entry = self.entries[name]
            if name not in barred and left_out.isdisjoint((entry.set, entry.language)):
                taken[entry.set] += 1
                if taken[entry.set] <= self.most_programmes.get(entry.set, len(self.names)):
                    rest.append(name)
        if not rest:
            raise ScenedetError(f"{self.root} has no programme left to train on")
        held_out = set()
        for own in self._sets:
            groups = {self.entries[name].group for name in rest if self.channel(name) == own}
            count = min(max(round(self.validation_share * len(groups)), 1), len(groups) - 1)
            drawn = sorted(groups, key=lambda group: (_lot(f"{group} {seed}"), group))
            held_out |= {(own, group) for group in drawn[: count * (self.validation_share > 0)]}
        validation = {n for n in rest if (self.channel(n), self.entries[n].group) in held_out}
        return Split(sorted({*rest} - validation), sorted(validation), test)

    @cached_property
    def _sets(self) -> list[str]:
        return sorted({each.set for each in self.entries.values()})


class NewsBulletins(IndexedTranscripts):
    name, task = "news_bulletins", STORIES


class Talks(IndexedTranscripts):
    name, task = "talks", CHAPTERS
    manual = "docs/chapters.md"


def _lot(name: str) -> int:
    """An order that is as good as random, and stays when programmes are added."""
    return zlib.crc32(name.encode())
