"""Sentences as the multilingual MiniLM reads them, in ONNX Runtime.

It is given the words alone, in small letters. So capitals, subtitles and recognised speech of the
same words give the same vectors.
"""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache as once
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.features.hub import model_folder, model_identity
from scenedet.features.networks.runtime import shipped_session
from scenedet.media.video import allowed_cores

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SIZE = 384
STATES = (2, 3, SIZE)
"""After the last layer and the middle one: a sentence's mean, its opening and its close."""

_TOKENS = "tokenizer.json"
_FIRST, _PADDING, _LAST = 0, 1, 2
_HEAD_TOKENS, _TAIL_TOKENS = 26, 6  # A longer sentence loses its middle.
_OPENING_TOKENS, _CLOSING_TOKENS = 3, 2
_BATCH_TOKENS = 192
_PUNCTUATION = re.compile(
    r'(?<!\d)[.,:]|[.,:](?!\d)|-{2,}|(?<!\S)-|[;!?"()\[\]\u00a1\u00ab\u00bb\u00bf\u060c\u061f\u06d4'
    r"\u0964\u0965\u2013\u2014\u201c-\u201e\u2026\u3001\u3002\u300c-\u300f\uff01\uff08\uff09\uff0c"
    r"\uff1a\uff1b\uff1f]"
)


def bare_words(text: str) -> str:
    """Without letter case or punctuation.

    >>> bare_words("WELL, IT'S 3.5% -- OR IS IT?")
    "well it's 3.5% or is it"
    """
    return " ".join(_PUNCTUATION.sub(" ", text.lower().replace("\u2019", "'")).split())


def sentence_states(bare: Sequence[str], workers: int | None = None) -> NDArray[np.float16]:
    """The `STATES` of each of a programme's sentences, which `bare_words` has made. Cached."""
    arrays = cache.cached(states_entry(bare), lambda: {"states": encoder().states(bare, workers)})
    return arrays["states"]


def states_entry(bare: Sequence[str]) -> Path:
    return cache.entry("states", model_identity(NAME), list(bare))


@once
def encoder() -> MultilingualEncoder:
    return MultilingualEncoder()


class MultilingualEncoder:
    """Threads may share it."""

    def __init__(self) -> None:
        from tokenizers import Tokenizer

        self._session = shipped_session(NAME.partition("/")[2])
        self._tokenizer = Tokenizer.from_file(str(model_folder(NAME, _TOKENS) / _TOKENS))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def states(self, bare: Sequence[str], workers: int | None = None) -> NDArray[np.float16]:
        """Each batch runs on one core, so the result does not depend on `workers`."""
        tokens = {text: self._tokens(text) for text in dict.fromkeys(bare)}
        texts = sorted(tokens, key=lambda text: -len(tokens[text]))
        pool = ThreadPoolExecutor(workers or allowed_cores())
        try:
            parts = pool.map(self._pooled, _batches([tokens[text] for text in texts]))
            rows = dict(zip(texts, (row for part in parts for row in part), strict=True))
        finally:
            pool.shutdown(cancel_futures=True)
        return np.array([rows[text] for text in bare], np.float16).reshape(-1, *STATES)

    def _tokens(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [_FIRST, *ids[:_HEAD_TOKENS], *ids[_HEAD_TOKENS:][-_TAIL_TOKENS:], _LAST]

    def _pooled(self, batch: list[list[int]]) -> NDArray[np.float16]:
        ids = np.array([[*each, *[_PADDING] * (len(batch[0]) - len(each))] for each in batch])
        mask = np.arange(ids.shape[1]) < np.array([[len(each)] for each in batch])
        inputs = {"input_ids": ids.astype(np.int64), "attention_mask": mask.astype(np.int64)}
        layers = np.stack(self._session.run(None, inputs), 1)
        rows = np.zeros((len(batch), *STATES), np.float16)
        spans = slice(None), slice(1, 1 + _OPENING_TOKENS), slice(-1 - _CLOSING_TOKENS, -1)
        for row, states, each in zip(rows, layers, batch, strict=True):
            row[:] = np.stack([states[:, : len(each)][:, span].mean(1) for span in spans], 1)
        return rows


def _batches(longest_first: list[list[int]]) -> Iterator[list[list[int]]]:
    first = 0
    while first < len(longest_first):
        stop = first + _BATCH_TOKENS // len(longest_first[first])
        yield longest_first[first:stop]
        first = stop
