"""Speech, fades, confidence, and the films that the boundary model is trained on."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from benchmarks.material import voice
from scenedet.data.datamodules.augmentation import Reel
from scenedet.data.datamodules.recuts import as_film, as_magazine
from scenedet.data.datasets.rhythms import read_rhythms
from scenedet.errors import ScenedetError
from scenedet.features.recording import Recording
from scenedet.features.sound.voice import Voice
from scenedet.features.video import VideoFeatures
from scenedet.grouping.limits import Limits
from scenedet.grouping.overlap import best_overlap
from scenedet.media.audio import SAMPLE_RATE, sound_at, sound_blocks
from scenedet.models.boundary.context import novelty, style
from scenedet.models.boundary.model import Boundary
from scenedet.models.boundary.signs import near_probabilities, with_signs
from scenedet.models.store import load_model
from scenedet.timeline import Segmentation, Transition, even_shots
from scenedet.training.train import train
from scenedet.transcript import Cue, Transcript
from tests.command import needs
from tests.runs import BRIEF, files, on_files, weights  # noqa: F401

# ruff: noqa: F811


def film(shots=40, fades=(), **more):
    """Shots of five seconds."""
    made = even_shots(range(0, 50 * shots + 1, 50), 10)
    for at in fades:
        made[at] = replace(made[at], transition=Transition("fade", 50 * at - 5, 50 * at))
    shots = Segmentation.of_shots("film.mp4", Fraction(10), made)
    return VideoFeatures(shots, embedding_name="made", **more)


def starts(result):
    return [scene.start for scene in result.segments]


def test_a_rare_fade_is_a_sign_and_a_trailers_fades_are_not():
    even = np.full(39, 0.1)
    signed = with_signs(even, film(fades=[10]))
    assert signed[9] > 0.6 and np.delete(signed, 9) == pytest.approx(0.1)
    assert with_signs(even, film(fades=range(1, 40, 2))) == pytest.approx(even)


def test_speech_moves_belief_to_quiet_cuts_and_makes_no_fewer_scenes():
    even = np.full(39, 0.1)
    signed = with_signs(even, film(voice=lambda seconds: seconds % 10 == 0))
    assert signed[0] > 3 * signed[1] and signed.sum() == pytest.approx(even.sum(), rel=0.1)
    assert with_signs(even, film(voice=lambda seconds: seconds > 0)) == pytest.approx(even)


@pytest.mark.parametrize("limits", [Limits(count=2), Limits(min_seconds=60)])
def test_a_break_avoids_speech_where_a_quiet_cut_is_near(limits):
    scores = np.where(np.arange(1, 40) == 20, 0.95, 0.001)

    def found(quiet, limits):
        return starts(Boundary().segment(film(voice=lambda s: s != quiet), scores, limits=limits))

    assert found(105, limits) == [0, 105]
    assert found(180, limits) == found(105, Limits()) == [0, 100]


def test_sentences_say_more_than_the_ear_and_the_ear_more_than_bare_words():
    cues = Cue(0, 4, "It runs"), Cue(4.5, 8, "on."), Cue(8, 12, "Stop."), Cue(14, 19, "[music]")
    seconds, hears_all = np.array([2, 4.2, 8.1, 10, 13, 16]), lambda seconds: seconds > 0
    words = Transcript("words", cues)
    assert film(transcript=words, voice=hears_all).speaking(seconds).tolist() == [1, 1, 0, 1, 0, 0]
    bare = Transcript("words", tuple(replace(c, text=c.text.rstrip(".")) for c in cues))
    assert film(transcript=bare, voice=hears_all).speaking(seconds).all()
    assert film(transcript=bare).speaking(seconds).tolist() == [1, 1, 1, 1, 0, 0]
    assert not film().speaking(seconds).any()


@needs("espeak-ng")
def test_the_voice_is_heard_only_where_it_is(tmp_path, clip):
    sound, (cue,) = voice.spoken_at([3], ["We were all really very well aware all along"], 14)
    sound[9 * SAMPLE_RATE :] += voice.music(np.random.default_rng(0), 5)
    track = Recording(voice.write_sound(tmp_path / "talk.wav", sound)).sound
    seconds = np.array([0.1, 2, (cue.start + cue.end) / 2, cue.end + 0.5, 12, 20])
    assert (heard := Voice(track))(seconds[1:3]).tolist() == [0, 1]
    assert heard(seconds).tolist() == [0, 0, 1, 0, 0, 0]
    assert Voice(Recording(clip).sound)(seconds) is None


def test_clips_of_sound_are_those_of_the_whole_track(tmp_path):
    path = voice.write_sound(tmp_path / "music.wav", voice.music(np.random.default_rng(0), 6))
    whole = np.pad(next(sound_blocks(path, 10**6)), 2 * SAMPLE_RATE)
    times = np.array([-0.25, 1, 1.125, 4, 5.75, 7])
    for start, clip in zip(times, sound_at(path, times, 8000), strict=True):
        assert clip == pytest.approx(whole[int((start + 2) * SAMPLE_RATE) :][:8000], abs=1e-4)


def test_rival_cuts_make_a_boundary_sure_and_a_lone_weak_one_does_not():
    scores = np.full(39, 0.001)
    scores[[12, 13, 26]] = 0.45, 0.4, 0.4
    result = Boundary(firmness=0.15).segment(film(), scores)
    assert starts(result) == [0, 65, 135] and result.doubtful == [135]
    assert result.segments[1].confidence > 0.7 and result.shots[13].score == 0.45
    assert 0.99 < near_probabilities(np.ones(1))[0] < 1


def test_firmness_prefers_the_likelier_cut_to_the_even_split():
    edges, scores = np.arange(21.0), np.full(19, 0.08)
    scores[6] = 0.12
    assert 7 not in best_overlap(edges, scores, Limits(count=2))
    assert best_overlap(edges, scores, Limits(count=2), firmness=3) == [0, 7]


def test_two_rival_cuts_give_one_boundary_and_two_sure_ones_a_scene_of_one_shot():
    edges, scores = np.arange(0, 201, 5.0), np.full(39, 0.01)
    scores[[19, 20]] = 0.6, 0.55
    assert best_overlap(edges, scores, firmness=0.3) == [0, 20]
    scores[[19, 20]] = 0.9
    assert best_overlap(edges, scores, firmness=0.3) == [0, 20, 21]


@pytest.mark.parametrize("colours", [["palette", "hue", "rgb"], ["hue", "rgb"], ["rgb"]])
def test_the_model_reads_the_best_colours_that_a_video_has(colours):
    rng, (best, *others) = np.random.default_rng(0), colours
    arrays = {name: rng.dirichlet(np.ones(256), 40) for name in ("embedding", *others)}
    arrays[best] = rng.dirichlet(np.full(256, 0.1), 2)[(np.arange(40) >= 14).astype(int)]
    assert load_model("scenes").segmenter.evidence(film(arrays=arrays)).argmax() + 1 == 14


def test_novelty_peaks_at_a_new_scene_and_style_tells_even_cutting_from_uneven():
    scene = np.arange(60) // 30
    known, contrast = novelty(2.0 * (scene[:, None] == scene), np.zeros(60))
    assert known[1:].argmin() + 1 == contrast.argmax() == 30
    even, uneven = (style(np.zeros(0), np.resize([-jump, jump], 60)) for jump in (0.1, 1))
    assert even[1].max() < -0.9 and uneven[1].min() > 0.9


def test_the_even_logit_moves_the_odds_of_evenly_cut_video():
    video, model = film(), load_model("scenes").segmenter
    raised, model.even_logit = model.evidence(video), model.even_logit - 1
    lowered = model.evidence(video)
    assert raised / (1 - raised) == pytest.approx(np.e * lowered / (1 - lowered), rel=0.01)


@pytest.fixture
def rhythms(tmp_path):
    for kind, edges in (("shots", np.arange(0, 601, 3)), ("scenes", np.arange(0, 601, 60))):
        (tmp_path / "drama" / kind).mkdir(parents=True)
        np.savetxt(tmp_path / "drama" / kind / "one.txt", np.c_[edges[:-1], edges[1:]])
    return tmp_path / "drama"


@pytest.mark.parametrize("shots", [2, 120])
def test_recuts_are_whole_and_a_films_scenes_take_the_given_rhythm(rhythms, shots):
    rng = np.random.default_rng(0)
    arrays = {"embedding": rng.random((shots, 16)), "hue": rng.dirichlet(np.ones(256), shots)}
    reel, real = (
        Reel(arrays, np.full(shots, 5.0), np.arange(shots)[None] // 4),
        read_rhythms(rhythms),
    )
    assert [len(scene) for scene in real[0]] == [20] * 10
    films = [as_film(reel, real, rng, 200) for _ in range(8)]
    for recut in [*films, as_magazine(reel, rng)]:
        assert {len(rows) for rows in recut.arrays.values()} == {recut.scenes.shape[1]}
        assert recut.arrays["hue"].sum(1) == pytest.approx(1, abs=1e-4)
        assert recut.arrays["hue"].min() >= 0 and recut.seconds.min() > 0
    assert 8 < np.mean([len(f.seconds) / (f.scenes.max() + 1) for f in films]) < 25


def test_training_learns_from_recuts_and_names_a_bad_rhythm(on_files, rhythms, tmp_path):
    common = "model=boundary", "model.segmenter.members=2", "model.batches.variants=0", *BRIEF
    recuts = (
        "model.batches.films=3",
        f"model.batches.rhythms={rhythms}",
        "model.batches.magazines=1",
    )
    train(on_files("train", *common, out="plain"))
    train(on_files("train", *common, *recuts, out="recut"))
    assert weights(tmp_path / "plain") != weights(tmp_path / "recut")
    with pytest.raises(ScenedetError, match="needs the folder"):
        train(on_files("train", *common, recuts[0]))
    (rhythms / "shots" / "one.txt").write_text("start end")
    with pytest.raises(ScenedetError, match=r"cannot read .*one\.txt"):
        read_rhythms(rhythms)
