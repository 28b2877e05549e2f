"""Embeddings of texts, by the name of the encoder. Each row has unit length."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.text import embeddings, multilingual

ENGLISH, MULTILINGUAL = embeddings.NAME, multilingual.NAME


def embedded(encoder: str, texts: Sequence[str]) -> NDArray[np.float32]:
    """Of any short texts, such as queries. Nothing is stored."""
    if _is_english(encoder):
        return embeddings.encoder().alone([text.lower() for text in texts]).astype(np.float32)
    return _meanings(multilingual.encoder().states([*map(multilingual.bare_words, texts)]))


def embedded_sentences(encoder: str, texts: Sequence[str]) -> NDArray[np.float32]:
    """Of all of a programme's sentences. A model that has read them has left them in the cache."""
    if _is_english(encoder):
        return embeddings.sentence_embeddings(texts)["alone"].astype(np.float32)
    return _meanings(multilingual.sentence_states([*map(multilingual.bare_words, texts)]))


def _is_english(encoder: str) -> bool:
    if encoder not in (ENGLISH, MULTILINGUAL):
        raise ScenedetError(f"texts are embedded by {MULTILINGUAL} or {ENGLISH}, not {encoder}")
    return encoder == ENGLISH


def _meanings(states: NDArray) -> NDArray[np.float32]:
    means = states[:, 0, 0].astype(np.float32)
    return means / np.linalg.norm(means, axis=1, keepdims=True)
