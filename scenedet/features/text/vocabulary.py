"""The words that carry a topic."""

import re
from functools import cache

from scenedet.weights import FOLDER

_WORD = re.compile(r"[^\W\d_]{2,}(?:['\u2019-][^\W\d_]+)*|\d{3,}")
_ENDING = re.compile(r"(n['\u2019]t|['\u2019](s|d|m|re|ve|ll))$", re.IGNORECASE)


@cache
def stop_words() -> frozenset[str]:
    return frozenset((FOLDER / "stop_words" / "english.txt").read_text("utf-8").split())


def content_words(text: str) -> list[str]:
    """As they are spelled, without endings such as 's and n't."""
    bare = (_ENDING.sub("", word) for word in _WORD.findall(text))
    return [word for word in bare if len(word) > 1 and word.lower() not in stop_words()]
