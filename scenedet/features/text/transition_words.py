"""Dumont and Quénot, section 4.2.4: words that announce or follow a change of story."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.features.text.vocabulary import stop_words

REACH_SECONDS = 5
ANY_CHANNEL = ""
_WORDS, _LEAST_USES = 60, 3
_PRIOR_USES = 10  # keeps a word that was seen a few times from seeming certain
_BLUR = (0.25, 0.5, 0.25)  # for the words' times and the labels' are both rough
_PARTS = 4
Labelled = tuple[Programme, NDArray]


@dataclass
class TransitionWords:
    """For a channel and a word, the probability of a boundary at each offset from -5 to 5 s.

    A channel that was not among the training programmes gets the table learned from all of them.
    """

    tables: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    _held_out: dict[Programme, NDArray] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def learned(cls, programmes: Sequence[Labelled]) -> Self:
        """From programmes with their boundary times.

        Their own scores then come, a quarter of their time at once, from tables learned on the
        rest. Otherwise a classifier would find the feature better in training than it is later.
        """
        learned = cls(_tables(programmes))
        learned._held_out = {p: np.zeros(len(p), np.float32) for p, _ in programmes}
        for part in range(_PARTS):
            others = cls(_tables(programmes, without_part=part))
            for programme, scores in learned._held_out.items():
                own = _part(np.arange(len(programme)), programme) == part
                scores[own] = others.score(programme)[own]
        return learned

    def score(self, programme: Programme) -> NDArray[np.float32]:
        """For each second, the probability of a boundary, taking the words as independent."""
        if programme in self._held_out:
            return self._held_out[programme]
        table = self.tables.get(programme.channel) or self.tables.get(ANY_CHANNEL, {})
        none = np.ones(len(programme) + 2 * REACH_SECONDS)
        for second, word in programme.words_by_second:
            if word in table:
                none[second : second + 2 * REACH_SECONDS + 1] *= 1 - np.array(table[word])
        return (1 - none[REACH_SECONDS:-REACH_SECONDS]).astype(np.float32)

    def packed(self) -> NDArray[np.uint8]:
        return np.frombuffer(json.dumps(self.tables).encode(), np.uint8)

    @classmethod
    def unpacked(cls, content: NDArray) -> Self:
        tables = json.loads(content.tobytes())
        rows = np.array([row for table in tables.values() for row in table.values()], float)
        if rows.size and not (rows.shape[1:] == (2 * REACH_SECONDS + 1,) and 0 <= rows.min() < 1):
            raise ValueError("its transition words are damaged")
        return cls(tables)


def _part(seconds: Any, programme: Programme) -> Any:
    return seconds * _PARTS // len(programme)


def _tables(
    programmes: Sequence[Labelled], without_part: int | None = None
) -> dict[str, dict[str, list[float]]]:
    channels = sorted({programme.channel for programme, _ in programmes} - {ANY_CHANNEL})
    own = {c: _table([p for p in programmes if p[0].channel == c], without_part) for c in channels}
    return {ANY_CHANNEL: _table(programmes, without_part), **own}


def _table(programmes: Sequence[Labelled], without_part: int | None) -> dict[str, list[float]]:
    uses: Counter[str] = Counter()
    offsets: dict[str, list[int]] = {}
    for programme, boundary_seconds in programmes:
        near: dict[int, list[int]] = {}
        for boundary in boundary_seconds.astype(int).tolist():
            for offset in range(-REACH_SECONDS, REACH_SECONDS + 1):
                near.setdefault(boundary - offset, []).append(offset)
        said = [s for s in programme.words_by_second if _part(s[0], programme) != without_part]
        uses.update(word for _, word in said)
        for second, word in said:
            if second in near and word not in stop_words():
                offsets.setdefault(word, []).extend(near[second])
    table = {}
    for word in sorted(offsets, key=lambda word: (-len(offsets[word]), word))[:_WORDS]:
        if len(offsets[word]) >= _LEAST_USES:
            counts = np.bincount(np.add(offsets[word], REACH_SECONDS), None, 2 * REACH_SECONDS + 1)
            shares = np.convolve(counts, _BLUR, "same") / (uses[word] + _PRIOR_USES)
            table[word] = shares.round(4).tolist()
    return table
