"""The words of one segment, each with its part of speech."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from scenedet.models.titles.lexicon import Lexicon
from scenedet.models.titles.tokens import is_word, tokens
from scenedet.transcript import SENTENCE_END

_FULL_STOP = (".", False)
_CASE_REACH = 4
_CAPITAL_ODDS = (3, 1, 0.05)  # of a noun, an adjective and a verb


@dataclass(frozen=True)
class Passage:
    """Tokens as `written`, and as `keys` without case. A full stop stands at each end."""

    lexicon: Lexicon
    written: Sequence[str]
    keys: Sequence[str]
    is_spaced: Sequence[bool]

    @classmethod
    def of(cls, text: str, lexicon: Lexicon) -> Self:
        said = tokens(lexicon.language.without_stock_phrases(text), lexicon.split)
        written, is_spaced = zip(_FULL_STOP, *said, _FULL_STOP, strict=True)
        keys = {token: lexicon.key(token) for token in set(written)}
        for token, key in keys.items():
            if key.endswith("'s") and not lexicon.is_small(key):
                keys[token] = key[:-2]
        return cls(lexicon, written, [keys[token] for token in written], is_spaced)

    @cached_property
    def word_count(self) -> int:
        return sum(map(is_word, self.keys))

    @cached_property
    def is_small(self) -> NDArray[np.bool_]:
        small = {key: self.lexicon.is_small(key) for key in set(self.keys)}
        return np.array([small[key] for key in self.keys])

    @cached_property
    def content(self) -> set[str]:
        return {key for key, small in zip(self.keys, self.is_small, strict=True) if not small}

    @cached_property
    def ends_sentence(self) -> NDArray[np.bool_]:
        return np.array([key in SENTENCE_END for key in self.keys])

    def is_among(self, words: Collection[str]) -> NDArray[np.bool_]:
        wanted = frozenset(words)
        return np.array([key in wanted for key in self.keys])

    @cached_property
    def has_one_case(self) -> NDArray[np.bool_]:
        """Where the text is all in capitals, or all in lower case."""
        lettered = np.array([token[0].isalpha() for token in self.written])
        upper = np.array([token.isupper() for token in self.written])
        if not any(token[0].isupper() for token in self.written):
            return np.ones(len(self.keys), bool)
        votes = np.convolve(lettered * (4 * upper - 3), np.ones(2 * _CASE_REACH + 1))
        return upper & (votes[_CASE_REACH:-_CASE_REACH] >= 0)

    @cached_property
    def shows_case(self) -> NDArray[np.bool_]:
        """Where the case is the word's own, as it is not at the start of a sentence."""
        inside = [is_word(key) or key == "," for key in self.keys]
        return (np.roll(inside, 1) | self.lexicon.language.unspaced) & ~self.has_one_case

    @cached_property
    def is_capitalised(self) -> NDArray[np.bool_]:
        """Inside a sentence. Where the text does not show it, the lexicon does."""
        spelled = (
            token if shows else self.lexicon.spelling(key) or token.capitalize()
            for token, key, shows in zip(self.written, self.keys, self.shows_case, strict=True)
        )
        return np.array([token != token.lower() for token in spelled]) & ~self.is_small

    @cached_property
    def classes(self) -> NDArray:
        """Each token's probability of each part of speech, given both neighbours; 0 if small."""
        rows = {key: self.lexicon.class_row(key) for key in set(self.keys)}
        own, after, before = self.lexicon.classes[[rows[key] for key in self.keys]].swapaxes(0, 1)
        odds = np.exp(own + np.roll(after, 1, 0) + np.roll(before, -1, 0))
        odds[self.is_capitalised & self.shows_case] *= _CAPITAL_ODDS
        return odds / odds.sum(1, keepdims=True) * ~self.is_small[:, None]
