"""Training batches for the story network: stretches of programmes, second by second."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.data.datamodules.retellings import BULLETINS, retellings
from scenedet.data.labelled import LabelledProgramme
from scenedet.data.module import SampledDataModule
from scenedet.errors import ScenedetError
from scenedet.models.news_net.inputs import SECOND_COLUMNS, Inputs
from scenedet.models.news_net.model import NewsNet

_STRETCH_SECONDS = 480


class Batch(NamedTuple):
    """Stretches, end to end, and the whole seconds in them that hold a boundary.

    `share` is their part of all the seconds that there are to learn.
    """

    inputs: Inputs
    boundary_seconds: NDArray
    share: float


class _Telling(NamedTuple):
    inputs: Inputs
    boundary_seconds: NDArray
    labelled_seconds: int


class NewsNetDataModule(SampledDataModule):
    """A model must not lean on what a user's file may lack.

    So `missing_share` of the stretches lose their picture, as many their sound and as many their
    words. `plain_share` have their words without letter case, and as many without punctuation too.
    `bulletin_share` come from programmes that are recut into short items.
    """

    def __init__(
        self,
        segmenter: NewsNet,
        training: Sequence[LabelledProgramme],
        validation: Sequence[LabelledProgramme],
        *,
        seed: int,
        batches_per_epoch: int = 50,
        stretches: int = 12,
        missing_share: float = 0.1,
        plain_share: float = 0.1,
        bulletin_share: float = 0.02,
    ) -> None:
        super().__init__(self._draw, validation, seed=seed, batches_per_epoch=batches_per_epoch)
        usual = 1 - 2 * plain_share - bulletin_share
        if min(usual, plain_share, bulletin_share) < 0:
            raise ScenedetError("the shares under model.batches must be 0 or more, and 1 at most")
        self._stretches, self._missing_share = stretches, missing_share
        self._sources = np.array([SECOND_COLUMNS[name] for name in segmenter.columns])
        self._tellings: list[_Telling] = []
        shares = {
            "usual": usual,
            "plain": plain_share,
            "bulletin": bulletin_share / BULLETINS,
        }
        chances, self._seconds = [], 0
        for each in training:
            seconds = min(math.ceil(each.truth.segments[-1].end), len(each.features))
            self._seconds += seconds
            if (key := ("retellings",)) not in each.examples:
                each.examples[key] = retellings(each)
            for kind, form, times in each.examples[key]:
                if shares[kind]:
                    length = min(seconds, len(form))
                    self._tellings.append(_Telling(segmenter.inputs(form), times, length))
                    chances.append(shares[kind] * seconds)
        self._chances = np.array(chances) / sum(chances)

    def _draw(self, rng: np.random.Generator) -> Batch:
        parts, boundaries, seconds, sentences = [], [], 0, 0
        for index in rng.choice(len(self._tellings), self._stretches, p=self._chances):
            inputs, times, length = self._tellings[index]
            # Stretches hang over either end, so that every second is as likely to be drawn.
            start = rng.integers(1 - _STRETCH_SECONDS, length)
            start, stop = np.clip([start, start + _STRETCH_SECONDS], 0, length)
            parts.append(self._stretch(inputs, slice(start, stop), rng, sentences))
            boundaries.append(times[(start <= times) & (times < stop)] - start + seconds)
            seconds, sentences = seconds + stop - start, sentences + len(parts[-1].measures)
        inputs = Inputs(*map(np.concatenate, zip(*parts, strict=True)))
        return Batch(inputs, np.concatenate(boundaries).astype(int), float(seconds / self._seconds))

    def _stretch(self, inputs: Inputs, span: slice, rng: np.random.Generator, rows: int) -> Inputs:
        """Its sentences are numbered on from so many `rows`."""
        there = dict.fromkeys(self._sources[inputs.seconds[0] != 0])
        lost = [name for name in there if rng.random() < self._missing_share]
        lost = lost if len(lost) < len(there) else []
        seconds = inputs.seconds[span] * ~np.isin(self._sources, lost)
        sentence = inputs.sentence[span] * ("words" not in lost)
        starts = sentence > 0
        own = (array[sentence[starts] - 1] for array in inputs[2:])
        return Inputs(seconds, (starts.cumsum() + rows) * starts, *own)
