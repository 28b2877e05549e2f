"""What is known of a language's words: how common each is, its part of speech, and its case."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from scenedet.models.titles.languages import Language, languages
from scenedet.models.titles.tokens import folded, is_word

NOUN, ADJECTIVE, VERB = range(3)  # adverbs count as verbs: neither stands in a noun group
RARE_ZIPF, SMALL_ZIPF = 2.5, 6.35
ENDING_LETTERS = 4
SCALE = 20  # Zipf values and logarithms are stored as bytes, in steps of 1/20
_LONGEST_UNSPACED = 6
_UNTAUGHT_ODDS = ((0.7, 0.1, 0.2), (1.0, 1.0, 1.0), (1.0, 1.0, 1.0))


@dataclass(frozen=True)
class Lexicon:
    """`words` are spelled as inside a sentence, and `zipf` is log10 of their count in a billion.

    `classes` has a row for each of `classed`, which are words, punctuation, and endings such as
    "-ing". A row has three sets of log odds over the parts of speech: of the word itself, of the
    one after it, and of the one before it. `variants` maps traditional characters to simplified.
    """

    language: Language = field(default_factory=Language)
    words: Sequence[str] = ()
    zipf: Sequence[float] = ()
    classed: Sequence[str] = ("-",)
    classes: NDArray = field(default_factory=lambda: np.log([_UNTAUGHT_ODDS]))
    variants: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def read(cls, arrays: Mapping[str, NDArray], code: str) -> Self:
        return cls(
            languages()[code],
            lines(arrays[f"{code}.words"]),
            (arrays[f"{code}.zipf"] / SCALE).tolist(),
            lines(arrays[f"{code}.classed"]),
            arrays[f"{code}.classes"] / SCALE,
            dict(arrays[f"{code}.variants"].tolist()),
        )

    def arrays(self) -> dict[str, NDArray]:
        named = {
            "words": packed(self.words),
            "zipf": np.round(np.array(self.zipf) * SCALE).astype(np.uint8),
            "classed": packed(self.classed),
            "classes": np.round(self.classes * SCALE / 4).clip(-31, 31).astype(np.int8) * 4,
            "variants": np.array(list(self.variants.items()), np.int32),
        }
        return {f"{self.language.code}.{name}": array for name, array in named.items()}

    def key(self, token: str) -> str:
        return folded(token.translate(self.variants) if self.variants else token)

    def zipf_of(self, key: str) -> float:
        if key in self._places:
            return self.zipf[self._places[key]]
        if "-" in key.strip("-"):
            return max(min(map(self.zipf_of, key.split("-"))) - 1, RARE_ZIPF)
        return RARE_ZIPF

    def spelling(self, key: str) -> str | None:
        return self.words[self._places[key]] if key in self._places else None

    def gerund(self, key: str) -> str | None:
        """The commonest known form of a verb on the pattern of "adding", "making" or "cutting"."""
        stems = (key, key.removesuffix("e"), key + key[-1])
        form = max((stem + self.language.gerund for stem in stems), key=self.zipf_of)
        return form if form in self._places else None

    def is_small(self, key: str) -> bool:
        """Whether it is punctuation or a function word. So is "we'll", as "we" is."""
        return (
            not is_word(key)
            or key in self.language.small_words
            or self.zipf_of(key) >= SMALL_ZIPF
            or key.endswith("n't")
            or ("'" in key and key.partition("'")[0] in self.language.small_words)
        )

    def class_row(self, key: str) -> int:
        """The word's own row, or else that of its longest ending that has one."""
        return next(self._rows[name] for name in (key, *endings(key)) if name in self._rows)

    def split(self, run: str) -> list[str]:
        """The likeliest words of a run of text without spaces."""
        keys = self.key(run)
        best = [(0.0, 0)]
        for end in range(1, len(run) + 1):
            best.append(
                max(
                    (best[start][0] + self.zipf_of(keys[start:end]) - 9, start)
                    for start in range(max(end - _LONGEST_UNSPACED, 0), end)
                    if start == end - 1 or keys[start:end] in self._places
                )
            )
        words, end = [], len(run)
        while end:
            words.append(run[best[end][1] : end])
            end = best[end][1]
        return words[::-1]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {folded(word): at for at, word in enumerate(self.words)}

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.classed)}


def endings(key: str) -> list[str]:
    """The longest first, down to "-", which every word has."""
    if key[0].isdigit() and key[-1].isdigit():
        return ["-0", "-"]
    longest = min(ENDING_LETTERS, max(len(key) - 2, 1))
    return ["-" + key[len(key) - letters :] for letters in range(longest, -1, -1)]


def packed(texts: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def lines(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().splitlines()
