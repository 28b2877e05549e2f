"""How well the text holds together across the start of each sentence, in meaning and in words."""

import numpy as np
from numpy.typing import NDArray

from scenedet.features.text.sentences import Sentences, shifted
from scenedet.features.text.vocabulary import content_words

_BLOCK_SENTENCES = (1, 2, 3, 5, 8, 14)
_SIDE_SENTENCES = (2, 5, 14)
_REACH = 2 * max(_BLOCK_SENTENCES)
_CHAIN_SECONDS = (15, 60, 300)
_STEM_LETTERS = 6


def semantic_cohesion(embeddings: NDArray) -> NDArray:
    """Compare the blocks of sentences before and after, and the nearest sentences with each."""
    rows = embeddings.astype(np.float32)
    rows -= rows.mean(0)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-6)
    band = np.stack([(rows * shifted(rows, k)).sum(1) for k in range(-_REACH, _REACH + 1)], 1)

    def cosines(these: range, those: range) -> NDArray:
        """Of each pair of sentences at these and those offsets."""
        return np.hstack([shifted(band, k)[:, _REACH - k + np.array(those)] for k in these])

    columns = []
    for size in _BLOCK_SENTENCES:
        before, after = range(-size, 0), range(size)
        across = cosines(before, after)
        lengths = cosines(before, before).sum(1) * cosines(after, after).sum(1)
        cosine = across.sum(1) / np.sqrt(lengths.clip(1e-6))
        columns += [cosine, across.max(1), cosine - (shifted(cosine, -1) + shifted(cosine, 1)) / 2]
    for size in _SIDE_SENTENCES:
        for k, own_side, other_side in (
            (-1, range(-size - 1, -1), range(size)),
            (0, range(1, size + 1), range(-size, 0)),
            (1, range(2, size + 2), range(-size, 0)),
        ):
            for side in (own_side, other_side):
                each = cosines(range(k, k + 1), side)
                columns += [each.mean(1), each.max(1)]
    return np.stack(columns, 1)


def lexical_cohesion(sentences: Sentences) -> NDArray:
    """The share of nearby sentences' words whose chain of repeats starts, goes on or ends there.

    Words count by their rarity in the programme.
    """
    uses = sorted(
        (stem, index)
        for index, text in enumerate(sentences.texts)
        for stem in {word.lower()[:_STEM_LETTERS] for word in content_words(text)}
    )
    sentence = np.array([index for _, index in uses], int)
    _, stem, counts = np.unique([stem for stem, _ in uses], return_inverse=True, return_counts=True)
    weight = (np.log((len(sentences) + 1) / (counts[stem] + 1)) + 1) ** 2
    weight /= np.bincount(sentence, weight, len(sentences))[sentence]
    waits = np.where(np.diff(stem), np.inf, np.diff(sentences.starts[sentence]))
    since, until = np.append(np.inf, waits)[: len(uses)], np.append(waits, np.inf)[: len(uses)]
    columns = []
    for seconds in _CHAIN_SECONDS:
        old, lasting = since < seconds, until < seconds
        for chosen in (old, lasting, ~old & lasting, old & ~lasting):
            share = np.bincount(sentence, weight * chosen, len(sentences))
            columns += [shifted(share, k) for k in (-2, -1, 0, 1)]
    return np.stack(columns, 1)
