"""Which Whisper model hears which window, and reading the pictures meanwhile."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks.material import voice
from scenedet.features.listening import watched_while_listening
from scenedet.features.recording import Recording
from scenedet.features.sound import hearing, speech, whisper
from scenedet.features.sound.hearing import Hearing, Word
from scenedet.media.write.video import write_video
from tests.command import needs

pytestmark = needs("espeak-ng")
TINY = "openai/whisper-tiny"
SPANISH = "Buenas tardes. El presidente viaja mañana a la ciudad para hablar de la economía."


@pytest.fixture
def hear(monkeypatch):
    """Both models are the tiny one, and the careful one says its name in place of the words."""
    real, heard = whisper.prepared(TINY), Hearing._heard
    monkeypatch.setattr(whisper, "prepared", lambda _: real)

    def named(self, model, language, is_quick, batch):
        if is_quick:
            return heard(self, model, language, is_quick, batch)
        return {at: [Word(0, 1, f"careful {language}")] for at in batch}

    monkeypatch.setattr(Hearing, "_heard", named)

    def texts(*windows):
        with ThreadPoolExecutor(1) as pool:
            found = Hearing(windows, pool, 1).words(["quick", "careful"], lambda _: None)
        return ["".join(word.text for word in words).strip() for words in found]

    return texts


def test_the_quick_model_hears_english_and_passes_on_what_it_is_unsure_of(hear, monkeypatch):
    window = voice.said(voice.SENTENCES[1])
    assert "talk about the economy." in hear(window)[0]
    monkeypatch.setattr(hearing, "_SURE_IF_QUICK", -0.001)
    assert hear(window) == ["careful en"]


def test_the_careful_model_hears_other_languages(hear):
    assert hear(voice.said(SPANISH, "es")) == ["careful es"]


def test_one_named_model_hears_everything(monkeypatch):
    monkeypatch.delenv("SCENEDET_WHISPER", raising=False)
    assert whisper.chosen_models() == ("openai/whisper-base", "openai/whisper-small")
    monkeypatch.setenv("SCENEDET_WHISPER", "small")
    assert whisper.chosen_models() == ("openai/whisper-small",)


def test_sound_is_cut_into_pieces_where_it_is_quiet():
    sound = np.random.default_rng(0).normal(0, 0.1, 70 * 16000).astype("f")
    sound[26 * 16000 : 26 * 16000 + 8000] = sound[51 * 16000 : 51 * 16000 + 8000] = 0
    starts, pieces = zip(*speech._pieces(np.array_split(sound, 9), 30), strict=True)
    assert starts == pytest.approx([0, 26.25, 51.25], abs=0.2)
    assert np.array_equal(np.concatenate(pieces), sound)


@pytest.fixture
def talk(tmp_path):
    sound, _ = voice.spoken_at([0.5], voice.SENTENCES[:1], 4)
    write_video(path := tmp_path / "a.mp4", np.zeros((100, 48, 64, 3), np.uint8), sound=sound)
    return path


def test_pictures_are_read_while_speech_is_heard(talk, monkeypatch, empty_cache):
    watching, reports = threading.Event(), []

    def words(*_):
        assert watching.wait(60)
        return [Word(0.5, 1, " Hello.")]

    def watch(recording):
        recording.progress(40, 100)
        watching.set()
        return "seen"

    def progress(done, total):
        reports.append((done / total, threading.current_thread()))

    monkeypatch.setattr(speech, "_words", words)
    recording = Recording(talk, transcribe=TINY, progress=progress)
    assert watched_while_listening(recording, watch) == "seen"
    assert recording.words.cues[0].text == "Hello."
    assert reports[0][0] == 0 and {thread for _, thread in reports} == {threading.current_thread()}


def test_a_failure_in_listening_stops_the_pictures(talk, monkeypatch, empty_cache):
    def watch(recording):
        while True:
            recording.progress(1, 100)

    monkeypatch.setattr(speech, "_words", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        watched_while_listening(Recording(talk, transcribe=TINY), watch)
