"""The clauses of a segment that could stand alone as a title: questions and headlines."""

from collections.abc import Iterator

from scenedet.models.titles.lexicon import NOUN, VERB
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.phrases import Phrase
from scenedet.models.titles.tokens import is_word

_MOST_TOKENS = 12
_LEAD_SENTENCES, _LEAD_IN_TOKENS = 2, 8


def questions(passage: Passage) -> Iterator[Phrase]:
    """Short questions that need no context, and clauses such as "how to fold the dough"."""
    language, keys = passage.lexicon.language, passage.keys
    for start in passage.is_among(language.questions).nonzero()[0].tolist():
        stop = _clause_end(passage, start + 1)
        is_whole = passage.ends_sentence[stop] and not passage.is_small[stop - 1]
        if is_whole and passage.is_small[start - 1] and 3 <= stop - start <= _MOST_TOKENS:
            asks = keys[stop] == "?" and not is_word(keys[start - 1])
            if asks or keys[start] not in language.auxiliaries:
                yield Phrase(start, stop + asks, 0.9 if asks else 0.6, is_clause=True)


def headlines(passage: Passage) -> Iterator[Phrase]:
    """The main clause of one of a story's first sentences, where a noun is its subject.

    It is cut only at punctuation or before an aside, since any other cut may change what it says.
    """
    language, keys = passage.lexicon.language, passage.keys
    articles = language.definite + language.inner_articles
    verbs = passage.classes[:, VERB] + passage.is_among(language.auxiliaries)
    for start in (passage.ends_sentence.nonzero()[0][:-1][:_LEAD_SENTENCES] + 1).tolist():
        if passage.written[start].islower() and not passage.has_one_case[start]:
            continue  # the rest of a sentence that began in the story before
        start += keys[start] in language.conjunctions
        if keys[start] in language.links and "," in keys[start : start + _LEAD_IN_TOKENS]:
            start = keys.index(",", start) + 1  # "In other news, ..."
        stop = _clause_end(passage, start)
        if passage.ends_sentence[stop] or keys[stop] in (",", *language.asides):
            is_whole = passage.ends_sentence[stop]
            while stop > start and passage.is_small[stop - 1]:
                stop, is_whole = stop - 1, False
            has_subject = keys[start] in articles or not passage.is_small[start]
            if has_subject and 4 <= stop - start <= _MOST_TOKENS:
                verb = start + int((verbs[start:stop] > 0.7).argmax())
                subject = passage.classes[start:verb, NOUN].max(initial=0)
                ending = 1 if is_whole else passage.classes[stop - 1, NOUN]
                yield Phrase(start, stop, subject * ending, is_clause=True)


def _clause_end(passage: Passage, start: int) -> int:
    """The first token from `start` on that no title holds, or that makes it too long."""
    inside, at = passage.lexicon.language.inside_clauses, start
    while at - start <= _MOST_TOKENS and (passage.keys[at] in inside or not passage.is_small[at]):
        at += 1
    return at
