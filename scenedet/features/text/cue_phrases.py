"""The words and phrases on either side of each sentence's start, hashed into a fixed table."""

import re
import zlib
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

BUCKETS = 1 << 17
_TOKEN = re.compile(r"[\w']+|[?.!:\[\u266a\"]")
_EDGE_TOKENS, _EDGE_WEIGHT = (1, 2, 3), 0.7
_BAG_TOKENS = 24
_BAG_WEIGHTS = (2.0, 2.0, 1.0)  # of the sentence itself, and of the two before it
_MOST_PHRASES = 2 * len(_EDGE_TOKENS) + 2 * _BAG_TOKENS * len(_BAG_WEIGHTS)


def cue_phrases(texts: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """Buckets and their weights, a row a sentence. Rows are filled up with weights of zero."""
    tokens = [_TOKEN.findall(text.lower().replace("\u2019", "'")) for text in texts]
    buckets = np.zeros((len(texts), _MOST_PHRASES), np.int32)
    weights = np.zeros(buckets.shape, np.float32)
    for index, own in enumerate(tokens):
        last, earlier = (tokens[index - back] if index >= back else [] for back in (1, 2))
        phrases = {f"^{size} {' '.join(own[:size])}": _EDGE_WEIGHT for size in _EDGE_TOKENS}
        phrases |= {f"${size} {' '.join(last[-size:])}": _EDGE_WEIGHT for size in _EDGE_TOKENS}
        bags = own[:_BAG_TOKENS], last[-_BAG_TOKENS:], earlier[-_BAG_TOKENS:]
        for back, (words, weight) in enumerate(zip(bags, _BAG_WEIGHTS, strict=True)):
            bag = dict.fromkeys([*words, *map(" ".join, pairwise(words))])
            phrases |= {f"{back} {phrase}": weight / len(bag) ** 0.5 for phrase in bag}
        buckets[index, : len(phrases)] = [zlib.crc32(p.encode()) % BUCKETS for p in phrases]
        weights[index, : len(phrases)] = list(phrases.values())
    return buckets, weights
