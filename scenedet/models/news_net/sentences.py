"""The sentences that `news_net` reads. Its trained models depend on exactly this splitting."""

import re
from collections.abc import Iterator

import numpy as np

from scenedet.features.text.sentences import Sentences
from scenedet.transcript import SENTENCE_END, Transcript

_TOKEN = re.compile(r"[^\s\u3002\uff01\uff1f]+[\u3002\uff01\uff1f]?")
_ENDINGS = (*SENTENCE_END, "--", "]", "\u266a")  # also a broken-off phrase, a noise, and music
_ABBREVIATION = re.compile(r"\W*(?:(?:\w\.)+|(?:mrs?|ms|dr|st|mt|ft|jr|lt|gen|sen|rep|gov|vs)\.)")
_PAUSE_SECONDS = 2.5
_LONG_WORDS, _UNPUNCTUATED_WORDS, _MOST_WORDS = 40, 8, 60
_SLOWEST_SECONDS_PER_LETTER = 0.12  # a cue that stays for longer is waiting for the next one


def own_sentences(transcript: Transcript | None) -> Sentences:
    """Split at full stops and pauses. Text without full stops is split between its cues."""
    words = list(_words(transcript)) if transcript else []
    stops = [_ends_sentence(word) for word, *_ in words]
    enough = _LONG_WORDS if sum(stops) * _MOST_WORDS > len(words) else _UNPUNCTUATED_WORDS
    found, first = [], 0
    for index, (_, _, end, ends_cue) in enumerate(words):
        count = index + 1 - first
        pauses = index + 1 == len(words) or words[index + 1][1] - end > _PAUSE_SECONDS
        if stops[index] or pauses or count >= (enough if ends_cue else _MOST_WORDS):
            text = " ".join(word for word, *_ in words[first : index + 1])
            found.append((words[first][1], end, text))
            first = index + 1
    found.sort(key=lambda sentence: sentence[0])
    starts, ends = np.array([sentence[:2] for sentence in found]).reshape(-1, 2).T
    return Sentences([text for *_, text in found], starts, ends)


def _words(transcript: Transcript) -> Iterator[tuple[str, float, float, bool]]:
    """Each word, its start and end, and whether it is the last of its cue."""
    for cue in transcript.cues:
        pace = (cue.end - cue.start) / len(cue.text)
        for word in _TOKEN.finditer(cue.text):
            start = cue.start + pace * word.start()
            if last := word.end() == len(cue.text):
                end = cue.start + min(pace, _SLOWEST_SECONDS_PER_LETTER) * word.end()
            else:
                end = cue.start + pace * word.end()
            yield word[0], start, end, last


def _ends_sentence(word: str) -> bool:
    return word.rstrip("\"'\u201d)").endswith(_ENDINGS) and not _ABBREVIATION.fullmatch(
        word.lower()
    )
