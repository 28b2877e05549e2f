"""The small words of each language: those that open, join and end a phrase."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from scenedet.weights import TITLES


@dataclass(frozen=True)
class Language:
    """An entry of `weights/titles/languages.toml`. One that is not there has no small words.

    `opening` and `close` are the titles of those parts, which `greetings` and `farewells` betray.

    A title may start with a `definite` article and hold `inner_articles`, but no `determiners`,
    which point outside it. Its noun groups are joined by `of`, which nearly always belongs to the
    noun before it, by `links`, which often belong to a verb, and by `conjunctions`, the first of
    which is "and". It may start with a verb that ends in `gerund`, or that can be given that
    ending since it follows one of `before_actions`.

    It may also be a clause, which can hold `auxiliaries` and `particles`: one that starts with one
    of the `questions`, or a headline, which can stop before one of the `asides`. A subject often
    follows one of the `announcers`. No title holds any of the `others` or of the `stock_phrases`.
    The writer may add `framing` words that nobody said, but no `numerals`.

    The lists named `before_` and `after_` give away their neighbour's part of speech, as the ending
    `adverb` does a word's own, and the lexicon is learned from them. `inflects` says whether
    "nouns" or only "adjectives" change their form after a preposition. Words of an `unspaced`
    language are found with the lexicon.
    """

    code: str = ""
    opening: str = ""
    close: str = ""
    greetings: tuple[str, ...] = ()
    farewells: tuple[str, ...] = ()
    stock_phrases: tuple[str, ...] = ()
    definite: tuple[str, ...] = ()
    inner_articles: tuple[str, ...] = ()
    determiners: tuple[str, ...] = ()
    of: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    conjunctions: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    auxiliaries: tuple[str, ...] = ()
    particles: tuple[str, ...] = ()
    before_actions: tuple[str, ...] = ()
    asides: tuple[str, ...] = ()
    announcers: tuple[str, ...] = ()
    framing: tuple[str, ...] = ()
    numerals: tuple[str, ...] = ()
    after_nouns: tuple[str, ...] = ()
    before_verbs: tuple[str, ...] = ()
    after_verbs: tuple[str, ...] = ()
    before_adjectives: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    gerund: str = ""
    adverb: str = ""
    inflects: str = ""
    adjectives_follow: bool = False
    capitalises_nouns: bool = False
    title_case: bool = False
    unspaced: bool = False

    @cached_property
    def articles(self) -> frozenset[str]:
        return frozenset(self.definite + self.inner_articles + self.determiners)

    @cached_property
    def prepositions(self) -> frozenset[str]:
        return frozenset(self.of + self.links)

    @cached_property
    def inside_clauses(self) -> frozenset[str]:
        joining = self.conjunctions + self.auxiliaries + self.particles
        return self.prepositions.union(self.definite, self.inner_articles, joining)

    @cached_property
    def small_words(self) -> frozenset[str]:
        lists = (getattr(self, key) for key in _WORD_LISTS if key != "framing")
        return frozenset(word for each in lists for word in each)

    def without_stock_phrases(self, text: str) -> str:
        if not self.stock_phrases:
            return text
        return re.sub(rf"(?i)\b(?:{'|'.join(self.stock_phrases)})\b", ";", " ".join(text.split()))


_PHRASE_LISTS = ("greetings", "farewells", "stock_phrases")
_WORD_LISTS = tuple(
    key
    for key, default in vars(Language()).items()
    if isinstance(default, tuple) and key not in _PHRASE_LISTS
)


@cache
def languages() -> dict[str, Language]:
    table = tomllib.loads((TITLES / "languages.toml").read_text("utf-8"))
    return {
        code: Language(code, **{key: _parsed(key, value) for key, value in entry.items()})
        for code, entry in table.items()
    }


def _parsed(key: str, value: Any) -> Any:
    if key in _PHRASE_LISTS:
        return tuple(phrase.strip() for phrase in value.casefold().split(","))
    return tuple(value.casefold().split()) if key in _WORD_LISTS else value
