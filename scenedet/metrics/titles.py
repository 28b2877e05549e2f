"""How much of a person's title ours holds."""

from collections.abc import Callable, Iterable

from scenedet.features.text.vocabulary import content_words


def title_f1(
    ours: str | None, theirs: str, words: Callable[[str], Iterable[str]] = content_words
) -> float:
    """F1 between the two sets of content words, whatever their case: 2|A ∩ B| / (|A| + |B|).

    `words` finds them, by default in English. Words are not stemmed, and no title scores 0.

    >>> title_f1("The future of open source", "Selling Open Source Software")
    0.5714285714285714
    """
    found, true = ({word.casefold() for word in words(title)} for title in (ours or "", theirs))
    return 2 * len(found & true) / max(len(found) + len(true), 1)
