"""Silence and speakers, on sound whose truth is known."""

from itertools import product

import numpy as np
import pytest

from benchmarks.news_features import speaker_accuracy
from scenedet.data.generated.newscast.sound import speech
from scenedet.data.generated.newscast.words import TOPICS
from scenedet.features.news.sound import speakers
from scenedet.features.news.sound.cepstra import mel_cepstra
from scenedet.features.news.sound.frames import FRAMES_PER_SECOND, frame_decibels
from scenedet.features.news.sound.silence import quiet_frames, silent_seconds
from scenedet.features.news.sound.speaker_changes import change_points, moments
from scenedet.media.audio import SAMPLE_RATE

VOICES = ("en-us+m3", "en+f4", "en-us+Andy")
TURNS, TURN_SECONDS = (1, 0, 2, 0, 1, 0, 0, 2, 1, 0), 8


@pytest.fixture(scope="module")
def talk():
    """A row for each second."""
    lines = [(VOICES[v], " ".join(t.sentences[4:])) for v, t in zip(TURNS, TOPICS, strict=True)]
    said = speech(
        [(voice, text.replace(".", "").replace("{", "").replace("}", "")) for voice, text in lines]
    )
    return np.concatenate([turn[: TURN_SECONDS * SAMPLE_RATE] for turn in said]).reshape(
        -1, SAMPLE_RATE
    )


def heard(sound, noise=1e-3):
    sound = sound.ravel() + np.random.default_rng(0).normal(0, noise, sound.size)
    sound = sound.astype(np.float32)
    return mel_cepstra(sound), quiet_frames(frame_decibels(sound))


@pytest.mark.parametrize(("gain", "noise"), [(1, 0), (1, 1e-3), (0.05, 5e-5), (3, 0.02)])
def test_silence_is_found_at_any_level(talk, gain, noise):
    sound = gain * talk
    sound[[10, 11, 40]] = sound[60, 2000:14000] = sound[70, :4000] = 0  # The last is too short.
    assert np.flatnonzero(silent_seconds(heard(sound, noise)[1])).tolist() == [10, 11, 40, 60]


def test_soft_music_is_no_silence_and_a_dead_track_is():
    tone = np.sin(np.arange(SAMPLE_RATE) / 5) * np.repeat([0.3, 0.1], 5)[:, None]
    assert not silent_seconds(heard(tone)[1]).any()
    assert silent_seconds(heard(0 * tone, 0)[1]).all()
    assert speakers.speaker_of_seconds(*heard(0 * tone, 0)).tolist() == [-1] * 10


def test_each_change_of_voice_is_a_change_point(talk):
    cepstra, _ = heard(talk)
    found = change_points(moments(cepstra.reshape(-1, 8, cepstra.shape[1]))) * 8 / FRAMES_PER_SECOND
    changes = (np.flatnonzero(np.diff(TURNS)) + 1) * TURN_SECONDS
    assert np.abs(found - changes[:, None]).min(1).max() <= 0.4
    assert len(found) < len(talk) / 2


@pytest.mark.parametrize("part_blocks", [1500, 100])
def test_speakers_are_numbered_by_how_much_they_say(talk, monkeypatch, part_blocks):
    """In small parts, a voice must be known again as it is over the hours of a long programme."""
    monkeypatch.setattr(speakers, "_PART_BLOCKS", part_blocks)
    found, true = speakers.speaker_of_seconds(*heard(talk)), np.repeat(TURNS, TURN_SECONDS)
    assert (found == true).mean() > 0.95
    assert speaker_accuracy(found, true.astype(float)) == (found == true).mean()


def test_one_voice_is_one_speaker_however_loud(talk):
    alone = talk[np.repeat(TURNS, TURN_SECONDS) == 0]
    alone[20:] *= 0.5
    assert set(speakers.speaker_of_seconds(*heard(alone))) == {0}


def test_viterbi_finds_the_best_of_all_paths():
    def worth(path):
        return scores[range(6), path].sum() - 0.7 * np.count_nonzero(np.diff(path))

    for scores in np.random.default_rng(0).normal(size=(5, 6, 3)):
        best = max(map(worth, product(range(3), repeat=6)))
        assert worth(speakers.viterbi(scores, 0.7)) == pytest.approx(best)
