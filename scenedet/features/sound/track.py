"""A recording's sound. One pass over it serves every measure that is expected."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.features.sound.levels import STEPS_PER_SECOND, band_levels
from scenedet.media.audio import SAMPLE_RATE, sound_at, sound_blocks, stated_seconds
from scenedet.media.source import Source

Measure = Callable[[NDArray], NDArray]
"""From a block of samples, which may be empty, to a row for each of its steps."""

_BLOCK_SAMPLES = 64 * SAMPLE_RATE  # a whole number of every measure's steps


class SoundTrack:
    """Hours of sound would not fit in memory, so only its measures are kept, and cached.

    While speech is recognised, `on_heard` gets the seconds done and an estimate of their total.
    """

    def __init__(
        self, source: Source, identity: str, start: float = 0, end: float = math.inf
    ) -> None:
        self.source, self.identity, self._seconds = source, identity, (start, end)
        self._expected: set[Measure] = {band_levels}
        self._known: dict[Measure, NDArray] = {}
        self.on_heard: Callable[[float, float], None] = _unheeded

    def expect(self, *measures: Measure) -> None:
        """Take these too in the next pass, whatever it is made for."""
        self._expected.update(measures)

    def measured(self, measure: Measure) -> NDArray:
        """The rows of the whole recording. There are none if it has no sound."""
        if not self._has(measure):
            self.expect(measure)
            with cache.locked(self._entry(measure)):
                if not self._has(measure):  # Another process may have been at it.
                    deque(self.blocks(), maxlen=0)
        return self._known[measure]

    @property
    def seconds(self) -> float:
        return len(self.measured(band_levels)) / STEPS_PER_SECOND

    def stated_seconds(self) -> float:
        """What the file says, without a pass over it. It is 0 if the file says nothing."""
        start, end = self._seconds
        return max(min(stated_seconds(self.source), end) - start, 0)

    def blocks(self) -> Iterator[NDArray[np.float32]]:
        """One pass: mono samples from second 0 on."""
        due: dict[Measure, list[NDArray]] = {m: [] for m in self._expected if not self._has(m)}
        for block in sound_blocks(self.source, _BLOCK_SAMPLES, *self._seconds):
            for measure, rows in due.items():
                rows.append(measure(block))
            yield block
        for measure, rows in due.items():
            self._known[measure] = np.concatenate(rows or [measure(np.zeros(0, np.float32))])
            cache.store(self._entry(measure), {"rows": self._known[measure]})

    def clips(self, starts: NDArray, samples: int) -> Iterator[NDArray[np.float32]]:
        """From each of the rising times, without a pass over the rest. No sound gives none."""
        return sound_at(self.source, starts + self._seconds[0], samples)

    def _has(self, measure: Measure) -> bool:
        if measure not in self._known and (stored := cache.load(self._entry(measure))):
            self._known[measure] = stored["rows"]
        return measure in self._known

    def _entry(self, measure: Measure) -> Path:
        return cache.entry("sound", measure.__name__, self.identity)


def _unheeded(_seconds: float, _all_seconds: float) -> None:
    pass
