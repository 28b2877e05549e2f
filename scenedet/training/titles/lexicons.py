"""Learn each language's lexicon from word frequencies and from text without labels.

Nobody tagged the text. A word that stands between "the" and a comma is a noun, and one after "we"
is a verb: such places teach the words, the words teach their endings, and both teach what
each neighbour says.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scenedet.models.titles.languages import Language
from scenedet.models.titles.lexicon import ADJECTIVE, NOUN, VERB, Lexicon, endings
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.tokens import folded, is_word

_WORDS = {"en": 30_000, "zh": 30_000, "ja": 20_000, "ko": 15_000, "de": 15_000}
_WORDS_WITH_TEXT, _WORDS_WITHOUT = 8000, 3000
_PRIOR = np.array([0.6, 0.15, 0.25])
_LEAST_WORDS_AN_ENDING = 6


def learned_lexicon(language: Language, texts: Sequence[str]) -> Lexicon:
    lexicon = _frequencies(language, _WORDS_WITH_TEXT if texts else _WORDS_WITHOUT)
    passages = [Passage.of(text, lexicon) for text in texts]
    lexicon = replace(lexicon, words=_spellings(lexicon, passages))
    if not passages:
        return lexicon
    names = sorted({key for passage in passages for key in passage.keys})
    number = {name: at for at, name in enumerate(names)}
    text = np.array([number[key] for passage in passages for key in passage.keys])
    is_small = np.array([lexicon.is_small(name) for name in names])
    capitals = np.concatenate([p.is_capitalised & p.shows_case for p in passages])
    votes = np.zeros((len(names), 3))
    for part, weight, places in _clues(language, names, text, is_small[text], capitals):
        votes[:, part] += weight * np.bincount(text[places], minlength=len(names))
    votes[is_small] = 0
    counts = np.bincount(text)
    # A noun soon stands in a telling place. A common word that never does is no noun.
    votes[:, VERB] += 0.02 * counts * ~is_small
    by_ending = _by_ending(names, votes)
    backed = np.array([next(by_ending[e] for e in endings(n) if e in by_ending) for n in names])
    own = (votes + backed) / (votes.sum(1, keepdims=True) + 1)
    known = own * ~is_small[:, None]
    sides = [_of_neighbours(text, known, own, is_small, step) for step in (1, -1)]
    kept = (counts >= 3) & [lexicon.spelling(n) is not None or lexicon.is_small(n) for n in names]
    kept &= [name not in by_ending for name in names]
    word_rows = np.stack([own, *(each for each, _ in sides)], 1)[kept]
    shares = np.array(list(by_ending.values()))
    ending_rows = np.stack([shares, *(shares @ by_part for _, by_part in sides)], 1)
    rows = np.log(np.concatenate([word_rows, ending_rows]))
    classed = [*np.array(names, object)[kept], *by_ending]
    return replace(lexicon, classed=classed, classes=rows - rows.max(2, keepdims=True))


def _frequencies(language: Language, count: int) -> Lexicon:
    import wordfreq
    from wordfreq.util import data_path

    bands = wordfreq.get_frequency_list(language.code, "small")
    listed = [(word, 9 - band / 100) for band, words in enumerate(bands) for word in words]
    listed = [(word, zipf) for word, zipf in listed if is_word(word) and not word[0].isdigit()]
    words, zipf = zip(*listed[: _WORDS.get(language.code, count)], strict=True)
    variants = {}
    if language.code == "zh":
        import gzip

        import msgpack

        with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
            simplified = msgpack.load(file, strict_map_key=False)
        letters = set("".join(words))
        variants = {old: ord(new) for old, new in simplified.items() if new in letters}
    return Lexicon(language, words, zipf, variants=variants)


def _spellings(lexicon: Lexicon, passages: Sequence[Passage]) -> list[str]:
    """A word is spelled with capitals only if it nearly always is."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for passage in passages:
        for at in passage.shows_case.nonzero()[0].tolist():
            if folded(passage.written[at]) == passage.keys[at]:
                seen[passage.keys[at]][passage.written[at]] += 1

    def spelled(word: str) -> str:
        forms = seen.get(word) or Counter([word])
        lower = Counter({form: n for form, n in forms.items() if form.islower()})
        return (lower if lower.total() > 0.3 * forms.total() else forms).most_common(1)[0][0]

    return [spelled(word) for word in lexicon.words]


