"""Pauses, the pace of the words, and changes of letter case, around the start of each sentence."""

import numpy as np
from numpy.typing import NDArray

from scenedet.features.text.sentences import Sentences, shifted

_LONGEST_SECONDS = 600


def pace(sentences: Sentences) -> NDArray:
    starts = sentences.starts
    pause = np.maximum(starts - np.append(-10, sentences.ends[:-1]), 0).clip(max=_LONGEST_SECONDS)
    words = np.array([len(text.split()) for text in sentences.texts])
    case = other_case(sentences)
    columns = [shifted(x, k) for x in (np.log1p(pause), np.log(words), case) for k in range(-2, 3)]
    columns += [pause > seconds for seconds in (4, 15, 60)]
    for seconds in (5, 30):
        breaks = np.concatenate([[-np.inf], starts[pause > seconds], [np.inf]])
        since = starts - breaks[np.searchsorted(breaks, starts) - 1]
        until = breaks[np.searchsorted(breaks, starts, "right")] - starts
        columns += [np.log1p(wait.clip(max=_LONGEST_SECONDS)) for wait in (since, until)]
    said, recased = (np.append(0, counts.cumsum()) for counts in (words, words * case))
    for seconds in (-120, -30, -10, 10, 30, 120):
        edge = np.searchsorted(starts, starts + seconds)
        count = np.abs(said[edge] - said[:-1])
        columns += [count / abs(seconds), np.abs(recased[edge] - recased[:-1]) / (count + 1)]
    return np.stack(columns, 1)


def other_case(sentences: Sentences) -> NDArray:
    """How far each sentence's share of small letters is from the usual one.

    Live captions are mostly in capitals, and the captions that come with adverts are not.
    """
    small, capital = (
        np.array([sum(map(is_case, text)) for text in sentences.texts])
        for is_case in (str.islower, str.isupper)
    )
    share = small / np.maximum(small + capital, 1)
    return np.abs(share - np.median(share)) * (small + capital > 0)
