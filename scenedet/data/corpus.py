"""What the data sets of every task share: names, folds, and labelled recordings."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from scenedet.data.folds import Split
from scenedet.data.labelled import Labelled
from scenedet.errors import ScenedetError
from scenedet.features.video import Needs
from scenedet.tasks import Task


@dataclass
class Corpus(ABC):
    """A data set in the folder `root`, labelled for its `task`. By default a fold is one video."""

    root: Path
    task: Task = field(init=False)

    name: ClassVar[str]
    how_to_get: ClassVar[str]
    manual: ClassVar[str] = "docs/data.md"

    def __post_init__(self) -> None:
        self.root = Path(self.root).expanduser()
        self.names = sorted(name for name in self.find_names() if not name.startswith("."))
        if not self.names:
            raise ScenedetError(
                f"no {self.name} labels in {self.root}. {self.how_to_get} "
                f"Then set data.root or SCENEDET_DATA; {self.manual} has the details."
            )

    @abstractmethod
    def find_names(self) -> list[str]: ...

    @abstractmethod
    def load(self, name: str, needs: Needs) -> Labelled: ...

    @abstractmethod
    def testing_on(self, test: list[str], seed: int) -> Split:
        """Share the other videos out between training and validation."""

    @property
    def folds(self) -> int:
        return len(self.names)

    @property
    def test_names(self) -> list[str]:
        """The videos that any fold tests on."""
        return self.names

    def split(self, fold: int | None, seed: int) -> Split:
        return self.testing_on([] if fold is None else [self.names[fold]], seed)

    def rounds(self, split: Split) -> list[Split]:
        """The ways to hold out validation videos, for a model that is refitted after tuning."""
        return [split]
