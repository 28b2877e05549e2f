"""The words of people's chapters and stories, each with the title that they gave it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf
from pathlib import Path

from scenedet.data.datasets.transcripts import NewsBulletins, Talks, read_index
from scenedet.formats.times import parse_seconds
from scenedet.media.transcript import read_transcript
from scenedet.tasks import Task

_TITLED_IN_ENGLISH = "3b1b"  # also where the talk is a translation


@dataclass(frozen=True)
class TitledProgramme:
    """`source` is its set, and `language` is as the index has it. Files are read on request."""

    path: Path
    source: str
    language: str
    task: Task

    @cached_property
    def texts(self) -> list[str]:
        transcript = read_transcript(self.path.with_name(f"{self.path.name}.vtt"))
        edges = [0, *(parse_seconds(start, None) for start, _ in self._lines[1:]), inf]
        return [transcript.text_between(start, end) for start, end in pairwise(edges)]

    @cached_property
    def titles(self) -> list[str | None]:
        """Only those in the programme's language."""
        is_foreign = self.source == _TITLED_IN_ENGLISH and self.language != "en"
        return [None if is_foreign else title or None for _, title in self._lines]

    @cached_property
    def _lines(self) -> list[tuple[str, str]]:
        lines = self.path.with_name(f"{self.path.name}.txt").read_text("utf-8").splitlines()
        return [line.partition(" ")[::2] for line in lines]


def titled_programmes(data: Path, split: str) -> Iterator[TitledProgramme]:
    """Those of `data/talks` and `data/news_bulletins`, with titles or without."""
    for kind in (Talks, NewsBulletins):
        for name, entry in read_index(data / kind.name).items():
            if entry.split == split:
                yield TitledProgramme(data / kind.name / name, entry.set, entry.language, kind.task)
