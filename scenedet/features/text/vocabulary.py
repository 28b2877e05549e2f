"""The words that carry a topic."""

import re
from functools import cache

_WORD = re.compile(r"[^\W\d_]{2,}(?:['\u2019-][^\W\d_]+)*|\d{3,}")
_ENDING = re.compile(r"(n['\u2019]t|['\u2019](s|d|m|re|ve|ll))$", re.IGNORECASE)


@cache
def stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return ENGLISH_STOP_WORDS


def content_words(text: str) -> list[str]:
    """As they are spelled, without endings such as 's and n't."""
    bare = (_ENDING.sub("", word) for word in _WORD.findall(text))
    return [word for word in bare if len(word) > 1 and word.lower() not in stop_words()]
