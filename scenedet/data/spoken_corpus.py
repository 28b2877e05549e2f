"""What data sets of stories and of chapters share: programmes, with channels and boundary times."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scenedet.data.corpus import Corpus
from scenedet.data.folds import Split, leave_out
from scenedet.data.labelled import LabelledProgramme
from scenedet.features.programme import Programme
from scenedet.features.video import Needs


@dataclass
class SpokenCorpus(Corpus):
    """`validation_share` of each channel's programmes tune a model, unless the fold tests them."""

    validation_share: float = 0.25

    @abstractmethod
    def channel(self, name: str) -> str: ...

    @abstractmethod
    def programme(self, name: str, needs: Needs) -> Programme:
        """With the data set's `task`, its channel, its words, and the signals that are needed."""

    @abstractmethod
    def boundaries(self, name: str, programme: Programme) -> Sequence[float]:
        """The seconds at which a segment starts."""

    def is_labelled_by_marks(self, name: str) -> bool:
        return False

    def testing_on(self, test: list[str], seed: int) -> Split:
        rest, by_channel = leave_out(self.names, test, 0, seed).training, defaultdict(list)
        for name in rest:
            by_channel[self.channel(name)].append(name)
        validation: set[str] = set()
        for own in by_channel.values():
            count = max(round(self.validation_share * len(own)), self.validation_share > 0)
            validation.update(leave_out(own, [], count, seed).validation)
        return Split([name for name in rest if name not in validation], sorted(validation), test)

    def load(self, name: str, needs: Needs) -> LabelledProgramme:
        programme = self.programme(name, needs)
        truth = programme.split_at(self.boundaries(name, programme))
        return LabelledProgramme(name, programme, truth, self.is_labelled_by_marks(name))
