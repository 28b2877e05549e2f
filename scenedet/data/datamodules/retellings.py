"""Other forms of a labelled programme, so that a model does not lean on one captioner's habits."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.data.labelled import LabelledProgramme
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.transcript import Cue, Transcript

_PUNCTUATION = re.compile(r"[^\w\s']")
_ITEM_SENTENCES = (3, 10)
_MOST_SKIPPED_SENTENCES = 2
_BREAK_SECONDS = 4
BULLETINS = 3


def retellings(labelled: LabelledProgramme) -> list[tuple[str, Programme, NDArray]]:
    """The `usual` form, two `plain` ones and some `bulletin`s, each with its boundary times."""
    programme, times = labelled.features, boundary_seconds(labelled.truth)
    rng = np.random.default_rng(0)  # The same in every run, so that their embeddings stay cached.
    recuts = filter(None, (bulletin(programme, times, rng) for _ in range(BULLETINS)))
    return [
        ("usual", programme, times),
        *(("plain", plain(programme, punctuated=each), times) for each in (True, False)),
        *(("bulletin", *recut) for recut in recuts),
    ]


def plain(programme: Programme, *, punctuated: bool) -> Programme:
    """Without letter case, and perhaps without punctuation, as speech recognition may give it."""
    if not (words := programme.transcript):
        return programme
    texts = (cue.text if punctuated else _PUNCTUATION.sub("", cue.text) for cue in words.cues)
    cues = (replace(cue, text=text.lower()) for cue, text in zip(words.cues, texts, strict=True))
    return replace(programme, transcript=replace(words, cues=tuple(cues)))


def bulletin(
    programme: Programme, boundaries: NDArray, rng: np.random.Generator
) -> tuple[Programme, NDArray] | None:
    """A few sentences from near the start of each story, in a new order, with their boundaries.

    It has no sign-offs, breaks or pauses, so the change of topic is most of the evidence.
    """
    said = programme.sentences
    pauses = said.starts[1:] - said.ends[:-1]
    firsts = np.searchsorted(said.starts, said.nearest_start(boundaries, 3))
    spans = list(pairwise([*firsts, len(said)]))
    cues: list[Cue] = []
    starts = [0.0]
    for first, stop in (spans[index] for index in rng.permutation(len(spans))):
        stop = min([stop, *first + 1 + np.flatnonzero(pauses[first:stop] > _BREAK_SECONDS)])
        first += rng.integers(_MOST_SKIPPED_SENTENCES + 1)
        item = range(first, min(stop, first + rng.integers(*_ITEM_SENTENCES, endpoint=True)))
        if len(item) >= _ITEM_SENTENCES[0]:
            shift = starts[-1] - said.starts[first]
            cues += [Cue(said.starts[i] + shift, said.ends[i] + shift, said.texts[i]) for i in item]
            starts.append(max(cue.end for cue in cues[-len(item) :]))
    if len(starts) < 3:
        return None
    return Programme.of_words(Transcript("", tuple(cues))), np.array(starts[1:-1])
