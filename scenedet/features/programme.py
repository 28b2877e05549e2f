"""What a model of stories or chapters is given about one programme."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from scenedet.features.breaks import BREAK_SIGNALS, Break, find_breaks
from scenedet.features.sound.pauses import pauses
from scenedet.features.text.sentences import Sentences
from scenedet.features.text.splitting import split_sentences
from scenedet.features.text.story_marks import without_marks
from scenedet.tasks import STORIES, Task
from scenedet.timeline import Segment, Segmentation
from scenedet.transcript import Transcript


@dataclass(frozen=True, eq=False)
class Programme:
    """Any of picture, sound and words may be missing.

    `signals` have a value a second, under the names of `features.news.signals`. `frame_seconds`
    has the start of each frame and the end of the last. `quiet` says for each tenth of a second
    whether the sound pauses. The transcript loses its captioners' marks here, so that no model can
    see them. `workers` is the number of cores that may read it, by default all that are allowed.
    """

    source: str
    duration: float
    signals: Mapping[str, NDArray] = field(default_factory=dict)
    transcript: Transcript | None = None
    channel: str = ""
    shots: Segmentation | None = None
    frame_seconds: NDArray | None = None
    quiet: NDArray = field(default_factory=partial(np.zeros, 0, bool))
    task: Task = STORIES
    workers: int | None = None

    def __post_init__(self) -> None:
        words = self.transcript and without_marks(self.transcript)
        object.__setattr__(self, "transcript", words if words and words.cues else None)

    @classmethod
    def of_words(cls, transcript: Transcript, channel: str = "", task: Task = STORIES) -> Self:
        """A programme that is known by its words alone, and so ends with them."""
        duration = max(cue.end for cue in transcript.cues)
        return cls(transcript.source, duration, {}, transcript, channel, task=task)

    def __len__(self) -> int:
        return max(math.ceil(self.duration), 1)

    @cached_property
    def sentences(self) -> Sentences:
        return split_sentences(self.transcript)

    @cached_property
    def pauses(self) -> list[tuple[float, float]]:
        return pauses(self.quiet)

    @cached_property
    def breaks(self) -> list[Break]:
        if not self.task.has_breaks:
            return []
        signals = {name: self.signal(name) for name in BREAK_SIGNALS}
        is_live = bool(self.transcript and self.transcript.is_live)
        return find_breaks(self.duration, signals, self.sentences, is_live)

    @cached_property
    def words_by_second(self) -> list[tuple[int, str]]:
        timed = self.transcript.timed_words() if self.transcript else []
        return [(int(seconds), word) for seconds, word in timed if seconds < len(self)]

    def signal(self, name: str) -> NDArray[np.float32]:
        """One value for each second, and zero where the programme lacks it."""
        values = np.asarray(self.signals.get(name, ()), np.float32)[: len(self)]
        return np.pad(values, (0, len(self) - len(values)))

    def split_at(
        self, start_seconds: Iterable[float], confidences: Iterable[float] | None = None
    ) -> Segmentation:
        """Segments that start at 0 and at each given time, or at the frame nearest to it."""
        starts = np.fromiter(start_seconds, float)
        scores = np.ones(len(starts)) if confidences is None else np.fromiter(confidences, float)
        frames = self.frame_seconds
        frame_at: dict[float, int] = {}
        if frames is not None:
            nearest = np.interp(starts, frames, np.arange(len(frames))).round().astype(int)
            starts = frames[nearest]
            frame_at = dict(zip(starts.tolist(), nearest.tolist(), strict=True))
            frame_at |= {0.0: 0, self.duration: len(frames) - 1}
        # Of two at one time, the more confident comes last and stays.
        opening = dict(sorted(zip(starts.tolist(), scores.round(6).tolist(), strict=True)))
        opening = {start: score for start, score in opening.items() if 0 < start < self.duration}
        edges = [0.0, *opening, self.duration]
        segments = tuple(
            Segment(start, end, frame_at.get(start), frame_at.get(end), opening.get(start, 1.0))
            for start, end in pairwise(edges)
        )
        if self.shots is None:
            return Segmentation(self.task.name, self.source, self.duration, None, segments)
        return replace(self.shots, task=self.task.name, segments=segments)


def boundary_seconds(result: Segmentation) -> NDArray:
    """Each time at which a segment starts or ends, but for the programme's own start and end."""
    edges = np.unique(np.round([(s.start, s.end) for s in result.segments], 3))
    return edges[(edges > 0) & (edges < edges[-1])]
