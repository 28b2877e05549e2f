"""The stretches of a segment that could stand alone as a title."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import prod

import numpy as np
from numpy.typing import NDArray

from scenedet.models.titles.lexicon import ADJECTIVE, NOUN, VERB
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.tokens import is_unspaced, is_word

_MOST_TOKENS, _MOST_CLAUSE_TOKENS = 8, 12
_LEAD_SENTENCES = 2
_LEAST_FLUENCY = 0.1
# How often each kind of word joins two noun groups into one phrase.
_OF, _LINK, _CONJUNCTION = 0.95, 0.55, 0.6


@dataclass(frozen=True)
class Phrase:
    """Tokens `start` to `stop`. `fluency` estimates the chance that they read well alone."""

    start: int
    stop: int
    fluency: float
    is_clause: bool = False


def phrases(passage: Passage, wanted: set[str], is_news: bool) -> Iterator[Phrase]:
    """Those that hold a `wanted` word, each wording once."""
    mentions = defaultdict(list)
    headlines = _headlines(passage) if is_news else ()
    for phrase in (*_noun_phrases(passage, is_news), *_questions(passage), *headlines):
        keys = tuple(passage.keys[phrase.start : phrase.stop])
        if phrase.fluency >= _LEAST_FLUENCY and not wanted.isdisjoint(keys):
            mentions[keys].append(phrase)
    return (_merged(passage, each) for each in mentions.values())


def _merged(passage: Passage, mentions: list[Phrase]) -> Phrase:
    """A wording is surer if it is said again. One that mostly has an article keeps "the"."""
    language = passage.lexicon.language
    best = max(mentions, key=lambda each: each.fluency)
    fluency = min(1 - prod(1 - each.fluency for each in mentions), 1.5 * best.fluency)
    leaning = sum(
        each.fluency * (1 if passage.keys[each.start - 1] in language.articles else -1.5)
        for each in mentions
    )
    if leaning > 0 and not best.is_clause:
        for each in mentions:
            if passage.keys[each.start - 1] in language.definite:
                return Phrase(each.start - 1, each.stop, fluency)
        fluency *= 0.7 if best.stop - best.start == 1 else 0.9
    return replace(best, fluency=fluency)


def _noun_phrases(passage: Passage, is_news: bool) -> Iterator[Phrase]:
    """Noun groups, joined by prepositions and conjunctions. In a talk a gerund may lead them."""
    language, keys = passage.lexicon.language, passage.keys
    opens, continues, closes = _edges(passage)
    nouns, verbs = (passage.classes[:, part].tolist() for part in (NOUN, VERB))
    small = passage.is_small.tolist()
    joins = dict.fromkeys(language.conjunctions, _CONJUNCTION)
    joins |= dict.fromkeys(language.links, _LINK) | dict.fromkeys(language.of, _OF)

    def grown(start: int, at: int, fluency: float) -> Iterator[Phrase]:
        """The phrases from `start` whose next noun group begins at `at`."""
        first, has_noun = at, 0.0
        while at - start < _MOST_TOKENS and not small[at] and fluency >= _LEAST_FLUENCY:
            fluency *= continues[at] if at > first else 1 - verbs[at]
            has_noun = max(has_noun, nouns[at]) if language.adjectives_follow else nouns[at]
            at += 1
            whole = fluency * min(1.15 * has_noun / max(1 - verbs[at - 1], 1e-3), 1)
            yield Phrase(start, at, whole * closes[at - 1])
            if keys[at] in joins:
                yield from joined(start, at + 1, whole * joins[keys[at]])

    def joined(start: int, at: int, fluency: float) -> Iterator[Phrase]:
        """The same, where an article may come first. Most others than "the" point outside."""
        if keys[at] not in language.articles:
            return grown(start, at, fluency)
        return grown(start, at + 1, fluency * (1 if keys[at] in language.definite else 0.7))

    for start in (~passage.is_small).nonzero()[0].tolist():
        yield from grown(start, start, opens[start])
        if language.gerund and not is_news and keys[start].endswith(language.gerund):
            yield from joined(start, start + 1, verbs[start] * (0.85 - 0.6 * nouns[start - 1]))


def _edges(passage: Passage) -> tuple[list[float], list[float], list[float]]:
    """For each token, how well it opens a phrase, continues a noun group, and closes a phrase."""
    language, keys, small = passage.lexicon.language, passage.keys, passage.is_small
    noun, adjective = passage.classes[:, NOUN], passage.classes[:, ADJECTIVE]
    among = passage.is_among
    number = np.array([key[0].isdigit() and not key[-1].isalpha() for key in keys])
    name = passage.is_capitalised & (not language.capitalises_nouns)
    single = np.array([len(key) == 1 and is_unspaced(key) for key in keys]) & ~small
    in_one_word = name & _before(name) | single & _before(~small) | _before(single) & ~small
    opens = 1 - 0.7 * _before(noun) - 0.25 * _before(adjective)
    continues = np.where(name & _before(name), 1, noun + adjective)
    if language.adjectives_follow:
        opens *= (1 - 0.6 * adjective) * (1 - 0.5 * _before(among(language.of) * _before(noun)))
        closes = 1 - 0.5 * _after(noun + adjective)
    else:
        closes = 1 - 0.9 * _after(noun) - 0.4 * _after(adjective)
    opens *= np.where(in_one_word, 0.15, 1) * np.where(number, 0.2, 1)
    closes *= np.where(_after(in_one_word), 0.15, 1) * np.where(number & ~_before(name), 0.2, 1)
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


def _questions(passage: Passage) -> Iterator[Phrase]:
    """Short questions that need no context, and clauses such as "how to fold the dough"."""
    keys = passage.keys
    for start in passage.is_among(passage.lexicon.language.questions).nonzero()[0].tolist():
        stop = _clause_end(passage, start + 1)
        is_whole = passage.ends_sentence[stop] and not passage.is_small[stop - 1]
        if is_whole and passage.is_small[start - 1] and 3 <= stop - start <= _MOST_CLAUSE_TOKENS:
            asks = keys[stop] == "?" and not is_word(keys[start - 1])
            yield Phrase(start, stop + asks, 0.9 if asks else 0.6, is_clause=True)


def _headlines(passage: Passage) -> Iterator[Phrase]:
    """The main clause of one of a story's first sentences, where a noun is its subject.

    It is cut only at punctuation or before an aside, since any other cut may change what it says.
    """
    language, keys = passage.lexicon.language, passage.keys
    verbs = passage.classes[:, VERB] + passage.is_among(language.auxiliaries)
    for start in (passage.ends_sentence.nonzero()[0][:-1][:_LEAD_SENTENCES] + 1).tolist():
        start += keys[start] in language.conjunctions
        if keys[start] in language.links and "," in keys[start : start + _MOST_TOKENS]:
            start = keys.index(",", start) + 1  # "In other news, ..."
        stop = _clause_end(passage, start)
        if passage.ends_sentence[stop] or keys[stop] in (",", *language.asides):
            is_whole = passage.ends_sentence[stop]
            while stop > start and passage.is_small[stop - 1]:
                stop, is_whole = stop - 1, False
            has_subject = keys[start] in language.articles or not passage.is_small[start]
            if has_subject and 4 <= stop - start <= _MOST_CLAUSE_TOKENS:
                verb = start + int((verbs[start:stop] > 0.7).argmax())
                subject = passage.classes[start:verb, NOUN].max(initial=0)
                ending = 1 if is_whole else 1 - 0.9 * verbs[stop - 1]
                yield Phrase(start, stop, subject * ending, is_clause=True)


def _clause_end(passage: Passage, at: int) -> int:
    """The first token from `at` on that no title holds."""
    inside = passage.lexicon.language.inside_clauses
    while passage.keys[at] in inside or not passage.is_small[at]:
        at += 1
    return at
