"""How well the text holds together across the start of each sentence, in meaning and in words.

These measures compare a programme with itself, so they mean the same in every language and genre.
"""

import re
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scenedet.features.text.sentences import shifted
from scenedet.models.base import unit_rows

_BLOCKS = (1, 2, 3, 5, 8, 13, 21, 34, 55)  # in sentences, as are all of these
_OWN_BLOCKS = (3, 8, 21)
_LAGS = ((1, 2), (2, 3), (3, 4), (4, 6), (6, 9), (9, 14), (14, 23), (23, 40), (40, 65))
_FAR, _REACH, _HEADLINES = 9, 256, 15
_OF_BLOCKS = len(_BLOCKS) + 2 * len(_OWN_BLOCKS)
_OF_LAGS = sum(1 + (stop > first + 1) for first, stop in _LAGS)
COHESION_COLUMNS = 2 * _OF_BLOCKS + 2 * _OF_LAGS + 3

_IDEOGRAPHS, _THAI = "\u3040-\u30ff\u3400-\u9fff", "\u0e00-\u0eff"
# Where no spaces part the words, overlapping runs of characters stand for them.
_TERM = re.compile(rf"(?=([{_IDEOGRAPHS}]{{2}}|[{_THAI}]{{4}}))|([^\s'\-{_IDEOGRAPHS}{_THAI}]+)")
_STEM_LETTERS, _TERM_COLUMNS = 6, 512
_SHORT_LENGTH = 30  # A sentence with few repeated words gets a short row, and says little.


def meaning_rows(means: NDArray, weights: NDArray) -> NDArray:
    """What sets each sentence apart from its programme."""
    means = means.astype(np.float32)
    return unit_rows(means - np.average(means, 0, weights))


def term_rows(bare: Sequence[str]) -> NDArray:
    """The stems that each sentence shares with another, hashed, by rarity in the programme."""
    uses = [
        (zlib.crc32(stem.encode()), index)
        for index, text in enumerate(bare)
        for stem in dict.fromkeys(
            (run or word)[:_STEM_LETTERS] for run, word in _TERM.findall(text)
        )
    ]
    hashes, sentence = np.array(uses, np.int64).reshape(-1, 2).T
    _, stem, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    rarity = np.log((len(bare) + 1) / counts) ** 1.5 * (counts > 1)
    signs = 1 - 2 * (hashes >> 20 & 1)  # so that stems in one column cancel out on average
    rows = np.zeros((len(bare), _TERM_COLUMNS), np.float32)
    np.add.at(rows, (sentence, hashes % _TERM_COLUMNS), rarity[stem] * signs)
    return rows / np.sqrt(_dots(rows, rows) + _SHORT_LENGTH)[:, None]


def cohesion(rows: NDArray, weights: NDArray) -> NDArray:
    """`COHESION_COLUMNS` for each sentence. Those of blocks come also in the programme's spread."""
    blocks = _of_blocks(rows, weights)
    relative = (blocks - blocks.mean(0)) / (blocks.std(0) + 0.03)
    return np.hstack([blocks, relative, _of_pairs(rows)], dtype=np.float32)


def _of_blocks(rows: NDArray, weights: NDArray) -> NDArray:
    """The cosines of the blocks before and after each start, and of the sentence with either."""
    totals = np.vstack([0 * rows[:1], (rows * weights[:, None]).cumsum(0)])
    at, columns = np.arange(len(rows)), []
    for size in _BLOCKS:
        before = totals[:-1] - totals[(at - size).clip(0)]
        after = totals[(at + size).clip(max=len(rows))] - totals[:-1]
        back, ahead = (np.sqrt(_dots(each, each)).clip(1e-3) for each in (before, after))
        columns.append(_dots(before, after) / back / ahead)
        if size in _OWN_BLOCKS:
            following = shifted(_dots(after, shifted(rows, -1)) / ahead, 1)
            columns += [_dots(before, rows) / back, following]
    return np.stack(columns, 1)


def _of_pairs(rows: NDArray) -> NDArray:
    """Each sentence's likeness to single others: nearby, far off, and among the headlines."""
    band, columns = _band(rows), []
    for side in (band[:, _REACH::-1], band[:, _REACH:]):
        for first, stop in _LAGS:
            columns.append(side[:, first:stop].max(1))
            columns += [side[:, first:stop].mean(1)] * (stop > first + 1)
        columns.append(side[:, _FAR:].max(1))
    columns.append(np.tril(rows @ rows[:_HEADLINES].T, -_FAR).max(1))
    return np.stack(columns, 1)


def _band(rows: NDArray) -> NDArray:
    """The products of each row with those up to `_REACH` before and after it."""
    parts = []
    for first in range(0, len(rows), _REACH):
        own, low = rows[first : first + _REACH], max(first - _REACH, 0)
        products = np.zeros((len(own), 3 * _REACH), np.float32)
        near = rows[low : first + 2 * _REACH]
        products[:, low - first + _REACH :][:, : len(near)] = own @ near.T
        at = np.arange(len(own))
        parts.append(sliding_window_view(products, 2 * _REACH + 1, 1)[at, at])
    return np.vstack(parts)


def _dots(these: NDArray, those: NDArray) -> NDArray:
    return np.einsum("ij,ij->i", these, those)
