"""Training batches for the topic network: stretches of programmes, sentence by sentence."""

import math
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.data.datamodules.retellings import plain
from scenedet.data.labelled import LabelledProgramme
from scenedet.data.module import SampledDataModule
from scenedet.errors import ScenedetError
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.features.text.multilingual import bare_words
from scenedet.features.text.sentences import Sentences
from scenedet.models.topics.inputs import Inputs, programme_inputs, sentence_inputs
from scenedet.models.topics.model import Topics

_STRETCH_SENTENCES, _EDGE_SENTENCES = 256, 64
_ITEM_SENTENCES, _ROUND_UP_ITEMS = (2, 8), (6, 16)
_MISSING_SHARES = {"pace": 0.3, "states": 0.15, "phrases": 0.5}
_ROUND_UPS, _LETTERS_PER_SECOND = "round-ups", 15


class Batch(NamedTuple):
    """Stretches, end to end. `stretch` numbers them, and `labels` say where segments start.

    `channels` has each stretch's number among all, and `weights` how much it counts.
    """

    inputs: Inputs
    stretch: Any
    labels: Any
    channels: Any
    weights: Any


class _Telling(NamedTuple):
    inputs: Inputs
    labels: NDArray
    channel: str


class TopicsDataModule(SampledDataModule):
    """An epoch is about one pass over the sentences. A channel counts by the root of its size.

    `plain_share` of the programmes come again without punctuation. Round-ups are joined from the
    openings of random segments, to `round_up_share` of all sentences. A label is shared among the
    sentences that start about `label_blur_seconds` from it.
    """

    def __init__(
        self,
        segmenter: Topics,
        training: Sequence[LabelledProgramme],
        validation: Sequence[LabelledProgramme],
        *,
        seed: int,
        batches_per_epoch: int | None = None,
        sentences: int = 1024,
        plain_share: float = 0.08,
        round_up_share: float = 0.1,
        label_blur_seconds: float = 0.0,
    ) -> None:
        if sentences < 1 or min(plain_share, round_up_share, label_blur_seconds) < 0:
            raise ScenedetError("the settings under model.batches must not be negative")
        spoken = [each for each in training if len(each.features.sentences) > 1]
        if not spoken:
            raise ScenedetError("training needs a programme of two sentences")
        tellings = [t for each in spoken for t in _tellings(each, plain_share, label_blur_seconds)]
        tellings += _round_ups(spoken, round_up_share, np.random.default_rng(seed))
        self._tellings = [each._replace(inputs=segmenter.scaled(each.inputs)) for each in tellings]
        sizes = np.array([len(each.labels) for each in tellings])
        if batches_per_epoch is None:
            batches_per_epoch = max(math.ceil(sizes.sum() / sentences), 4)
        super().__init__(self._draw, validation, seed=seed, batches_per_epoch=batches_per_epoch)
        self._sentences = sentences
        chances = np.maximum(sizes / _STRETCH_SENTENCES, 1)
        self._chances = chances / chances.sum()
        boundaries = Counter[str]()
        for each in tellings:
            boundaries[each.channel] += round(each.labels.sum()) + 1
        scale = boundaries.total() / sum(count**0.5 for count in boundaries.values())
        self._weights = {channel: scale / count**0.5 for channel, count in boundaries.items()}
        self.channels = list(boundaries)

    def _draw(self, rng: np.random.Generator) -> Batch:
        drawn, room = list[_Telling](), max(self._sentences - _EDGE_SENTENCES, 1)
        while room > 0:
            telling = self._tellings[rng.choice(len(self._tellings), p=self._chances)]
            drawn.append(_stretch(telling, rng))
            room -= len(drawn[-1].labels)
        inputs, labels, channels = zip(*drawn, strict=True)
        return Batch(
            Inputs(*map(np.concatenate, zip(*inputs, strict=True))),
            np.repeat(np.arange(len(drawn)), [*map(len, labels)]),
            np.concatenate(labels),
            np.array([*map(self.channels.index, channels)]),
            np.array([self._weights[channel] for channel in channels], np.float32),
        )


