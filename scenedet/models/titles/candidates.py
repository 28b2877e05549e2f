"""A segment's possible titles, scored by the F1 that they can expect and by how well they read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations
from math import fsum, prod

from scenedet.models.titles.clauses import headlines, questions
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.phrases import LEAST_FLUENCY, Phrase, noun_phrases
from scenedet.models.titles.salience import stem

_WANTED_WORDS, _PAIRED_PHRASES = 12, 12
_TITLE_WORDS, _HEADLINE_WORDS = 3, 6  # the content words in a person's title
# Without these, most titles would be two loose words joined by "and", which score a little higher.
_FLUENCY_POWER, _PAIR_FLUENCY, _LONE_WORD_FLUENCY = 0.45, 0.58, 0.5
_LEAST_PAIRED_CHANCE = 0.2
_HEADLINE_BONUS = 1.3  # a clause tells what happened, where a name only tells to whom


@dataclass(frozen=True)
class Candidate:
    """One phrase, two to be joined by "and", or a `draft`. `words` are its content words."""

    parts: tuple[Phrase, ...]
    words: frozenset[str]
    score: float
    draft: Passage | None = None


def expected_f1(words: Sequence[str], chances: Mapping[str, float], is_news: bool) -> float:
    """`chances` are each content word's, of standing in a person's title."""
    length = len(words) + (_HEADLINE_WORDS if is_news else _TITLE_WORDS)
    return 2 * fsum(chances.get(word, 0) for word in set(words)) / length


def candidates(passage: Passage, chances: Mapping[str, float], is_news: bool) -> list[Candidate]:
    def scored(fluency: float, *parts: Phrase) -> Candidate:
        said = [key for p in parts for key in passage.keys[p.start : p.stop] if key in chances]
        words = frozenset(said)
        score = expected_f1(said, chances, is_news)
        score *= (fluency * (_LONE_WORD_FLUENCY if len(said) == 1 else 1)) ** _FLUENCY_POWER
        score *= (len(words) / len(said)) ** 3  # a word said twice reads badly
        if is_news and parts[0].is_clause:
            score *= _HEADLINE_BONUS
        return Candidate(parts, words, score)

    wanted = set(sorted(chances, key=lambda word: -chances[word])[:_WANTED_WORDS])
    singles = [scored(phrase.fluency, phrase) for phrase in _phrases(passage, wanted, is_news)]
    if is_news:
        return singles
    pairs = _pairs(passage, singles, chances)
    return singles + [scored(_PAIR_FLUENCY * a.fluency * b.fluency, a, b) for a, b in pairs]


def _phrases(passage: Passage, wanted: set[str], is_news: bool) -> Iterator[Phrase]:
    """Those that hold a `wanted` word, each wording once."""
    mentions = defaultdict(list)
    clauses = headlines(passage) if is_news else questions(passage)
    for phrase in chain(noun_phrases(passage, with_gerunds=not is_news), clauses):
        keys = tuple(passage.keys[phrase.start : phrase.stop])
        if phrase.fluency >= LEAST_FLUENCY and not wanted.isdisjoint(keys):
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
        fluency *= 0.55 if best.stop - best.start == 1 else 0.9
    return replace(best, fluency=fluency)


def _pairs(
    passage: Passage, singles: Sequence[Candidate], chances: Mapping[str, float]
) -> Iterator[tuple[Phrase, Phrase]]:
    """Of plain phrases that are both likely, and that share no word."""
    language = passage.lexicon.language
    joiners = {*language.conjunctions, *language.links}
    plain = [
        each
        for each in sorted(singles, key=lambda each: -each.score)
        if language.conjunctions
        and not each.parts[0].is_clause
        and max(map(len, each.words)) > 1
        and fsum(chances[word] for word in each.words) >= _LEAST_PAIRED_CHANCE * len(each.words)
        and joiners.isdisjoint(passage.keys[each.parts[0].start : each.parts[0].stop])
    ]
    for one, other in combinations(plain[:_PAIRED_PHRASES], 2):
        if set(map(stem, one.words)).isdisjoint(map(stem, other.words)):
            yield one.parts[0], other.parts[0]
