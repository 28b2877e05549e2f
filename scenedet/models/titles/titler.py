"""Choose each segment's title."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from scenedet.models.titles.candidates import Candidate, candidates
from scenedet.models.titles.ends import is_close, is_opening
from scenedet.models.titles.lexicons import Lexicons
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.salience import Salience
from scenedet.models.titles.spelling import Speller
from scenedet.tasks import Task
from scenedet.weights import TITLES

LEXICONS, SALIENCE = "lexicons.npz", "salience.npz"
_MOST_LETTERS = 70
_SHARED_WEIGHT = 1.5  # neighbours then share a word about as often as people's titles do
_LEAST_SCORE_IN_DIALOGUE = 0.2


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
            for at, chances in enumerate(_distinctive(self.salience(passages, task.has_breaks)))
            for candidate in candidates(passages[at], chances, task.has_breaks)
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


def _distinctive(chances: Sequence[Mapping[str, float]]) -> list[dict[str, float]]:
    """The programme's own subject would suit any of its segments, so it tells the viewer little."""
    totals: dict[str, float] = defaultdict(float)
    for each in chances:
        for word, chance in each.items():
            totals[word] += chance
    weight = _SHARED_WEIGHT / (len(chances) + 2)
    return [
        {word: p * p / (p + weight * (totals[word] - p)) for word, p in each.items()}
        for each in chances
    ]


def _is_subject(candidate: Candidate, passage: Passage) -> bool:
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