def _stretch(telling: _Telling, rng: np.random.Generator) -> _Telling:
    """A model must not lean on what another language or another file may lack."""
    count = len(telling.labels)
    start = rng.integers(-_EDGE_SENTENCES, max(count - _STRETCH_SENTENCES, 0) + _EDGE_SENTENCES)
    start = np.clip(start, 0, max(count - _STRETCH_SENTENCES, 0))
    span = slice(start, start + _STRETCH_SENTENCES)
    rows = (
        array[span] * (rng.random() >= _MISSING_SHARES.get(name, 0))
        for name, array in telling.inputs._asdict().items()
    )
    return _Telling(Inputs(*rows), telling.labels[span], telling.channel)


def _tellings(labelled: LabelledProgramme, plain_share: float, blur: float) -> Iterator[_Telling]:
    """The name decides which come again, so that their states stay in the cache between runs."""
    forms, times = [labelled.features], boundary_seconds(labelled.truth)
    if zlib.crc32(b"plain" + labelled.name.encode()) % 1000 < 1000 * plain_share:
        forms.append(plain(labelled.features, punctuated=False))
    for form in forms:
        if len(form.sentences) > 1:
            labels = _labels(form.sentences.starts, times, blur)
            yield _Telling(programme_inputs(form), labels, form.channel)


def _labels(starts: NDArray, boundaries: NDArray, blur_seconds: float) -> NDArray[np.float32]:
    labels = np.zeros(len(starts), np.float32)
    for distances in (np.abs(starts - boundary) for boundary in boundaries):
        shares = np.exp(-distances / blur_seconds) if blur_seconds else np.zeros(len(starts))
        shares[distances.argmin()] += 1
        labels += shares / shares.sum()
    labels[0] = 0
    return labels.clip(max=1)


def _round_ups(
    programmes: Sequence[LabelledProgramme], share: float, rng: np.random.Generator
) -> Iterator[_Telling]:
    """Short items of one channel, without sign-offs or pauses: only the topic changes."""
    openings: dict[str, list[tuple[Programme, int, int]]] = {}
    for each in programmes:
        starts = each.features.sentences.starts
        firsts = [*np.flatnonzero(_labels(starts, boundary_seconds(each.truth), 0)), len(starts)]
        for first, stop in pairwise(firsts):
            if stop - first >= _ITEM_SENTENCES[0]:
                openings.setdefault(each.features.channel, []).append((each.features, first, stop))
    pools = [pool for pool in openings.values() if len(pool) >= _ROUND_UP_ITEMS[1]]
    left = share * sum(len(each.features.sentences) for each in programmes)
    while pools and left > 0:
        pool = pools[rng.integers(len(pools))]
        chosen = rng.choice(len(pool), rng.integers(*_ROUND_UP_ITEMS), replace=False)
        items = [
            (programme, range(first, min(stop, first + rng.integers(*_ITEM_SENTENCES))))
            for programme, first, stop in (pool[index] for index in chosen)
        ]
        left -= sum(len(span) for _, span in items)
        yield _joined(items)


def _joined(items: Sequence[tuple[Programme, range]]) -> _Telling:
    texts = [programme.sentences.texts[index] for programme, span in items for index in span]
    states = np.concatenate([programme_inputs(programme).states[span] for programme, span in items])
    edges = np.cumsum([0, *map(len, texts)]) / _LETTERS_PER_SECOND
    inputs = sentence_inputs(
        Sentences(texts, edges[:-1], edges[1:]), [*map(bare_words, texts)], states
    )
    labels = np.concatenate([np.arange(len(span)) == 0 for _, span in items], dtype=np.float32)
    labels[0] = 0
    return _Telling(inputs, labels, _ROUND_UPS)
