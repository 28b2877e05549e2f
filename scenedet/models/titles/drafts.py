"""Keep those of the writer's drafts that the text bears out, and score them as candidates."""

from collections.abc import Iterator, Mapping, Sequence
from math import exp

from scenedet.models.titles.candidates import Candidate, expected_f1
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.salience import stem
from scenedet.models.titles.writer import Draft

_CHANCE_POWER, _LENGTH_POWER = 0.3, 0.6  # The likeliest drafts are too short to say much.


def drafted(
    passage: Passage, chances: Mapping[str, float], drafts: Sequence[Draft]
) -> Iterator[Candidate]:
    """Each scores above 1, which no phrase does."""
    lexicon, said, stems = passage.lexicon, set(passage.keys), set(map(stem, passage.content))

    def is_borne_out(word: str) -> bool:
        """It is said, or is another form of a plain word that is, or only frames the title."""
        is_form = word.isalpha() and lexicon.spelling(word) == word and stem(word) in stems
        return word in said or is_form or word in lexicon.language.framing

    for draft in drafts:
        title = Passage.of(draft.text, lexicon)
        words = [key for key in title.keys if key in title.content]
        numerals = [key for key in title.keys if key in lexicon.language.numerals]
        is_whole = not title.is_small[-2] or (title.keys[-2] == "?" and len(words) > 1)
        is_fluent = is_whole and len({*map(stem, words)}) == len(words)
        if is_fluent and not said.isdisjoint(words) and all(map(is_borne_out, words + numerals)):
            score = expected_f1(words, chances, is_news=False) * min(len(words), 3) ** _LENGTH_POWER
            score *= exp(_CHANCE_POWER * draft.log_chance)
            yield Candidate((), frozenset(words), 1 + score, title)
