"""How likely each word of a segment is to stand in a person's title for it.

A small network judges from counts and places alone, so that it serves every language and subject.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from scenedet.models.titles.lexicon import NOUN, lines, packed
from scenedet.models.titles.passage import Passage

_STEM_LETTERS = 6
_OPENING_TOKENS = (15, 50, 150)
_LEAD_IN_TOKENS = 60


@dataclass(frozen=True)
class Salience:
    """`layers` are matrices whose last row is the bias. `offsets` correct the log odds of single
    English words, such as "way", that people put into titles less often than their counts say."""

    layers: Sequence[NDArray]
    offsets: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def read(cls, arrays: Mapping[str, NDArray]) -> Self:
        layers = [arrays[name] for name in sorted(arrays) if name.startswith("layer")]
        return cls(layers, dict(zip(lines(arrays["words"]), arrays["offsets"], strict=True)))

    def arrays(self) -> dict[str, NDArray]:
        return {
            **{f"layer{at}": layer.astype(np.float32) for at, layer in enumerate(self.layers)},
            "words": packed(list(self.offsets)),
            "offsets": np.array(list(self.offsets.values()), np.float32),
        }

    def __call__(self, passages: Sequence[Passage], is_news: bool) -> list[dict[str, float]]:
        offsets = self.offsets if passages[0].lexicon.language.code == "en" else {}
        found = []
        for words, rows in word_features(passages, is_news):
            odds = np.exp(self.log_odds(rows) + np.array([offsets.get(w, 0.0) for w in words]))
            found.append(dict(zip(words, (odds / (1 + odds)).tolist(), strict=True)))
        return found

    def log_odds(self, rows: NDArray) -> NDArray:
        for layer in self.layers[:-1]:
            rows = np.maximum(rows @ layer[:-1] + layer[-1], 0)
        return (rows @ self.layers[-1][:-1] + self.layers[-1][-1])[:, 0]


def word_features(passages: Sequence[Passage], is_news: bool) -> list[tuple[list[str], NDArray]]:
    """For each segment of a programme, its content words and a row of features for each."""
    stems = [Counter(stem(key) for key in passage.keys) for passage in passages]
    everywhere, segments_with = Counter[str](), Counter[str]()
    for each in stems:
        everywhere.update(each)
        segments_with.update(each.keys())
    total, nothing = everywhere.total(), Counter[str]()
    found = []
    for at, passage in enumerate(passages):
        words = sorted(passage.content)
        before, after = stems[at - 1] if at else nothing, (*stems[at + 1 : at + 2], nothing)[0]
        lead_in = Counter(map(stem, passages[at - 1].keys[-_LEAD_IN_TOKENS:] if at else ()))
        here, overall, spread, earlier, later, led = (
            np.array([counts[stem(word)] for word in words], float)
            for counts in (stems[at], everywhere, segments_with, before, after, lead_in)
        )
        length = len(passage.keys)
        zipf = np.array([passage.lexicon.zipf_of(word) for word in words], float)
        usual = 10 ** (zipf - 9)
        elsewhere = (overall - here + 2000 * usual + 0.3) / (total - length + 2000)
        keyness = [here * np.log1p(here / (length * rate)) for rate in (usual, elsewhere)]
        columns = [
            *np.log1p([here, *keyness, earlier, later, led]),
            *(each / each.max(initial=1e-9) for each in (here, *keyness)),
            np.log(elsewhere * 1000) / 2,
            here / overall,
            (spread - 1) / (len(passages) + 2),
            zipf - 4,
            np.full(len(words), np.log(length) - 6),
            *_places(passage, words),
            np.full(len(words), is_news),
        ]
        found.append((words, np.stack(columns, 1).astype(np.float32)))
    return found


def _places(passage: Passage, words: list[str]) -> list[NDArray]:
    """Where in the segment each word stands, and as what."""
    number = {word: at for at, word in enumerate(words)}
    (places,) = (~passage.is_small).nonzero()
    word = np.array([number[passage.keys[at]] for at in places.tolist()], int)
    length, language = len(passage.keys), passage.lexicon.language

    def summed(values: NDArray) -> NDArray:
        return np.bincount(word, values[places], len(words))

    position = np.arange(length)
    count = summed(np.ones(length))
    first, last = np.full(len(words), length), np.zeros(len(words), int)
    np.minimum.at(first, word, places)
    np.maximum.at(last, word, places)
    sentence: NDArray = np.cumsum(passage.ends_sentence) - passage.ends_sentence
    asks = np.isin(sentence, sentence[passage.is_among("?\uff1f\u061f")])
    pairs = list(zip(passage.keys, np.roll(np.array(passage.keys, object), -1), strict=True))
    repeats = Counter(pairs)
    in_set_phrase = np.array([repeats[pair] > 1 for pair in pairs]) & ~np.roll(passage.is_small, -1)
    in_set_phrase &= ~passage.is_small
    nouns = passage.classes[:, NOUN]
    follows = [np.roll(passage.is_among(s), 1) for s in (language.prepositions, language.articles)]
    announces = passage.is_among(language.announcers)
    announced = np.any([np.roll(announces, step) for step in range(1, 5)], 0)
    heads = nouns * (1 - np.roll(nouns, -1))
    said = np.zeros(length)
    said[places] = count[word]
    partner = np.zeros(len(words))
    np.maximum.at(partner, word, np.maximum(np.roll(said, 1), np.roll(said, -1))[places])
    first_question = sentence == sentence[asks.argmax()]
    shares = [*passage.classes.T, passage.is_capitalised, np.roll(nouns, 1), np.roll(nouns, -1)]
    counted = [
        *(position <= tokens for tokens in _OPENING_TOKENS),
        sentence == 1,
        asks,
        asks & first_question,
        announced,
        announced & (position <= _OPENING_TOKENS[-1]),
        heads,
        heads * (position <= _OPENING_TOKENS[1]),
        np.roll(passage.is_among(language.of), -1),
        asks & (position <= _OPENING_TOKENS[-1]),
        position > 0.75 * length,
        in_set_phrase | np.roll(in_set_phrase, 1),
    ]
    return [
        np.log(count),
        np.log(first) - 4,
        np.log1p(np.argsort(np.argsort(first))) - 3,
        first / length,
        (last - first) / length,
        np.array([any(map(str.isdigit, each)) for each in words]),
        np.array([len(each) == 1 for each in words]),
        np.array([each.endswith("s") for each in words]),
        np.log1p(partner),
        partner / count.max(initial=1),
        np.log(np.bincount(sentence)[sentence[first]]) - 3,
        *(summed(each) / count for each in (*shares, *follows)),
        *(np.log1p(summed(each)) for each in counted),
    ]


def stem(key: str) -> str:
    return key[:_STEM_LETTERS].removesuffix("s")
