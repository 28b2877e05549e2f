"""Baraldi et al. (2015), section 2.2: a bag of word clusters over each shot's context window."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.transcript import Transcript

_MOST_LOADED_WORDS = 200_000  # word2vec files list the commonest words first
_SENTENCE_WORDS = 1000


def learn_vocabulary(
    transcripts: Sequence[Transcript], clusters: int, word_vectors: Path | None, seed: int
) -> dict[str, int]:
    """The cluster of each known word, by k-means under the cosine distance.

    The vectors are skip-gram vectors trained on the transcripts, or come from a word2vec file.
    Then the transcripts' words place the clusters, and the file's other words join the nearest.
    """
    texts = [[word for _, word in transcript.timed_words()] for transcript in transcripts]
    spoken = {word for text in texts for word in text}
    if not spoken:
        return {}
    words, vectors = _loaded(word_vectors) if word_vectors else _skip_gram(texts, seed)
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    used = vectors[[word in spoken for word in words]]
    if not len(used):
        raise ScenedetError(f"{word_vectors} has none of the words in the training transcripts")
    nearest = (vectors @ _cosine_k_means(used, min(clusters, len(used)), seed).T).argmax(1)
    return dict(zip(words, nearest.tolist(), strict=True))


def bag_of_words(
    transcript: Transcript | None,
    edge_seconds: NDArray,
    vocabulary: Mapping[str, int],
    size: int,
    window_seconds: float,
) -> NDArray[np.float32]:
    """Counts of unit length, as (shots, size), over max(shot, window) around each shot's centre."""
    timed = transcript.timed_words() if transcript else []
    known = [(seconds, vocabulary[word]) for seconds, word in timed if word in vocabulary]
    seconds, clusters = np.array(known).reshape(-1, 2).T
    centres = (edge_seconds[:-1] + edge_seconds[1:]) / 2
    reach = np.maximum(np.diff(edge_seconds), window_seconds) / 2
    spans = np.searchsorted(seconds, np.stack([centres - reach, centres + reach], 1))
    bags = np.stack([np.bincount(clusters[a:b].astype(int), minlength=size) for a, b in spans])
    return (bags / np.linalg.norm(bags, axis=1, keepdims=True).clip(1)).astype(np.float32)


def _skip_gram(texts: list[list[str]], seed: int) -> tuple[list[str], NDArray]:
    from gensim.models import Word2Vec

    pieces = [
        t[at : at + _SENTENCE_WORDS] for t in texts for at in range(0, len(t), _SENTENCE_WORDS)
    ]
    epochs = int(np.clip(1_000_000 // sum(map(len, texts)), 5, 30))
    # One worker, because several make the result depend on timing.
    model = Word2Vec(pieces, sg=1, min_count=1, epochs=epochs, seed=seed, workers=1)
    return list(model.wv.index_to_key), model.wv.vectors - model.wv.vectors.mean(0)


def _loaded(path: Path) -> tuple[list[str], NDArray]:
    from gensim.models import KeyedVectors

    try:
        with path.open("rb"):  # gensim would take a missing file's name for a URL
            loaded = KeyedVectors.load_word2vec_format(
                path.absolute(), binary=".bin" in path.suffixes, limit=_MOST_LOADED_WORDS
            )
    except (OSError, ValueError, EOFError) as error:
        raise ScenedetError(f"cannot read {path} as a word2vec file: {error}") from error
    rows: dict[str, int] = {}
    for word, row in loaded.key_to_index.items():
        rows.setdefault(word.lower(), row)
    return list(rows), loaded.vectors[list(rows.values())]


def _cosine_k_means(unit_vectors: NDArray, clusters: int, seed: int) -> NDArray:
    from sklearn.cluster import kmeans_plusplus

    centres, _ = kmeans_plusplus(unit_vectors, clusters, random_state=seed)
    for _ in range(30):
        sums = 1e-6 * centres  # so that an empty cluster stays where it is
        np.add.at(sums, (unit_vectors @ centres.T).argmax(1), unit_vectors)
        centres = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-12)
    return centres
