"""Training batches for the story network: stretches of programmes, second by second."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.data.module import SceneDataModule
from scenedet.data.news_corpus import LabelledProgramme
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.models.news_net import NewsNet
from scenedet.models.news_net_inputs import SECOND_COLUMNS, Inputs

_STRETCH_SECONDS = 480
_PUNCTUATION = re.compile(r"[^\w\s']")


class Batch(NamedTuple):
    """Stretches, end to end. `share` is their part of all the seconds that there are to learn."""

    inputs: Inputs
    boundary_seconds: NDArray
    share: float


class StretchDataModule(SceneDataModule):
    """A model must not lean on what a user's file may lack.

    So `missing_share` of the stretches lose their picture, as many their sound and as many their
    words. `plain_share` have their words without letter case, and as many without punctuation too.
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
    ) -> None:
        super().__init__(self._draw, validation, seed=seed, batches_per_epoch=batches_per_epoch)
        self._stretches, self._missing_share = stretches, missing_share
        self._form_shares = np.array([1 - 2 * plain_share, *[plain_share] * 2 * (plain_share > 0)])
        self._forms = [
            [segmenter.inputs(form) for form in _forms(each.features)[: len(self._form_shares)]]
            for each in training
        ]
        self._boundaries = [boundary_seconds(each.truth) for each in training]
        labelled = [min(each.truth.segments[-1].end, len(each.features)) for each in training]
        self._seconds = np.ceil(labelled).astype(int)

    def _draw(self, rng: np.random.Generator) -> Batch:
        parts, boundaries, seconds, sentences = [], [], 0, 0
        shares = self._seconds / self._seconds.sum()
        for index in rng.choice(len(shares), self._stretches, p=shares):
            # Stretches hang over either end, so that every second is as likely to be drawn.
            start = rng.integers(1 - _STRETCH_SECONDS, self._seconds[index])
            start, stop = np.clip([start, start + _STRETCH_SECONDS], 0, self._seconds[index])
            form = self._forms[index][rng.choice(len(self._form_shares), p=self._form_shares)]
            part = _stretch(form, start, stop, self._lost(form, rng), sentences)
            times = self._boundaries[index]
            boundaries.append(times[(start <= times) & (times < stop)] - start + seconds)
            parts.append(part)
            seconds, sentences = seconds + stop - start, sentences + len(part.measures)
        inputs = Inputs(*map(np.concatenate, zip(*parts, strict=True)))
        return Batch(inputs, np.concatenate(boundaries), float(seconds / self._seconds.sum()))

    def _lost(self, inputs: Inputs, rng: np.random.Generator) -> list[str]:
        there = [name for name, at in SECOND_COLUMNS.items() if inputs.seconds[0, at].any()]
        lost = [name for name in there if rng.random() < self._missing_share]
        return lost if len(lost) < len(there) else []


def _forms(programme: Programme) -> list[Programme]:
    if not (words := programme.transcript):
        return [programme] * 3
    lower = [replace(cue, text=cue.text.lower()) for cue in words.cues]
    bare = [replace(cue, text=_PUNCTUATION.sub("", cue.text)) for cue in lower]
    plain = (replace(words, cues=tuple(cues)) for cues in (lower, bare))
    return [programme, *(replace(programme, transcript=each) for each in plain)]


def _stretch(inputs: Inputs, start: int, stop: int, lost: list[str], rows_before: int) -> Inputs:
    seconds = inputs.seconds[start:stop].copy()
    for name in lost:
        seconds[:, SECOND_COLUMNS[name]] = 0
    sentence = inputs.sentence[start:stop] * ("words" not in lost)
    starts = sentence > 0
    rows = (array[sentence[starts] - 1] for array in inputs[2:])
    return Inputs(seconds, (starts.cumsum() + rows_before) * starts, *rows)
