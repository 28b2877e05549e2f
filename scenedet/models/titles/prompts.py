"""A chapter in about a hundred words, for the writer: its opening, its gist and its key phrases.

All is in small letters, so that it reads the same whatever case the transcript is in.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil, fsum

from scenedet.models.titles.candidates import Candidate
from scenedet.models.titles.passage import Passage

_OPENING_TOKENS, _EXCERPT_TOKENS, _PIECE_TOKENS = 22, 72, 24
_KEY_PHRASES, _KEY_WORDS = 3, 5
_FILLERS = frozenset(["ah", "eh", "er", "hmm", "mm", "oh", "uh", "um", "yeah"])


def prompt(passage: Passage, chances: Mapping[str, float], phrases: Sequence[Candidate]) -> str:
    """`chances` are each content word's, of standing in a person's title."""
    keys, covered = list[str](), set[str]()
    for each in sorted(phrases, key=lambda each: -each.score):
        if len(each.parts) == 1 and len(keys) < _KEY_PHRASES and len(each.words - covered) > 1:
            keys.append(_said(passage, range(each.parts[0].start, each.parts[0].stop)))
            covered |= each.words
    likeliest = sorted(chances, key=lambda word: -chances[word])[:_KEY_WORDS]
    excerpt = " ".join(_said(passage, piece) for piece in _excerpt(passage, chances))
    return f"{excerpt} Keywords: {', '.join(likeliest)}. Phrases: {'; '.join(keys)}. Title:"


def _excerpt(passage: Passage, chances: Mapping[str, float]) -> list[range]:
    """After the opening, each piece is the one that adds the likeliest words for its length."""
    words = {p: passage.content & {*passage.keys[p.start : p.stop]} for p in _pieces(passage)}
    left, worth, chosen = [piece for piece in words if words[piece]], dict(chances), list[range]()
    while left and (length := sum(map(len, chosen))) < _EXCERPT_TOKENS - _PIECE_TOKENS / 2:
        best = left[0]
        if length >= _OPENING_TOKENS:
            best = max(left, key=lambda p: fsum(worth[w] for w in words[p]) / (len(p) + 10))
        worth |= {word: worth[word] / 3 for word in words[best]}
        chosen.append(best)
        left.remove(best)
    return sorted(chosen, key=lambda piece: piece.start)


def _pieces(passage: Passage) -> Iterator[range]:
    """Sentences, of which the long ones are cut evenly."""
    for start, stop in pairwise((passage.ends_sentence.nonzero()[0] + 1).tolist()):
        step = ceil((stop - start) / ceil((stop - start) / _PIECE_TOKENS))
        yield from (range(at, min(at + step, stop)) for at in range(start, stop, step))


def _said(passage: Passage, span: range) -> str:
    kept = (at for at in span if passage.keys[at] not in _FILLERS)
    text = "".join(" " * passage.is_spaced[at] + passage.written[at] for at in kept)
    return text.lower().strip(" ,;")
