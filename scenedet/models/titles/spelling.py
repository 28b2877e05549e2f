"""Write a phrase as a title, in the right case whatever case the text is in."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress, pairwise

import numpy as np

from scenedet.models.titles.candidates import Candidate
from scenedet.models.titles.lexicon import NOUN, Lexicon
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.phrases import Phrase
from scenedet.models.titles.tokens import is_unspaced

_INITIALS = re.compile(r"(?i:(\w\.){2,}|[b-df-hj-np-tv-xz]{2,5}|[a-z]+-?\d+|[a-z])")
_PRONOUN = re.compile(r"(?<!\S)i(?![^\s'])")


class Speller:
    """A word without capitals of its own is spelled as it mostly is in the programme, or else as in
    the lexicon. One that the lexicon lacks is taken for a name."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        for passage in passages:
            # Among captions in capitals, a word beside an advert in lower case is no acronym.
            is_mixed = passage.has_one_case.any()
            for token in compress(passage.written, passage.shows_case):
                if not (is_mixed and token.isupper()):
                    self._forms[token.lower()][token] += 1

    def title(self, passage: Passage, candidate: Candidate) -> str:
        """Several phrases are joined by "and"."""
        if candidate.draft:
            return self._recased(candidate.draft, passage)
        texts = [self._text(passage, part) for part in candidate.parts]
        joiner = "".join(passage.lexicon.language.conjunctions[:1])
        has_spaces = not is_unspaced(joiner) or np.mean(passage.is_spaced) > 0.25  # as Korean has
        return _capitalised((f" {joiner} " if has_spaces else joiner).join(texts))

    def _recased(self, draft: Passage, passage: Passage) -> str:
        """Two words that stand side by side in the text too are spelled as they are there."""
        is_one_case = passage.has_one_case.mean() > 0.5
        words = [self._word(draft, at, is_one_case) for at in range(len(draft.keys))]
        shown = (passage.shows_case & ~passage.is_small).tolist()
        pairs = {
            (one.lower(), other.lower()): [one, other]
            for at, (one, other) in enumerate(pairwise(passage.written))
            if shown[at] and shown[at + 1] and not is_one_case
        }
        for at, pair in enumerate(pairwise(draft.written)):
            words[at : at + 2] = pairs.get(pair, words[at : at + 2])
        text = "".join(" " * draft.is_spaced[at] + words[at] for at in range(1, len(words) - 1))
        return _capitalised(_PRONOUN.sub("I", text))

    def _text(self, passage: Passage, phrase: Phrase) -> str:
        first, *rest = (
            " " * passage.is_spaced[at] + self._word(passage, at, passage.has_one_case[at])
            for at in range(phrase.start, phrase.stop)
        )
        return (phrase.gerund or first.lstrip()) + "".join(rest)

    def _word(self, passage: Passage, at: int, is_case_lost: bool) -> str:
        token, has_one_case = passage.written[at], passage.has_one_case[at]
        if passage.is_small[at] and not passage.shows_case[at]:
            return token.lower()
        is_plain = token.islower() or (token == token.capitalize() and not passage.shows_case[at])
        if passage.is_small[at] or token.lower() == token.upper() or not (is_plain or has_one_case):
            return token
        if forms := self._forms.get(token.lower()):
            word = max(forms, key=lambda form: (forms[form], form == token))
        else:
            word = _from_lexicon(token, passage.lexicon)
        language = passage.lexicon.language
        is_noun = language.capitalises_nouns and passage.classes[at, NOUN] > 0.5
        # Nothing tells "white house" from "White House", and English headings may capitalise both.
        return _capitalised(word) if is_case_lost and (is_noun or language.title_case) else word


def _from_lexicon(token: str, lexicon: Lexicon) -> str:
    spelled = lexicon.spelling(lexicon.key(token))
    if spelled and spelled.lower() == token.lower() and not spelled.islower():
        return spelled
    if _INITIALS.fullmatch(token):
        return token.upper()
    if spelled:
        return token.lower()
    if len(pieces := re.split("(['\u2019][sS]$|-)", token)) == 1:
        return token.capitalize()
    return "".join(
        piece.lower() if at % 2 or not piece else _from_lexicon(piece, lexicon)
        for at, piece in enumerate(pieces)
    )


def _capitalised(text: str) -> str:
    """A first word such as "iPhone" stays as it is."""
    return text[0].title() + text[1:] if re.split(r"[\s'\u2019-]", text)[0].islower() else text
