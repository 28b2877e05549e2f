"""TextTiling (Hearst, 1997), over seconds: a story starts where the vocabulary changes most."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.features.text.vocabulary import stop_words
from scenedet.features.video import Needs
from scenedet.models.settings import within
from scenedet.models.stories import StorySegmenter

_STEM_LETTERS = 6
_SMOOTHING_SECONDS = 5


@dataclass
class TextTiling(StorySegmenter):
    """Compares the word counts of the `block_seconds` before and after each second."""

    threshold: float = within(0.15, 0, 1)
    block_seconds: int = within(30, 1, 600)

    @property
    def needs(self) -> Needs:
        return Needs(words=True)

    def evidence(self, programme: Programme) -> NDArray:
        """The depth of each valley in the similarity: the mean climb to the peaks beside it."""
        from scipy.ndimage import uniform_filter1d

        similarity = uniform_filter1d(self._similarity(programme), _SMOOTHING_SECONDS)
        left, right = _climbs(similarity), _climbs(similarity[::-1])[::-1]
        return np.where((left > 0) & (right > 0), (left + right) / 2, 0)

    def _similarity(self, programme: Programme) -> NDArray:
        from scipy import sparse

        said = [(at, word) for at, word in programme.words_by_second if word not in stop_words()]
        stems, stem = np.unique([word[:_STEM_LETTERS] for _, word in said], return_inverse=True)
        size, seconds = len(programme), np.array([at for at, _ in said], int)
        counts = sparse.csr_array((np.ones(len(said)), (seconds, stem)), (size, len(stems) + 1))
        reach = min(self.block_seconds, size)
        before, after = (
            sparse.diags_array([1.0] * reach, offsets=offsets, shape=(size, size)) @ counts
            for offsets in (range(-reach, 0), range(reach))
        )
        lengths = np.sqrt((before * before).sum(1) * (after * after).sum(1))
        return (before * after).sum(1) / lengths.clip(1)


def _climbs(values: NDArray) -> NDArray:
    """How far the values rise, going back from each one, before they first fall."""
    is_top = np.diff(values, prepend=-np.inf) > 1e-9
    return values[np.maximum.accumulate(np.arange(len(values)) * is_top)] - values
