"""Give spoken segments their titles and their mean embeddings."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from scenedet.features.programme import Programme
from scenedet.features.text.embeddings import sentence_embeddings
from scenedet.features.text.keywords import keywords
from scenedet.timeline import Segmentation


def with_titles(result: Segmentation, programme: Programme) -> Segmentation:
    """A break has no title of its own: its words would name one advert of many."""
    if not programme.transcript:
        return result
    texts, sentences = [segment.text or "" for segment in result.segments], programme.sentences
    rows = sentence_embeddings(sentences.texts)["alone"].astype(np.float32)
    # Segments and sentences divide one text, so their letters tell which sentence is whose.
    edges, own = (np.cumsum([0, *map(_letters, each)]) for each in (texts, sentences.texts))
    firsts = np.searchsorted(own[:-1], edges)
    means = np.array([rows[a:b].sum(0) / max(b - a, 1) for a, b in pairwise(firsts)])
    titles = (", ".join(each) for each in keywords(texts, means))
    segments = (
        replace(
            segment,
            title=None if segment.is_break else title[:1].upper() + title[1:] or None,
            embedding=mean,
        )
        for segment, title, mean in zip(result.segments, titles, means, strict=True)
    )
    return replace(result, segments=tuple(segments))


def _letters(text: str) -> int:
    return len("".join(text.split()))
