"""What the story network reads: a row for each second, and more where a sentence starts."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.features.text import embeddings
from scenedet.features.text.cohesion import lexical_cohesion, semantic_cohesion
from scenedet.features.text.cue_phrases import cue_phrases
from scenedet.features.text.pace import pace
from scenedet.features.text.sentences import Sentences, shifted
from scenedet.models.fusion import PAPER_FEATURES, Fusion

TEXT_FEATURES = ("embeddings", "cue_phrases", "pauses", "cohesion")
SECOND_COLUMNS = {"picture": slice(0, 13), "sound": slice(13, 17), "words": slice(17, 20)}
SENTENCE_COLUMNS = {"pauses": 34, "cohesion": 102}
STATE_SIZE = 4 * embeddings.SIZE
_NOMINAL = ("cluster", "speaker")
# Training asks for a programme's rows again in every epoch and every round.
_of_sentences: WeakKeyDictionary[Programme, dict[tuple[str, ...], Any]] = WeakKeyDictionary()


class Inputs(NamedTuple):
    """`sentence` has, for each second, 1 + the row of the sentence that starts in it, or else 0."""

    seconds: Any
    sentence: Any
    measures: Any
    states: Any
    phrase_buckets: Any
    phrase_weights: Any


def net_inputs(model: Fusion, programme: Programme) -> Inputs:
    """The features that the model does not use are zero."""
    used = tuple(name for name in TEXT_FEATURES if name in model.features)
    known = _of_sentences.setdefault(programme, {})
    sentences = programme.sentences if used else Sentences([], np.zeros(0), np.zeros(0))
    if used not in known:
        known[used] = _sentence_rows(sentences, used)
    sentence = np.zeros(len(programme), np.int64)
    (inside,) = (sentences.starts < len(programme)).nonzero()
    np.maximum.at(sentence, sentences.starts[inside].astype(int), inside + 1)
    return Inputs(_seconds(model, programme, sentence > 0), sentence, *known[used])


def _sentence_rows(sentences: Sentences, used: tuple[str, ...]) -> tuple[NDArray, ...]:
    count = len(sentences)
    measures = {name: np.zeros((count, size)) for name, size in SENTENCE_COLUMNS.items()}
    states = np.zeros((count, STATE_SIZE), np.float16)
    if count and "pauses" in used:
        measures["pauses"] = pace(sentences)
    if count and {"embeddings", "cohesion"} & {*used}:
        rows = embeddings.sentence_embeddings(sentences.texts)
        if "cohesion" in used:
            parts = semantic_cohesion(rows["alone"]), lexical_cohesion(sentences)
            measures["cohesion"] = np.hstack(parts)
        if "embeddings" in used:
            before = shifted(rows["closing"], -1), shifted(rows["mean"], -1)
            states = np.hstack([rows["mean"], rows["opening"], *before])
    buckets, weights = cue_phrases(sentences.texts)
    joined = np.hstack([*measures.values()], dtype=np.float32)
    return joined, states, buckets, weights * ("cue_phrases" in used)


def _seconds(model: Fusion, programme: Programme, has_sentence: NDArray) -> NDArray[np.float32]:
    """In the order of `SECOND_COLUMNS`. Each part says whether the programme has it at all."""
    columns = []
    for feature in PAPER_FEATURES:
        series = model.values(programme, feature)
        is_there = np.full(len(programme), feature in programme.signals.keys() & {*model.features})
        if feature in _NOMINAL:  # An index is no amount, but 0 is the commonest one.
            (index,) = series
            series = [is_there & (index == 0), np.diff(index, prepend=index[:1]) != 0]
        elif feature == "face":
            series = [series[0] == 1, series[0] > 1]
        elif feature == "transition_words":
            series = [np.sqrt(series[0])]
        columns += series + [is_there] * (feature in ("activity", "logo", "silence"))
    has_words = np.full(len(programme), has_sentence.any())
    return np.stack([*columns, has_sentence, has_words], 1, dtype=np.float32)
