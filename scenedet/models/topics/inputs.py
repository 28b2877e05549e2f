"""What the topic network reads: a row for each sentence. No cue's edge or letter case is in it."""

import re
import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.features.text.multilingual import bare_words, sentence_states
from scenedet.features.text.sentences import Sentences
from scenedet.features.text.splitting import is_finished, is_question, spoken_letters
from scenedet.models.topics.cohesion import COHESION_COLUMNS, cohesion, meaning_rows, term_rows

MEASURES, PACE = 2 * COHESION_COLUMNS + 8, 7
_LETTERS_PER_MINUTE = 900
_EDGE_WORDS, _BAG_WORDS = (1, 2, 3), 12
_IDEOGRAPH = re.compile("[\u3040-\u9fff]")
# Training asks for a programme's rows again in every epoch and every fold.
_known: WeakKeyDictionary[Programme, Inputs] = WeakKeyDictionary()


class Inputs(NamedTuple):
    """`measures` are of cohesion and form, and `phrases` are checksums, filled up with 0."""

    measures: Any
    pace: Any
    states: Any
    phrases: Any


def programme_inputs(programme: Programme) -> Inputs:
    """Not yet scaled. The programme must have words."""
    if programme not in _known:
        bare = [*map(bare_words, programme.sentences.texts)]
        states = sentence_states(bare, programme.workers)
        _known[programme] = sentence_inputs(programme.sentences, bare, states)
    return _known[programme]


def sentence_inputs(sentences: Sentences, bare: Sequence[str], states: NDArray) -> Inputs:
    letters = np.array([spoken_letters(text) for text in bare])
    weights = np.sqrt(letters.clip(1, 120) / 100, dtype=np.float32)
    measures = [
        cohesion(meaning_rows(states[:, 0, 0], weights), weights),
        cohesion(term_rows(bare), np.ones_like(weights)),
        _form(sentences.texts, letters),
    ]
    joined = np.hstack(measures, dtype=np.float32)
    return Inputs(joined, _pace(sentences, letters), states, _phrases(bare))


def _form(texts: Sequence[str], letters: NDArray) -> NDArray:
    """Each sentence's length and ending, and its place in the programme, which letters measure."""
    minutes = np.append(0, letters.cumsum()) / _LETTERS_PER_MINUTE
    columns = [
        np.log1p(letters),
        letters == 0,
        [*map(is_question, texts)],
        [*map(is_finished, texts)],
        np.log1p(4 * minutes[:-1].clip(max=10)),
        np.log1p(4 * (minutes[-1] - minutes[:-1]).clip(max=10)),
        np.full(len(texts), np.log(minutes[-1].clip(3, 120))),
        np.arange(len(texts)) == 0,
    ]
    return np.stack(columns, 1)


def _pace(sentences: Sentences, letters: NDArray) -> NDArray:
    """The pause before each sentence, and the time that it takes beyond what its letters need.

    Recognised speech has few gaps between its cues, and shows a pause or a jingle only as delay.
    """
    starts, ends = sentences.starts, sentences.ends
    pause = np.append(0, starts[1:] - ends[:-1]).clip(0, 60)
    taken = np.diff(starts, append=ends[-1])
    needed = np.median(taken / (letters + 5)) * (letters + 5)
    delay = (taken - needed).clip(-60, 60)
    columns = [
        np.log1p(pause),
        *(pause > seconds for seconds in (0.3, 4, 15)),
        np.sign(delay) * np.log1p(np.abs(delay)),
        np.log((taken + 0.5) / (needed + 0.5)),
        np.ones(len(starts)),
    ]
    return np.stack(columns, 1, dtype=np.float32)


def _phrases(bare: Sequence[str]) -> NDArray[np.uint32]:
    """How each sentence opens and closes, and its first words and pairs of words."""
    checksums = np.zeros((len(bare), 2 * len(_EDGE_WORDS) + 2 * _BAG_WORDS), np.uint32)
    for row, text in zip(checksums, bare, strict=True):
        words = list(text) if _IDEOGRAPH.search(text) else text.split()
        phrases = [
            *(f"^{' '.join(words[:count])}" for count in _EDGE_WORDS),
            *(f"${' '.join(words[-count:])}" for count in _EDGE_WORDS),
            *words[:_BAG_WORDS],
            *map(" ".join, pairwise(words[: _BAG_WORDS + 1])),
        ]
        row[: len(phrases)] = [zlib.crc32(each.encode()) for each in phrases]
    return checksums
