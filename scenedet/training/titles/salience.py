"""Fit the network that says which of a segment's words a person would put into its title."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from scenedet.data.datasets.titled import TitledProgramme
from scenedet.models.titles.lexicons import Lexicons
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.salience import Salience, word_features

_KEPT_SHARE = 0.2  # of the words that are in no title
_SCHEDULE = ((0.003, 12), (0.0003, 4))  # learning rates and their epochs
_LEAST_SOURCES = 2


@dataclass(frozen=True)
class Examples:
    """The content words of one programme's titled segments, and which are in the title."""

    source: str
    language: str
    words: list[str]
    rows: NDArray
    in_title: NDArray


def examples(programme: TitledProgramme, lexicons: Lexicons) -> Examples:
    passages = lexicons.passages(programme.texts)
    lexicon = passages[0].lexicon
    words, rows, in_title = [], [], []
    for (own, features), title in zip(
        word_features(passages, programme.task.has_breaks), programme.titles, strict=True
    ):
        wanted = Passage.of(title or "", lexicon).content
        # A title that shares no word with its text, such as a joke, teaches nothing about choosing.
        is_kept = not wanted.isdisjoint(own)
        words += own * is_kept
        rows.append(features[: len(own) * is_kept])
        in_title += [word in wanted for word in own] * is_kept
    return Examples(
        programme.source,
        lexicon.language.code,
        words,
        np.concatenate(rows),
        np.array(in_title, bool),
    )


def fitted_salience(programmes: Sequence[Examples]) -> Salience:
    rows = np.concatenate([each.rows for each in programmes])
    in_title = np.concatenate([each.in_title for each in programmes])
    kept = in_title | (np.random.default_rng(0).random(len(rows)) < _KEPT_SHARE)
    mean, spread = rows.mean(0), rows.std(0) + 0.01
    network = MLPClassifier((64, 16), alpha=0.25, batch_size=1024, warm_start=True, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for rate, epochs in _SCHEDULE:
            network.set_params(learning_rate_init=rate, max_iter=epochs)
            network.fit((rows[kept] - mean) / spread, in_title[kept])
    layers = [np.vstack(each) for each in zip(network.coefs_, network.intercepts_, strict=True)]
    layers[0][:-1] /= spread[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    layers[-1][-1] += np.log(_KEPT_SHARE)
    salience = Salience(layers)
    return replace(salience, offsets=_offsets(salience, programmes))


def _offsets(salience: Salience, programmes: Sequence[Examples]) -> dict[str, float]:
    """For each word, the log of how often it is in titles over how often the network expects it.

    It is a mean over the sources that all count alike, so that no show's subject gets far.
    """
    tallies: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
    for each in programmes:
        if each.language == "en":
            chances = 1 / (1 + np.exp(-salience.log_odds(each.rows)))
            for word, chance, hit in zip(
                each.words, chances.tolist(), each.in_title.tolist(), strict=True
            ):
                tally = tallies[word][each.source]
                tally[0] += hit
                tally[1] += chance
    offsets = {}
    for word, by_source in tallies.items():
        hits, expected = np.array(list(by_source.values())).T
        weights = 1 / np.maximum(np.maximum(hits, expected) / 3, 1)
        offset = np.log((weights @ hits + 1.5) / (weights @ expected + 1.5))
        if len(by_source) >= _LEAST_SOURCES and abs(offset) > 0.15:
            offsets[word] = float(offset)
    return offsets
