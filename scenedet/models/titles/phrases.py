"""The noun phrases of a segment that could stand alone as a title."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from scenedet.models.titles.lexicon import ADJECTIVE, NOUN, VERB
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.tokens import is_unspaced

_MOST_TOKENS = 8
LEAST_FLUENCY = 0.1
# How often each kind of word joins two noun groups into one phrase.
_OF, _LINK, _CONJUNCTION = 0.95, 0.55, 0.6


@dataclass(frozen=True)
class Phrase:
    """Tokens `start` to `stop`. `fluency` estimates the chance that they read well alone.

    `gerund` stands in place of the first token, to make "kneading the dough" of "knead the dough".
    """

    start: int
    stop: int
    fluency: float
    is_clause: bool = False
    gerund: str | None = None


def noun_phrases(passage: Passage, with_gerunds: bool) -> Iterator[Phrase]:
    """Noun groups, joined by prepositions and conjunctions. A gerund may lead them."""
    lexicon, language, keys = passage.lexicon, passage.lexicon.language, passage.keys
    opens, continues, closes = _edges(passage)
    nouns, verbs = (passage.classes[:, part].tolist() for part in (NOUN, VERB))
    small = passage.is_small.tolist()
    joins = dict.fromkeys(language.conjunctions, _CONJUNCTION)
    joins |= dict.fromkeys(language.links, _LINK) | dict.fromkeys(language.of, _OF)

    def grown(start: int, at: int, fluency: float) -> Iterator[Phrase]:
        """The phrases from `start` whose next noun group begins at `at`."""
        first, has_noun = at, 0.0
        while at - start < _MOST_TOKENS and not small[at] and fluency >= LEAST_FLUENCY:
            fluency *= continues[at] if at > first else 1 - verbs[at]
            has_noun = max(has_noun, nouns[at]) if language.adjectives_follow else nouns[at]
            at += 1
            whole = fluency * min(1.15 * has_noun / max(1 - verbs[at - 1], 1e-3), 1)
            yield Phrase(start, at, whole * closes[at - 1])
            if keys[at] in joins:
                yield from joined(start, at + 1, whole * joins[keys[at]])

    def joined(start: int, at: int, fluency: float) -> Iterator[Phrase]:
        """The same, where an article may come first."""
        if keys[at] in language.inner_articles:
            return grown(start, at + 1, 0.8 * fluency)
        return grown(start, at + (keys[at] in language.definite), fluency)

    for start in (~passage.is_small).nonzero()[0].tolist():
        yield from grown(start, start, opens[start])
        if not with_gerunds or not language.gerund or verbs[start] < 0.4:
            continue
        if keys[start].endswith(language.gerund):
            yield from joined(start, start + 1, verbs[start] * (0.85 - 0.6 * nouns[start - 1]))
        elif keys[start - 1] in language.before_actions and (form := lexicon.gerund(keys[start])):
            for phrase in joined(start, start + 1, 0.85 * verbs[start]):
                yield replace(phrase, gerund=form)


def _edges(passage: Passage) -> tuple[list[float], list[float], list[float]]:
    """For each token, how well it opens a phrase, continues a noun group, and closes a phrase."""
    language, keys, small = passage.lexicon.language, passage.keys, passage.is_small
    noun, adjective = passage.classes[:, NOUN], passage.classes[:, ADJECTIVE]
    among = passage.is_among
    number = np.array([key[0].isdigit() and not key[-1].isalpha() for key in keys])
    name = passage.is_capitalised & (not language.capitalises_nouns)
    is_version = _before(name) & [key.replace(".", "").isdigit() for key in keys]
    single = np.array([len(key) == 1 and is_unspaced(key) for key in keys]) & ~small
    in_one_word = name & _before(name) | single & _before(~small) | _before(single) & ~small
    opens = 1 - 0.7 * _before(noun) - 0.25 * _before(adjective)
    continues = np.where(name & _before(name), 1, noun + adjective)
    if language.adjectives_follow:
        opens *= (1 - 0.6 * adjective) * (1 - 0.5 * _before(among(language.of) * _before(noun)))
        closes = 1 - 0.5 * _after(noun + adjective)
    else:
        closes = 1 - 0.9 * _after(noun) - 0.4 * _after(adjective)
    opens *= np.where(in_one_word, 0.15, 1) * np.where(number, 0.2 * ~_before(number), 1)
    closes *= np.where(_after(in_one_word), 0.15, 1) * np.where(number & ~is_version, 0.2, 1)
    closes *= ~(number & _after(number))  # "400 000" is one number
    closes *= [token[-2:].lower() not in ("'s", "\u2019s") for token in passage.written]
    if language.after_nouns and not language.adjectives_follow:  # "of" leads up to the main noun
        closes *= 1 - 0.2 * _after(among(language.of))
    else:
        closes *= 1 - 0.55 * _after(among(language.of))
    closes *= 1 - 0.2 * _after(among(language.conjunctions) & _after(noun > 0.5))
    marked = _before(among(language.prepositions | language.articles) & ~among(language.definite))
    if language.inflects == "nouns":
        opens *= 1 - 0.7 * (marked | _before(~small))
    elif language.inflects == "adjectives":
        opens *= 1 - 0.9 * adjective * marked
        continues *= 1 - 0.5 * _before(noun)
    return opens.tolist(), continues.tolist(), closes.tolist()


def _before(values: NDArray) -> NDArray:
    return np.roll(values, 1)


def _after(values: NDArray) -> NDArray:
    return np.roll(values, -1)
