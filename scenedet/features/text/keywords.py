"""A few keywords for each story: frequent in it, rare elsewhere, and close to what it is about."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scenedet.features.text.embeddings import encoder
from scenedet.features.text.vocabulary import content_words

_KEYWORDS, _CANDIDATES = 4, 16
_STEM_LETTERS = 5
_SAME_MEANING = 0.8
_SMALL_TALK = re.compile(
    "ahead|break|coming|good|going|got|happy|hello|join(ing|s)|just|know|let|like|live|look(ing)?"
    "|morning|news?|okay|really|report(er|ing)?|right|said|says?|stay|tell|thanks?|things?|think"
    "|today|tonight|want|watching|welcome|yeah|yes|ca|wo|did|does",
    re.IGNORECASE,
)


def keywords(texts: Sequence[str], embeddings: NDArray) -> list[list[str]]:
    """For each text, given its embedding, the best first."""
    spelled = [[w for w in content_words(text) if not _SMALL_TALK.fullmatch(w)] for text in texts]
    counts = [Counter(word.lower() for word in words) for words in spelled]
    texts_with = Counter(word for count in counts for word in count)
    weights = [
        Counter({w: math.log1p(n) * math.log(1 + len(texts) / texts_with[w]) for w, n in c.items()})
        for c in counts
    ]
    candidates = [dict(each.most_common(_CANDIDATES)) for each in weights]
    words = sorted({word for each in candidates for word in each})
    meaning = dict(zip(words, encoder().alone(words).astype(np.float32), strict=True))
    found = []
    for own, text, embedding in zip(candidates, texts, embeddings, strict=True):
        chosen: list[str] = []
        for word in sorted(own, key=lambda w: -own[w] * max(meaning[w] @ embedding, 0.01)):
            if len(chosen) < _KEYWORDS and not any(
                word[:_STEM_LETTERS] == other[:_STEM_LETTERS]
                or meaning[word] @ meaning[other] > _SAME_MEANING
                for other in chosen
            ):
                chosen.append(word)
        found.append([_spelling(word, text) for word in chosen])
    return found


def _spelling(word: str, text: str) -> str:
    """The commonest one inside a sentence, unless the whole text is in capitals."""
    if sum(map(str.isupper, text)) > sum(map(str.islower, text)):
        return word
    inside = re.findall(rf"(?<=[\w,] ){re.escape(word)}\b", text, re.IGNORECASE)
    return Counter(inside or [word]).most_common(1)[0][0]
