"""The lexicons of all languages, and which of them a programme needs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log, log10
from typing import Self

from numpy.typing import NDArray

from scenedet.models.titles.lexicon import Lexicon, lines, packed
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.tokens import folded, is_unspaced, is_word, tokens

_COMMONEST = 150
_SAMPLE_LETTERS, _KNOWN_SHARE = 6000, 0.15


class Lexicons:
    """A lexicon is unpacked from `arrays` when its language is first met."""

    def __init__(self, arrays: Mapping[str, NDArray]) -> None:
        self.arrays = arrays
        self._unpacked: dict[str, Lexicon] = {}

    @classmethod
    def of(cls, lexicons: Sequence[Lexicon]) -> Self:
        arrays = {name: array for each in lexicons for name, array in each.arrays().items()}
        commonest = [" ".join([each.language.code, *_commonest(each)]) for each in lexicons]
        return cls({**arrays, "commonest": packed(commonest)})

    def passages(self, texts: Sequence[str]) -> list[Passage]:
        """The segments of one programme."""
        code = self.language_of(texts)
        if code and code not in self._unpacked:
            self._unpacked[code] = Lexicon.read(self.arrays, code)
        lexicon = self._unpacked[code] if code else _own_lexicon(texts)
        return [Passage.of(text, lexicon) for text in texts]

    def language_of(self, texts: Sequence[str]) -> str | None:
        """The language whose commonest words fill most of the text, if they fill enough of it."""
        step = max(sum(map(len, texts)) // _SAMPLE_LETTERS, 1)
        whole = " ".join(texts)
        said = _word_counts([whole[at : at + 200] for at in range(0, len(whole), 200 * step)])
        best, best_score, known = None, 0.0, 0
        for code, *words in map(str.split, lines(self.arrays["commonest"])):
            score = sum(said[word] * (10 - log(rank)) for rank, word in enumerate(words, 3))
            if score > best_score:
                best, best_score, known = code, score, sum(said[word] for word in words)
        return best if known >= _KNOWN_SHARE * said.total() else None


def _commonest(lexicon: Lexicon) -> list[str]:
    """Text without spaces cannot be split before its language is known, so it gives characters."""
    words = (folded(word) for word in lexicon.words)
    return [word for word in words if len(word) == 1 or not is_unspaced(word)][:_COMMONEST]


def _own_lexicon(texts: Sequence[str]) -> Lexicon:
    """For a language that we lack. Short words that are said often are its function words."""
    counts = _word_counts(texts)
    total = counts.total() + 500
    zipf = [min(log10(n / total) + 9, max(8.5 - len(word) / 2, 3)) for word, n in counts.items()]
    return Lexicon(words=list(counts), zipf=zipf)


def _word_counts(texts: Sequence[str]) -> Counter[str]:
    return Counter(folded(token) for text in texts for token, _ in tokens(text) if is_word(token))
