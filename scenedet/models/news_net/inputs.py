"""What the story network reads: a row for each second, and more where a sentence starts."""

from collections.abc import Sequence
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
from scenedet.models.fusion import PAPER_FEATURES, SIGNALS, Fusion
from scenedet.models.news_net.sentences import own_sentences

TEXT_FEATURES = ("embeddings", "cue_phrases", "pauses", "cohesion")
# What a second's columns are measured on. A saved model lists its own, and one that lists none
# reads these: so a new column goes into `SECOND_COLUMNS` alone, and into the model's config.
FIRST_COLUMNS = {
    **dict.fromkeys(("cut", "gradual", "one_face", "several_faces", "anchor", "junk"), "picture"),
    **dict.fromkeys(("activity", "has_activity", "logo", "has_logo", "screen_text"), "picture"),
    **dict.fromkeys(("main_cluster", "cluster_change"), "picture"),
    **dict.fromkeys(("silence", "has_silence", "main_speaker", "speaker_change"), "sound"),
    **dict.fromkeys(("transition_words", "sentence_start", "has_words"), "words"),
}
SECOND_COLUMNS = {**FIRST_COLUMNS}
SENTENCE_COLUMNS = {"pauses": 34, "cohesion": 102}
STATE_SIZE = 4 * embeddings.SIZE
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


def net_inputs(model: Fusion, programme: Programme, columns: Sequence[str]) -> Inputs:
    """The features that the model does not use are zero."""
    used = tuple(name for name in TEXT_FEATURES if name in model.features)
    known = _of_sentences.setdefault(programme, {})
    if used not in known:
        sentences = own_sentences(programme.transcript if used else None)
        known[used] = sentences, _sentence_rows(sentences, used)
    sentences, rows = known[used]
    sentence = np.zeros(len(programme), np.int64)
    (inside,) = (sentences.starts < len(programme)).nonzero()
    np.maximum.at(sentence, sentences.starts[inside].astype(int), inside + 1)
    named = _second_columns(model, programme, sentence > 0)
    seconds = np.stack([named[name] for name in columns], 1, dtype=np.float32)
    return Inputs(seconds, sentence, *rows)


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


def _second_columns(model: Fusion, programme: Programme, starts: NDArray) -> dict[str, NDArray]:
    """`has_NAME` says whether the programme has that feature at all."""
    named = {"sentence_start": starts, "has_words": np.full(len(programme), starts.any())}
    for feature in PAPER_FEATURES:
        named |= zip(SIGNALS.get(feature, [feature]), model.values(programme, feature), strict=True)
        is_there = feature in programme.signals and feature in model.features
        named[f"has_{feature}"] = np.full(len(programme), is_there)
    for feature in ("cluster", "speaker"):  # An index is no amount, but 0 is the commonest one.
        index = named[feature]
        named[f"main_{feature}"] = named[f"has_{feature}"] & (index == 0)
        named[f"{feature}_change"] = np.diff(index, prepend=index[:1]) != 0
    named |= {"one_face": named["face"] == 1, "several_faces": named["face"] > 1}
    return named | {"transition_words": np.sqrt(named["transition_words"])}
