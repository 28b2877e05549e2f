import numpy as np
import pytest

import scenedet
from benchmarks.shot_quality import read_labels
from scenedet.data.generated.editing import Editor
from scenedet.media.video import VideoReader
from scenedet.metrics.transitions import Matches
from scenedet.shots import network
from scenedet.shots.detector import TransitionDetector
from scenedet.training import transitions
from tests.footage import CUTS, assert_tiles, encode, frames, take


@pytest.fixture
def shots_of(tmp_path):
    def detected(pictures):
        result = scenedet.detect_shots(encode(tmp_path / "a.mp4", pictures=pictures))
        assert_tiles(result)
        return result.shots

    return detected


@pytest.mark.parametrize("kind", network.GRADUAL_KINDS)
def test_gradual_transitions_have_their_kind_and_span(shots_of, kind):
    shares = tuple(float(kind == each) for each in network.GRADUAL_KINDS)
    editor = Editor(np.random.default_rng(1), 1, 0, (14, 30), shares)
    pictures = np.concatenate(list(editor.frames(take(seed, 110) for seed in range(100, 104))))
    found = [shot.transition for shot in shots_of(pictures)[1:]]
    assert [transition.kind for transition in found] == [kind] * 3
    for transition, truth in zip(found, editor.transitions, strict=True):
        spans = [set(range(t.start_frame, t.end_frame)) for t in (transition, truth)]
        assert len(set.intersection(*spans)) / len(set.union(*spans)) > 0.5


def test_flashes_are_no_cuts(shots_of):
    pictures = take(100, 200)
    for start, length in ((20, 1), (60, 2), (100, 3), (140, 1), (144, 1)):
        pictures[start : start + length] = (pictures[start : start + length] * 2 + 90).clip(0, 255)
    assert len(shots_of(pictures)) == 1


def test_dark_letterboxed_footage(shots_of):
    pictures = np.pad(frames() * 0.2, ((0, 0), (16, 16), (0, 0), (0, 0)))
    assert [shot.start_frame for shot in shots_of(pictures)[1:]] == CUTS


def test_cuts_between_plain_colours(shots_of):
    colours = [(200, 0, 0), (0, 102, 0), (0, 0, 0), (255, 255, 255), (0, 0, 255)]
    pictures = [np.full((48, 64, 3), colour) for colour in colours for _ in range(30)]
    assert [shot.start_frame for shot in shots_of(pictures)] == [0, 30, 60, 90, 120]


@pytest.mark.parametrize("length", [1, 5, 15, 100])
def test_black_between_two_cuts_is_a_shot(shots_of, length):
    pictures = np.concatenate([take(100, 60), take(100, length) * 0, take(103, 60)])
    found = [(shot.start_frame, shot.transition.kind) for shot in shots_of(pictures)[1:]]
    assert found == [(60, "cut"), (60 + length, "cut")]


def test_after_a_fade_the_shot_starts_where_the_picture_does(shots_of):
    gain = np.interp(np.arange(100), [50, 80], [1, 0])[:, None, None, None]
    _, second = shots_of(np.concatenate([take(100, 100) * gain, take(101, 60)]))
    assert (second.start_frame, second.transition.kind) == (100, "fade")


def test_fading_in_and_out_starts_no_shot(shots_of):
    gain = np.interp(np.arange(150), [5, 30, 120, 145], [0, 1, 1, 0])
    assert len(shots_of(take(100, 150) * gain[:, None, None, None])) == 1


@pytest.mark.parametrize("pictures", [np.full((1, 48, 64, 3), 90), np.zeros((900, 48, 64, 3))])
def test_one_frame_or_all_black_is_one_shot(shots_of, pictures):
    [shot] = shots_of(pictures)
    assert (shot.end_frame, shot.end) == (len(pictures), len(pictures) / 25)


def test_the_result_does_not_depend_on_how_frames_arrive(clip):
    thumbnails = np.concatenate([block.thumbnails for block in VideoReader(clip).blocks()] * 4)
    results = []
    for pieces in (1, 7, 300):
        detector, found = TransitionDetector(), []
        for piece in np.array_split(thumbnails, pieces):
            settled = detector.settled
            found += (new := detector.feed(piece))
            assert all(transition.start_frame >= settled for _, transition in new)
        results.append(found + detector.finish())
    assert len(results[0]) == 4 * len(CUTS) + 3
    assert results[0] == results[1] == results[2]


def test_the_classifier_learns_from_generated_footage():
    reels = [transitions.generated_reel(seed) for seed in range(5)]
    inputs, labels = map(np.concatenate, zip(*reels, strict=True))
    weights = {name: w.numpy() for name, w in transitions.fit(inputs, labels, 30).items()}
    scores = network.transition_logits(weights, inputs)[:, 0]
    is_cut = labels[network.REACH : -network.REACH] == 1
    assert np.median(scores[is_cut]) > np.percentile(scores[~is_cut], 97)


def test_a_real_film(real_data):
    labels = read_labels(real_data / "clips" / "big_buck_bunny.transitions.csv")
    shots = scenedet.detect_shots(real_data / "ovsd" / "videos" / "big_buck_bunny.mp4").shots
    assert Matches.of(labels, [shot.start_frame for shot in shots[1:]]).f1 >= 0.98