def _clues(
    language: Language, names: Sequence[str], text: NDArray, small: NDArray, capitals: NDArray
) -> Iterator[tuple[int, float, NDArray]]:
    """A part of speech, the weight of the clue, and the places where it holds."""

    def stands(words: set[str], step: int) -> NDArray:
        return np.roll(np.array([name in words for name in names])[text], -step)

    verbal = {*language.before_verbs}
    articles = {*language.articles} - verbal
    prepositions = {*language.prepositions} - verbal
    is_last, follows_word = np.roll(small, -1), ~np.roll(small, 1)
    opened = stands(articles, -1)
    governed = stands(prepositions, -1)
    yield NOUN, 1, capitals & is_last
    yield NOUN, 1, opened & is_last
    yield VERB, 1, stands(verbal - language.prepositions - language.articles, -1) & ~capitals
    yield VERB, 1, stands({*language.after_verbs}, 1)
    adverbs = stands({n for n in names if language.adverb and n.endswith(language.adverb)}, 0)
    graded = stands({*language.before_adjectives}, -1) & ~capitals
    yield ADJECTIVE, 1, graded & ~adverbs
    yield VERB, 1, graded & adverbs
    if language.after_nouns:
        yield NOUN, 1, stands({*language.after_nouns}, 1)
        yield NOUN, 0.5, stands({*language.of}, 1) | governed & is_last
    else:
        yield NOUN, 0.7, governed & is_last & ~stands(articles, 1)
        yield VERB, 0.5, stands(articles - prepositions, 1) & ~opened & ~governed & ~capitals
    if language.adjectives_follow:
        yield NOUN, 0.8, opened & ~is_last
        second = follows_word & np.roll(opened | governed, 1) & ~capitals
        yield ADJECTIVE, 0.7, second & is_last & ~stands(articles, 1)
    elif not language.unspaced:
        yield ADJECTIVE, 0.6, opened & ~is_last
        yield ADJECTIVE, 0.3, governed & ~is_last
        if not language.inflects:
            yield NOUN, 0.3, follows_word & np.roll(opened, 1) & is_last & ~stands(articles, 1)


def _by_ending(names: Sequence[str], votes: NDArray) -> dict[str, NDArray]:
    """Each word has one vote at most, since rare words are the ones that need their ending."""
    members = defaultdict(list)
    for at in (votes.sum(1) >= 0.3).nonzero()[0]:
        for ending in endings(names[at]):
            members[ending].append(at)
    shares = votes / np.maximum(votes.sum(1, keepdims=True), 1)
    found: dict[str, NDArray] = {}
    for ending in sorted(members, key=len):
        if len(members[ending]) >= _LEAST_WORDS_AN_ENDING or ending == "-":
            total = shares[members[ending]].sum(0) + 2 * found.get("-" + ending[2:], _PRIOR)
            found[ending] = total / total.sum()
    return found


def _of_neighbours(
    text: NDArray, known: NDArray, own: NDArray, is_small: NDArray, step: int
) -> tuple[NDArray, NDArray]:
    """How each word, and each part of speech, changes the odds of the word `step` places on."""
    beside = np.stack(
        [np.bincount(text, np.roll(known[text, part], -step), len(own)) for part in range(3)], 1
    )
    usual = beside.sum(0) / beside.sum()
    by_part = known.T @ beside
    by_part /= by_part.sum(1, keepdims=True)
    expected = np.where(is_small[:, None], usual, own @ by_part)
    shares = (beside + 20 * expected) / (beside.sum(1, keepdims=True) + 20)
    return shares / usual, by_part / usual
