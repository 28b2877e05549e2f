"""Choose each segment's title."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from scenedet.models.titles.candidates import Candidate, candidates
from scenedet.models.titles.drafts import drafted
from scenedet.models.titles.ends import is_close, is_opening
from scenedet.models.titles.lexicons import Lexicons
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.prompts import prompt
from scenedet.models.titles.salience import Salience, stem
from scenedet.models.titles.spelling import Speller
from scenedet.models.titles.writer import Draft, Writer
from scenedet.tasks import Task
from scenedet.weights import TITLES

LEXICONS, SALIENCE, WRITER = "lexicons.npz", "salience.npz", "writer.safetensors"
Write = Callable[[Sequence[str]], list[list[Draft]]]
_MOST_LETTERS = 70
_SHARED_WEIGHT = 1.5  # neighbours then share a word about as often as people's titles do
_LEAST_SCORE_IN_DIALOGUE = 0.2


@dataclass(frozen=True)
class PhraseTitler:
    """Titles are cut from the text or checked against it, so they invent no name or number."""

    lexicons: Lexicons
    salience: Salience

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / LEXICONS) as lexicons, np.load(folder / SALIENCE) as salience:
            return cls(Lexicons(dict(lexicons)), Salience.read(salience))

    def __call__(
        self, texts: Sequence[str], task: Task, write: Write | None = None
    ) -> list[str | None]:
        """A title for each segment of one programme, no two alike. Some texts offer none.

        In English, what `write` drafts comes before the phrases.
        """
        passages = self.lexicons.passages(texts)
        language = passages[0].lexicon.language
        titles: list[str | None] = [None] * len(texts)
        if task.is_spoken and language.opening:
            if is_opening(passages, task.has_breaks):
                titles[0] = language.opening
            if is_close(passages, task.has_breaks):
                titles[-1] = language.close
        chances = distinctive(self.salience(passages, task.has_breaks))
        found = [candidates(*each, task.has_breaks) for each in zip(passages, chances, strict=True)]
        untitled = [at for at, title in enumerate(titles) if found[at] and not title]
        if write and untitled and language.code == "en":
            prompts = [prompt(passages[at], chances[at], found[at]) for at in untitled]
            for at, drafts in zip(untitled, write(prompts), strict=True):
                written = drafted(passages[at], chances[at], drafts)
                found[at] += [each for each in written if not _fits_most(each, passages)]
        ranked = [
            (candidate, at)
            for at in untitled
            for candidate in found[at]
            if task.is_spoken or _is_subject(candidate, passages[at])
        ]
        speller = Speller(passages)
        chosen: dict[int, frozenset[str]] = {}
        # Where two segments want one title, the one that it fits better gets it.
        for candidate, at in sorted(ranked, key=lambda pair: -pair[0].score):
            if titles[at] or _repeats(candidate.words, at, chosen):
                continue
            title = speller.title(passages[at], candidate)
            if len(title) <= _MOST_LETTERS and title not in titles:
                titles[at], chosen[at] = title, candidate.words
        return titles


@cache
def shipped_titler() -> PhraseTitler:
    return PhraseTitler.load(TITLES)


@cache
def shipped_writer() -> Writer:
    return Writer(TITLES / WRITER)


def distinctive(chances: Sequence[Mapping[str, float]]) -> list[dict[str, float]]:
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


def _fits_most(candidate: Candidate, passages: Sequence[Passage]) -> bool:
    """Whether it is a single word, which most of the other segments have too."""
    word, *more = map(stem, candidate.words)
    segments = sum(word in map(stem, each.content) for each in passages)
    return not more and 2 * segments > len(passages) + 1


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
