"""The embeddings of spoken segments."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from scenedet.features.programme import Programme
from scenedet.features.text.encoders import embedded_sentences
from scenedet.timeline import Segmentation


def with_embeddings(result: Segmentation, programme: Programme, encoder: str) -> Segmentation:
    """Each segment gets the mean of its sentences' embeddings."""
    if not programme.transcript:
        return result
    texts, sentences = [segment.text or "" for segment in result.segments], programme.sentences
    rows = embedded_sentences(encoder, sentences.texts)
    # Segments and sentences divide one text, so their letters tell which sentence is whose.
    edges, own = (np.cumsum([0, *map(_letters, each)]) for each in (texts, sentences.texts))
    means = (rows[a:b].sum(0) / max(b - a, 1) for a, b in pairwise(own[:-1].searchsorted(edges)))
    segments = (replace(s, embedding=mean) for s, mean in zip(result.segments, means, strict=True))
    return replace(result, segments=tuple(segments), embedding_model=encoder)


def _letters(text: str) -> int:
    return len("".join(text.split()))
