"""From speech to timed words. Windows of up to 30 s are heard side by side, a few on each core.

With two models, the quick one hears English, and the careful one hears other languages and the
windows that the quick one is unsure of.
"""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.features.sound import whisper

if TYPE_CHECKING:
    from ctranslate2 import StorageView
    from faster_whisper import WhisperModel

WINDOW_SECONDS = 30
_FRAMES, _FRAME_SAMPLES = 3000, 160
_MOST_WINDOWS = 4  # in a batch. More would share no more of the decoder's work.
_LEAST_ENGLISH = 0.8
# Mean log probabilities of a token, and how well a text that repeats itself compresses.
_SURE_IF_QUICK, _SURE_IF_CAREFUL, _MOST_COMPRESSION = -0.45, -1.0, 2.4
_MOST_TOKENS = 224


class Word(NamedTuple):
    """`text` has the space before it and the punctuation after it."""

    start: float
    end: float
    text: str


class Hearing:
    """Of the windows of one stretch of speech, which are taken to be in one language."""

    def __init__(self, windows: Sequence[NDArray], pool: Executor, workers: int) -> None:
        self._windows, self._pool, self._workers = windows, pool, workers
        self._encodings: dict[tuple[WhisperModel, int], NDArray] = {}

    def words(self, models: Sequence[str], advance: Callable[[int], None]) -> list[list[Word]]:
        """Of each window, timed from its start. `advance` gets the number of windows done."""
        heard: dict[int, list[Word]] = {}
        for name in models:
            if not (left := [at for at in range(len(self._windows)) if at not in heard]):
                break
            model = whisper.loaded(whisper.prepared(name), self._workers)
            language, chance = self._language(model, left)
            is_quick = name != models[-1]
            if is_quick and (language != "en" or chance < _LEAST_ENGLISH):
                continue
            rounds = math.ceil(len(left) / (_MOST_WINDOWS * self._workers))
            batches = np.array_split(left, min(rounds * self._workers, len(left)))
            hear = partial(self._heard, model, language, is_quick)
            for found in self._pool.map(hear, [batch.tolist() for batch in batches]):
                heard |= found
                advance(len(heard))
        return [heard[at] for at in range(len(self._windows))]

    def _language(self, model: WhisperModel, left: list[int]) -> tuple[str, float]:
        if not model.model.is_multilingual:
            return "en", 1.0

        def chances(at: int) -> list[tuple[str, float]]:
            self._encodings[model, at] = self._encoding(model, at)
            return model.model.detect_language(_stored([self._encodings[model, at]]))[0]

        probes = sorted({left[len(left) // 4], left[3 * len(left) // 4]})
        total: Counter[str] = Counter()
        for token, chance in chain.from_iterable(self._pool.map(chances, probes)):
            total[token.strip("<|>")] += chance / len(probes)  # type: ignore[assignment]
        return total.most_common(1)[0]

    def _encoding(self, model: WhisperModel, at: int) -> NDArray:
        """One window at a time: a batch would be no quicker, and takes far more memory."""
        if (model, at) in self._encodings:
            return self._encodings.pop((model, at))
        bands = model.feature_extractor(self._windows[at])[:, :-1][:, :_FRAMES]
        return np.array(model.encode(np.pad(bands, ((0, 0), (0, _FRAMES - bands.shape[1])))))

    def _heard(
        self, model: WhisperModel, language: str, is_quick: bool, batch: list[int]
    ) -> dict[int, list[Word]]:
        """The quick model leaves out the windows that it is unsure of."""
        from faster_whisper.tokenizer import Tokenizer
        from faster_whisper.transcribe import get_suppressed_tokens

        encoded = _stored([self._encoding(model, at) for at in batch])
        tokenizer = Tokenizer(
            model.hf_tokenizer, model.model.is_multilingual, "transcribe", language
        )
        results = model.model.generate(
            encoded,
            [model.get_prompt(tokenizer, [], without_timestamps=True)] * len(batch),
            beam_size=1,
            return_scores=True,
            suppress_tokens=get_suppressed_tokens(tokenizer, [-1]),
        )
        tokens = [[t for t in each.sequences_ids[0] if t < tokenizer.eot] for each in results]
        frames = [max(len(self._windows[at]) // _FRAME_SAMPLES, 2) for at in batch]
        pieces = model.find_alignment(tokenizer, tokens, encoded, frames)
        heard, least = {}, _SURE_IF_QUICK if is_quick else _SURE_IF_CAREFUL
        for at, result, ids, own in zip(batch, results, tokens, pieces, strict=True):
            text = tokenizer.decode(ids).encode()
            repeats = len(text) > _MOST_COMPRESSION * len(zlib.compress(text))
            if result.scores[0] > least and 0 < len(ids) < _MOST_TOKENS - 1 and not repeats:
                heard[at] = _joined([Word(p["start"], p["end"], p["word"]) for p in own])
            elif not is_quick:
                heard[at] = _heard_slowly(model, language, self._windows[at])
        return heard


def _stored(encodings: Sequence[NDArray]) -> StorageView:
    from ctranslate2 import StorageView

    return StorageView.from_array(np.concatenate(encodings))


def _heard_slowly(model: WhisperModel, language: str, window: NDArray) -> list[Word]:
    """Whisper's own way: in steps, again by sampling, and with no words for what is no speech."""
    segments, _ = model.transcribe(
        window,
        language,
        beam_size=1,
        best_of=1,
        word_timestamps=True,
        condition_on_previous_text=False,
    )
    return _joined([Word(w.start, w.end, w.word) for each in segments for w in each.words or ()])


def _joined(pieces: Sequence[Word]) -> list[Word]:
    """A sign goes with its word, and takes no time."""
    words: list[Word] = []
    for start, end, text in pieces:
        if words and not (text[:1].isspace() or text[:1].isalnum()):
            end = end if any(map(str.isalnum, text)) else words[-1].end
            words[-1] = Word(words[-1].start, float(end), words[-1].text + text)
        else:
            words.append(Word(float(start), float(end), text))
    return words
