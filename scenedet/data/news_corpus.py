"""What all story data sets share: programmes, each with a channel and its boundary times."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from scenedet.data.folds import Split, leave_out
from scenedet.errors import ScenedetError
from scenedet.features.cache import digest
from scenedet.features.programme import Programme
from scenedet.features.video import Needs
from scenedet.metrics.stories import StoryComparison, boundary_seconds
from scenedet.timeline import Segmentation


@dataclass(frozen=True, eq=False)
class LabelledProgramme:
    """`examples` is where a DataModule remembers what it has made of the programme."""

    name: str
    features: Programme
    truth: Segmentation
    from_marks: bool = False
    examples: dict[tuple[object, ...], Any] = field(default_factory=dict, repr=False)

    def compare(self, prediction: Segmentation) -> StoryComparison:
        return StoryComparison.of(self.truth, prediction, from_marks=self.from_marks)

    def fingerprint(self) -> str:
        """Changes with the labels, the words or the signals."""
        programme = self.features
        arrays = [boundary_seconds(self.truth), *programme.signals.values()]
        sums = [zlib.crc32(np.ascontiguousarray(array).data) for array in arrays]
        return digest(self.name, sums, programme.channel, programme.transcript)


@dataclass
class NewsCorpus(ABC):
    """A story data set in the folder `root`. Unless `split` says otherwise, a fold is a programme.

    `validation_share` of the programmes that a fold does not test on tune its threshold.
    """

    root: Path
    validation_share: float = 0.25

    name: ClassVar[str]
    how_to_get: ClassVar[str]

    def __post_init__(self) -> None:
        self.root = Path(self.root).expanduser()
        self.names = sorted(name for name in self.find_names() if not name.startswith("."))
        if not self.names:
            raise ScenedetError(
                f"no {self.name} labels in {self.root}. {self.how_to_get} "
                "Then set data.root or SCENEDET_DATA; docs/news.md has the details."
            )

    @abstractmethod
    def find_names(self) -> list[str]: ...

    @abstractmethod
    def channel(self, name: str) -> str: ...

    @abstractmethod
    def programme(self, name: str, needs: Needs) -> Programme:
        """With its channel, its signals if `needs.signals`, and its words if `needs.words`."""

    @abstractmethod
    def boundaries(self, name: str, programme: Programme) -> Sequence[float]:
        """The seconds at which a story or a run of adverts starts."""

    def is_labelled_by_marks(self, name: str) -> bool:
        """Whether its labels are a captioner's, who does not mark where a break begins."""
        return False

    @property
    def folds(self) -> int:
        return len(self.names)

    @property
    def test_names(self) -> list[str]:
        """The programmes that any fold tests on."""
        return self.names

    def split(self, fold: int | None, seed: int) -> Split:
        return self.testing_on([] if fold is None else [self.names[fold]], seed)

    def testing_on(self, test: list[str], seed: int) -> Split:
        """The rest train, but for a share of each channel that validates."""
        rest = leave_out(self.names, test, 0, seed).training
        validation: list[str] = []
        for channel in sorted({*map(self.channel, rest)}):
            own = [name for name in rest if self.channel(name) == channel]
            count = max(round(self.validation_share * len(own)), self.validation_share > 0)
            validation += leave_out(own, [], count, seed).validation
        return Split([name for name in rest if name not in validation], sorted(validation), test)

    def rounds(self, split: Split) -> list[Split]:
        """The ways to hold out validation programmes, for a model that is refitted after tuning."""
        return [split]

    def load(self, name: str, needs: Needs) -> LabelledProgramme:
        programme = self.programme(name, needs)
        truth = programme.split_at(self.boundaries(name, programme))
        return LabelledProgramme(name, programme, truth, self.is_labelled_by_marks(name))
