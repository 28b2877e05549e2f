"""Embeddings from the English MiniLM, for `news_net`: of each sentence alone, and in context."""

import os
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.features.hub import model_folder, model_identity
from scenedet.features.networks.runtime import session

SIZE = 384
NAME, _NETWORK, _TOKENS = "Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx", "tokenizer.json"
_MOST_TOKENS, _BATCH = 62, 32
_STEP_TOKENS, _MARGIN_TOKENS, _OPENING_TOKENS = 128, 16, 3


def sentence_embeddings(texts: Sequence[str]) -> dict[str, NDArray[np.float16]]:
    """A row a sentence under `alone`, which says what it is about.

    The rest come from reading the text as it runs, and so tell how a sentence follows the one
    before: the `mean` of its tokens, that of its `opening` ones, and its `closing` one.
    """
    lower = [text.lower() for text in texts]

    def computed() -> dict[str, NDArray]:
        return {"alone": encoder().alone(lower), **encoder().running(lower)}

    return cache.cached(cache.entry("sentences", encoder_identity(), lower), computed)


def encoder_identity() -> str:
    return model_identity(_chosen(), _NETWORK)


def encoder() -> TextEncoder:
    return _loaded(_chosen(), encoder_identity())


def _chosen() -> str:
    return os.environ.get("SCENEDET_TEXT_ENCODER") or NAME


@lru_cache(1)
def _loaded(model: str, identity: str) -> TextEncoder:
    return TextEncoder(model)


class TextEncoder:
    """Threads may share it."""

    def __init__(self, model: str) -> None:
        from tokenizers import Tokenizer

        way_out = f"set SCENEDET_TEXT_ENCODER to a folder with its {_NETWORK} and {_TOKENS}"
        folder = model_folder(model, _NETWORK, _TOKENS, otherwise=way_out)
        self._tokenizer = Tokenizer.from_file(str(folder / _TOKENS))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._first, self._unknown, self._last = self._tokenizer.encode("[UNK]").ids
        self._session = session(folder / _NETWORK)

    def alone(self, texts: Sequence[str]) -> NDArray[np.float16]:
        """Rows of unit length. Texts of one length run together, so none is padded."""
        tokens = self._tokens(texts)
        lengths = np.array([len(each) for each in tokens])
        rows = np.zeros((len(texts), SIZE), np.float32)
        for length in np.unique(lengths):
            (same,) = (lengths == length).nonzero()
            for batch in np.split(same, range(_BATCH, len(same), _BATCH)):
                rows[batch] = self._states([tokens[index] for index in batch]).mean(1)
        return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float16)

    def running(self, texts: Sequence[str]) -> dict[str, NDArray[np.float16]]:
        tokens = self._tokens(texts)
        joined = [token for each in tokens for token in each]
        states = np.zeros((len(joined), SIZE), np.float16)
        for start in range(0, len(joined), _STEP_TOKENS):
            first, stop = max(start - _MARGIN_TOKENS, 0), start + _STEP_TOKENS
            window = self._states([joined[first : stop + _MARGIN_TOKENS]])[0, 1:-1]
            states[start:stop] = window[start - first : stop - first]
        spans = [states[a:b] for a, b in pairwise(np.cumsum([0, *map(len, tokens)]))]
        parts = {"mean": slice(None), "opening": slice(_OPENING_TOKENS), "closing": slice(-1, None)}
        return {
            name: np.array([span[part].mean(0) for span in spans], np.float16).reshape(-1, SIZE)
            for name, part in parts.items()
        }

    def _tokens(self, texts: Sequence[str]) -> list[list[int]]:
        encoded = (self._tokenizer.encode(text, add_special_tokens=False) for text in texts)
        return [each.ids[:_MOST_TOKENS] or [self._unknown] for each in encoded]

    def _states(self, batch: list[list[int]]) -> NDArray:
        tokens = np.array([[self._first, *each, self._last] for each in batch], np.int64)
        mask = np.ones_like(tokens)
        inputs = {"input_ids": tokens, "attention_mask": mask, "token_type_ids": 0 * mask}
        return self._session.run(None, inputs)[0]
