"""Several data sets of one task, as one."""

from dataclasses import dataclass, field
from pathlib import Path

from scenedet.data.corpus import Corpus
from scenedet.data.folds import Split
from scenedet.data.labelled import Labelled
from scenedet.errors import ScenedetError
from scenedet.features.video import Needs


@dataclass
class Several(Corpus):
    """The first of the `parts` has the folds and the tests. The others only train and validate."""

    root: Path = field(init=False)
    parts: dict[str, Corpus] = field(default_factory=dict)

    how_to_get = ""

    def __post_init__(self) -> None:
        if not self.parts:
            raise ScenedetError("data=several needs parts, such as +data@data.parts.a=talks")
        self._first, *self._others = self.parts.values()
        self.root, self.task = self._first.root, self._first.task
        self.name = " + ".join(part.name for part in self.parts.values())  # type: ignore[misc]
        self._owners: dict[str, Corpus] = {}
        for part in self.parts.values():
            if part.task != self.task:
                raise ScenedetError(f"{part.name} has {part.task.name}, and not {self.task.name}")
            if twice := self._owners.keys() & {*part.names}:
                raise ScenedetError(f"two of the data sets have a video named {min(twice)}")
            self._owners |= dict.fromkeys(part.names, part)
        super().__post_init__()

    def find_names(self) -> list[str]:
        return list(self._owners)

    def load(self, name: str, needs: Needs) -> Labelled:
        return self._owners[name].load(name, needs)

    @property
    def folds(self) -> int:
        return self._first.folds

    @property
    def test_names(self) -> list[str]:
        return self._first.test_names

    def split(self, fold: int | None, seed: int) -> Split:
        return self._with_others(self._first.split(fold, seed), seed)

    def testing_on(self, test: list[str], seed: int) -> Split:
        return self._with_others(self._first.testing_on(test, seed), seed)

    def _with_others(self, own: Split, seed: int) -> Split:
        splits = [own, *(part.split(None, seed) for part in self._others)]
        return Split(
            [name for each in splits for name in each.training],
            [name for each in splits for name in each.validation],
            own.test,
        )
