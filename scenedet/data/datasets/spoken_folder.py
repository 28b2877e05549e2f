"""A user's own programmes: videos, sound files or transcripts alone, with stories or chapters."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from scenedet.data.datasets.labelled_files import LabelledFile, labelled_files
from scenedet.data.labelled import LabelledProgramme
from scenedet.data.spoken_corpus import SpokenCorpus
from scenedet.features.news.region import Logo, Region
from scenedet.features.news.signals import programme_of
from scenedet.features.programme import Programme
from scenedet.features.recording import Recording
from scenedet.features.text.story_marks import story_marks
from scenedet.features.video import Needs
from scenedet.formats.labels.reading import read_labels
from scenedet.tasks import STORIES, Task
from scenedet.transcript import Transcript

# With fewer marks than one in this time, the captioner was not marking stories.
_LONGEST_MEAN_STORY_SECONDS = 600
_SLACK_SECONDS = 1.0


@dataclass
class SpokenFolder(SpokenCorpus):
    """A sub-folder is a channel. Without a file of labels, `>>>` marks serve for news."""

    task: Task = field(default=STORIES, kw_only=True)
    transcribe: bool = True
    uncorrected: bool = False

    name = "folder"
    how_to_get = "Put news.json or news.csv beside news.mp4 or news.srt."
    manual = "docs/own-data.md"

    def find_names(self) -> list[str]:
        return list(self._files)

    def channel(self, name: str) -> str:
        return "".join(self._files[name].source.parent.relative_to(self.root).parts[:1])

    def programme(self, name: str, needs: Needs) -> Programme:
        recording = Recording(self._files[name].source, transcribe=self.transcribe)
        channel = self.channel(name)
        return programme_of(recording, needs, self.task, channel, self.logo(channel))

    def logo(self, channel: str) -> Logo | Region | None:
        """What is known of the channel's logo beforehand."""
        return None

    def is_labelled_by_marks(self, name: str) -> bool:
        return self._files[name].labels is None

    def boundaries(self, name: str, programme: Programme) -> list[float]:
        """The last one is where the labels end."""
        source, path = self._files[name]
        if path is None:
            return [*story_marks(_captions(source)), programme.duration]
        whole = programme.split_at([])
        labels = read_labels(path, whole, edge_seconds=programme.frame_seconds)
        return [segment.end for segment in labels.segments]

    def load(self, name: str, needs: Needs) -> LabelledProgramme:
        """What follows the labels is cut off, or it would be taught as one long story."""
        programme = self.programme(name, needs)
        *starts, end = self.boundaries(name, programme)
        if end < programme.duration - _SLACK_SECONDS:
            programme = _until(programme, end)
        return LabelledProgramme(
            name, programme, programme.split_at(starts), self.is_labelled_by_marks(name)
        )

    @cached_property
    def _files(self) -> dict[str, LabelledFile]:
        is_marked = _is_marked if self.task.has_breaks else None
        return labelled_files(self.root, self.task, self.uncorrected, is_marked)


def _captions(source: Path) -> Transcript:
    return Recording(source).words or Transcript(source.name, ())


def _is_marked(source: Path) -> bool:
    captions = _captions(source)
    marks = len(story_marks(captions))
    return marks > 0 and captions.cues[-1].end / marks <= _LONGEST_MEAN_STORY_SECONDS


def _until(programme: Programme, end: float) -> Programme:
    words, frames = programme.transcript, programme.frame_seconds
    if words:
        cues = (replace(cue, end=min(cue.end, end)) for cue in words.cues if cue.start < end)
        words = replace(words, cues=tuple(cues))
    if frames is not None:
        frames = frames[: np.searchsorted(frames, end) + 1]
    signals = {name: rows[: math.ceil(end)] for name, rows in programme.signals.items()}
    return replace(programme, duration=end, signals=signals, transcript=words, frame_seconds=frames)
