"""Choose each segment's title."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Self

import numpy as np

from scenedet.models.titles.ends import is_close, is_opening
from scenedet.models.titles.lexicons import Lexicons
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.phrases import Phrase, phrases
from scenedet.models.titles.salience import Salience
from scenedet.models.titles.spelling import Speller
from scenedet.tasks import Task
from scenedet.weights import TITLES

LEXICONS, SALIENCE = "lexicons.npz", "salience.npz"
_WANTED_WORDS, _PAIRED_PHRASES = 12, 12
_MOST_LETTERS = 70
_TITLE_WORDS, _HEADLINE_WORDS = 3.0, 6.0  # the content words in a person's title
_FLUENCY_POWER, _PAIR_FLUENCY, _LONE_WORD_FLUENCY = 0.45, 0.58, 0.5
_LEAST_PAIRED_CHANCE = 0.2
_HEADLINE_BONUS = 1.3  # a clause tells what happened, where a name only tells to whom
_LEAST_SCORE_IN_DIALOGUE = 0.2


@dataclass(frozen=True)
class _Candidate:
    parts: tuple[Phrase, ...]
    words: frozenset[str]
    score: float


@dataclass(frozen=True)
class PhraseTitler:
    """Titles are cut from the text, so they are in its language and invent nothing."""

    lexicons: Lexicons
    salience: Salience

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / LEXICONS) as lexicons, np.load(folder / SALIENCE) as salience:
            return cls(Lexicons(dict(lexicons)), Salience.read(salience))

    def __call__(self, texts: Sequence[str], task: Task) -> list[str | None]:
        """A title for each segment of one programme, no two alike. Some texts offer none."""
        passages = self.lexicons.passages(texts)
        language = passages[0].lexicon.language
        titles: list[str | None] = [None] * len(texts)
        if task.is_spoken and language.opening:
            if is_opening(passages, task.has_breaks):
                titles[0] = language.opening
            if is_close(passages, task.has_breaks):
                titles[-1] = language.close
        ranked = [
            (candidate, at)
            for at, chances in enumerate(self.salience(passages, task.has_breaks))
            for candidate in _candidates(passages[at], chances, task.has_breaks)
            if task.is_spoken or _is_subject(candidate, passages[at])
        ]
        speller = Speller(passages)
        chosen: dict[int, frozenset[str]] = {}
        # Where two segments want one title, the one that it fits better gets it.
        for candidate, at in sorted(ranked, key=lambda pair: -pair[0].score):
            if titles[at] or _repeats(candidate.words, at, chosen):
                continue
            title = speller.title(passages[at], candidate.parts)
            if len(title) <= _MOST_LETTERS and title not in titles:
                titles[at], chosen[at] = title, candidate.words
        return titles


@cache
def shipped_titler() -> PhraseTitler:
    return PhraseTitler.load(TITLES)


def _candidates(
    passage: Passage, chances: Mapping[str, float], is_news: bool
) -> Iterator[_Candidate]:
    """Scored by the F1 that they can expect against a person's title, and by how well they read."""
    length = _HEADLINE_WORDS if is_news else _TITLE_WORDS

    def candidate(fluency: float, *parts: Phrase) -> _Candidate:
        said = [key for p in parts for key in passage.keys[p.start : p.stop] if key in chances]
        words = frozenset(said)
        expected = 2 * sum(chances[word] for word in words) / (len(said) + length)
        if len(said) == 1:
            fluency *= _LONE_WORD_FLUENCY
        score = expected * fluency**_FLUENCY_POWER * (len(words) / len(said)) ** 3
        return _Candidate(
            parts, words, score * (_HEADLINE_BONUS if is_news and parts[0].is_clause else 1)
        )

    wanted = set(sorted(chances, key=lambda word: -chances[word])[:_WANTED_WORDS])
    singles = [candidate(phrase.fluency, phrase) for phrase in phrases(passage, wanted, is_news)]
    yield from singles
    language = passage.lexicon.language
    joiners = {*language.conjunctions, *language.links}
    plain = [
        each
        for each in sorted(singles, key=lambda each: -each.score)
        if not each.parts[0].is_clause
        and max(map(len, each.words)) > 1
        and sum(chances[word] for word in each.words) >= _LEAST_PAIRED_CHANCE * len(each.words)
        and joiners.isdisjoint(passage.keys[each.parts[0].start : each.parts[0].stop])
    ]
    for one, other in combinations(
        plain[:_PAIRED_PHRASES] if language.conjunctions and not is_news else [], 2
    ):
        if {word[:4] for word in one.words}.isdisjoint(word[:4] for word in other.words):
            (first,), (second,) = one.parts, other.parts
            yield candidate(_PAIR_FLUENCY * first.fluency * second.fluency, first, second)


def _is_subject(candidate: _Candidate, passage: Passage) -> bool:
    """Whether a scene's dialogue is about it: it has several words, and each is said again."""
    return (
        candidate.score >= _LEAST_SCORE_IN_DIALOGUE
        and len(candidate.words) > 1
        and all(passage.keys.count(word) > 1 for word in candidate.words)
    )


def _repeats(words: frozenset[str], at: int, chosen: Mapping[int, frozenset[str]]) -> bool:
    """Whether another title has the same words, or a neighbour's has them all."""
    return words in chosen.values() or any(
        words <= chosen.get(at + step, frozenset()) for step in (-1, 1)
    )
