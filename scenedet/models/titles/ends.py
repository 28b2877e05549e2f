"""Whether a programme's first segment is its opening, and its last its close."""

from collections.abc import Sequence
from statistics import median

from scenedet.models.titles.passage import Passage
from scenedet.models.titles.tokens import tokens

_MOST_SHARE = 0.2
_FEW_WORDS, _SHORT_WORDS = 40, 200
_GREETING_WORDS = 150
_UNCOMMON_ZIPF, _PREVIEWED_SHARE = 4.7, 0.5


def is_opening(passages: Sequence[Passage], is_news: bool) -> bool:
    """A talk opens with a part that greets, previews the rest, or is much shorter than the rest.

    A newsreader greets and starts the first story in one breath, so there a greeting counts only
    in a few words.
    """
    first, *rest = passages
    if not rest or not _is_minor(first, passages):
        return False
    greeting = _first_place(first, first.lexicon.language.greetings)
    greets = greeting is not None and greeting < _GREETING_WORDS
    if greets and (not is_news or first.word_count <= _FEW_WORDS):
        return True
    usual_count = median(each.word_count for each in rest)
    if not is_news and first.word_count <= min(_SHORT_WORDS, usual_count / 2):
        return True
    uncommon = {word for word in first.content if first.lexicon.zipf_of(word) < _UNCOMMON_ZIPF}
    shared = [uncommon & each.content for each in rest]
    previewed = set().union(*shared)
    return (
        len(previewed) >= max(_PREVIEWED_SHARE * len(uncommon), 3)
        and max(map(len, shared)) < len(previewed)
        and first.word_count <= (_SHORT_WORDS if is_news else 2 * _SHORT_WORDS)
    )


def is_close(passages: Sequence[Passage], is_news: bool) -> bool:
    """It says farewell, and little before that. A last subject with a goodbye keeps its name."""
    last = passages[-1]
    farewell = _first_place(last, last.lexicon.language.farewells)
    if farewell is None or not _is_minor(last, passages):
        return False
    if is_news and last.word_count > _SHORT_WORDS:  # a report may well quote a goodbye
        return False
    return farewell <= max(_FEW_WORDS / 2 if is_news else _SHORT_WORDS, 0.4 * len(last.keys))


def _is_minor(passage: Passage, passages: Sequence[Passage]) -> bool:
    total = sum(each.word_count for each in passages)
    return passage.word_count <= _MOST_SHARE * total


def _first_place(passage: Passage, sayings: Sequence[str]) -> int | None:
    """The number of the token at which the first of them starts."""
    lexicon = passage.lexicon
    between = "" if lexicon.language.unspaced else " "
    text = between.join(passage.keys)
    wanted = (between.join(["", *(lexicon.key(t) for t, _ in tokens(s)), ""]) for s in sayings)
    found = [at for at in map(text.find, wanted) if at >= 0]
    return round(min(found) / len(text) * len(passage.keys)) if found else None
