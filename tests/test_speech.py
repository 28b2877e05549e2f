"""Speech recognition and caption lag, on generated speech."""

import logging
import re
import shutil
import subprocess

import numpy as np
import pytest

from benchmarks.material import line21, voice
from benchmarks.material.voice import SENTENCES, write_sound
from scenedet.errors import ScenedetError
from scenedet.features.recording import Recording
from scenedet.features.sound import speech, whisper
from scenedet.features.sound.lag import LIVE_ALLOWANCE_SECONDS, caption_lag
from scenedet.transcript import Cue, Transcript
from tests.command import needs

MODEL = "openai/whisper-tiny"
pytestmark = needs("espeak-ng")


@pytest.fixture(autouse=True)
def _one_core(monkeypatch):
    monkeypatch.setattr(speech, "allowed_cores", lambda: 1)


@pytest.fixture(scope="module")
def programme(tmp_path_factory):
    """Three minutes of speech over music, and what is said when."""
    rng = np.random.default_rng(1)
    sound, cues = voice.programme(rng, 180)
    path = tmp_path_factory.mktemp("programme") / "radio.wav"
    return write_sound(path, sound + 0.3 * voice.music(rng, 180)), cues


def subtitles(path, cues):
    path.write_text("\n".join(f"{cue.start:.3f} --> {cue.end:.3f}\n{cue.text}\n" for cue in cues))
    return path


def words_of(text):
    return set(re.findall(r"\w+", text.lower()))


def test_words_keep_their_times_across_windows_and_parts(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(speech, "_PART_SECONDS", 80)
    starts = [2, 8, 12.5, 20, 27.5, 33, 38, 44, 77, 95]
    texts = [SENTENCES[index] for index in (0, 4, 3, 7, 1, 0, 9, 8, 1, 4)]
    sound, truth = voice.spoken_at(starts, texts, 100)
    sound[50 * 16000 : 70 * 16000] += voice.music(np.random.default_rng(0), 20)
    path = write_sound(tmp_path / "radio.wav", sound)
    assert Recording(path).words is None
    with caplog.at_level(logging.INFO, "scenedet"):
        found = Recording(path, transcribe=MODEL).words
    assert f"radio.wav has no subtitles: transcribing it with {MODEL}" in caplog.text
    assert found.source == "speech recognition (whisper-tiny)"
    for cue in truth:
        heard = words_of(found.text_between(cue.start - 0.5, cue.end + 0.5))
        assert len(heard & words_of(cue.text)) >= 0.4 * len(words_of(cue.text)), (cue, heard)
    for seconds, word in found.timed_words():
        assert any(cue.start - 0.6 < seconds < cue.end + 0.6 for cue in truth), (seconds, word)
    monkeypatch.delattr("scenedet.features.sound.track.sound_blocks")
    assert Recording(path, transcribe="tiny").words == found


def test_another_language_from_a_model_folder(tmp_path, monkeypatch):
    text = "Buenas tardes. El presidente viaja mañana a la ciudad para hablar de la economía."
    sound, _ = voice.spoken_at([1], [text], 10, voice="es")
    monkeypatch.setenv(
        "SCENEDET_WHISPER", str(shutil.copytree(whisper.prepared(MODEL), tmp_path / "mine"))
    )
    found = Recording(write_sound(tmp_path / "a.wav", sound), transcribe=True).words
    assert len(words_of(text) & words_of(found.text_between(0, 10))) >= 3


def test_silence_noise_and_music_have_no_words_and_need_no_model(tmp_path):
    rng = np.random.default_rng(0)
    sound = np.concatenate([np.zeros(160000), rng.normal(0, 0.1, 160000), voice.music(rng, 20)])
    assert (
        Recording(write_sound(tmp_path / "a.wav", sound), transcribe=str(tmp_path / "none")).words
        is None
    )


def test_a_model_that_is_not_there_gets_one_line(tmp_path, programme):
    with pytest.raises(
        ScenedetError, match=r"^cannot download .*set SCENEDET_WHISPER to a folder.*$"
    ):
        _ = Recording(programme[0], transcribe=str(tmp_path / "none")).words
    with pytest.raises(ScenedetError, match=r"has no config\.json"):
        _ = Recording(programme[0], transcribe=str(tmp_path)).words


@pytest.mark.parametrize("lag", [-4, 2, 6.5, 12])
def test_the_lag_of_live_captions_is_taken_out(tmp_path, programme, lag):
    path, cues = programme
    late = voice.typed_live(np.random.default_rng(2), cues, lag)
    found = Recording(path, subtitles(tmp_path / "a.srt", late)).words
    assert found.lag_seconds == pytest.approx(lag, abs=0.8)
    assert found.cues[-1].start == pytest.approx(late[-1].start - found.lag_seconds, abs=1e-3)


def test_well_timed_captions_stay_even_if_they_look_live(tmp_path, programme):
    path, cues = programme
    lingering = [Cue(round(c.start, 3), round(c.end + 0.2, 3), f">> {c.text}") for c in cues]
    found = Recording(path, subtitles(tmp_path / "a.srt", lingering)).words
    assert found.lag_seconds == 0 and list(found.cues) == lingering


def test_without_evidence_only_live_captions_get_an_allowance(programme):
    rng = np.random.default_rng(3)
    unrelated = tuple(voice.typed_live(rng, voice.programme(rng, 180)[1], 5))
    for activity in (
        Recording(programme[0]).sound.measured(speech.speech_activity),
        np.zeros(5000),
        np.zeros(0),
    ):
        assert caption_lag(Transcript("a", unrelated), activity) == 0
        assert caption_lag(Transcript("a", unrelated, True), activity) == LIVE_ALLOWANCE_SECONDS


def test_a_broadcast_recording_with_late_captions_in_its_frames(tmp_path, programme):
    sound, cues = programme
    late = voice.typed_live(np.random.default_rng(4), cues[:-3], 7, wander=0)
    bursts = {round(cue.start * line21.RATE): line21.rolled(cue.text) for cue in late}
    picture = line21.write_captioned(tmp_path / "picture.ts", "mpeg2video", bursts, 5400)
    mux = ["-i", picture, "-i", sound, "-c:v", "copy", "-c:a", "mp2", "-output_ts_offset", "5000"]
    subprocess.run(["ffmpeg", "-v", "error", *mux, tmp_path / "tv.ts"], check=True)
    found = Recording(tmp_path / "tv.ts", transcribe=True).words
    assert found.source == "CEA-608 captions"
    assert found.lag_seconds == pytest.approx(7.2, abs=0.3)
    assert "NEWS" in found.text_between(0, 180)
