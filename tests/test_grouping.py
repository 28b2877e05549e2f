from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenedet.errors import ScenedetError
from scenedet.features.sound.pauses import pauses, quiet_steps
from scenedet.features.spacing import spaced_peaks
from scenedet.grouping import overlap, spectral
from scenedet.grouping.constrained import within_limits
from scenedet.grouping.limits import Limits
from scenedet.grouping.overlap import best_overlap
from scenedet.grouping.paths import SegmentGraph
from scenedet.timeline import Segmentation, even_shots
from scenedet.transcript import Cue, Transcript
from tests.footage import assert_tiles


def made_up(shots, seed=0):
    rng = np.random.default_rng(seed)
    return np.concatenate([[0], rng.uniform(1, 9, shots).cumsum()]), rng.beta(0.2, 1.5, shots - 1)


def test_certain_boundaries_are_taken():
    edges, _ = made_up(300)
    probabilities = np.isin(np.arange(1, 300), [3, 4, 50, 230]).astype(float)
    assert best_overlap(edges, probabilities) == [0, 3, 4, 50, 230]


def test_one_of_two_rival_cuts_is_taken_where_a_threshold_takes_neither():
    edges = np.array([0, 30, 31, 61.0])
    assert len(best_overlap(edges, np.array([0.45, 0.45]))) == 2


def test_expected_overlap_agrees_with_simulation():
    edges, probabilities = made_up(30)
    first, last = np.array([0, 4, 10]), np.array([6, 13, 30])
    draws = np.random.default_rng(1).random((4000, 29)) < probabilities
    simulated = np.zeros(3)
    for draw in draws:
        truth = edges[np.flatnonzero([True, *draw, True])]
        start, end = edges[first], edges[last]
        at = np.searchsorted(truth, (start + end) / 2, "right")
        shared = np.minimum(end, truth[at]) - np.maximum(start, truth[at - 1])
        simulated += shared / (np.maximum(end, truth[at]) - np.minimum(start, truth[at - 1]))
    expected = overlap._expected_overlap(edges, probabilities, first, last)
    assert expected == pytest.approx(simulated / len(draws), abs=0.02)


def test_the_best_path_is_the_best_of_all():
    last, first = np.tril_indices(9, -1)
    value = np.random.default_rng(0).random((9, 9))
    paths = [[0, *inner, 8] for n in range(8) for inner in combinations(range(1, 8), n)]
    best = max(paths, key=lambda path: sum(value[span] - 0.7 for span in pairwise(path)))
    assert SegmentGraph(9, first, last, value[first, last]).best_path(0.7) == best


@settings(derandomize=True, deadline=None, database=None, max_examples=80)
@given(st.integers(1, 9), st.integers(1, 12), st.integers(9, 45), st.integers(0, 9), st.booleans())
def test_limits_are_kept_whenever_they_can_be(count, shortest, spare, seed, tied):
    edges, probabilities = made_up(9, seed)
    limits = Limits(count=count, min_seconds=shortest, max_seconds=shortest + spare)
    tilings = ([0, *inner] for inner in combinations(range(1, 9), count - 1))
    allowed = [
        starts for starts in tilings if limits.kept_by(np.diff(edges[[*starts, 9]]).tolist())
    ]
    found = best_overlap(edges, probabilities * 0 + 0.2 if tied else probabilities, limits)
    assert found in allowed if allowed else found is None


@pytest.mark.parametrize("count", [1, 2, 7, 150, 700])
def test_any_count_in_a_long_video(count):
    assert len(best_overlap(*made_up(700), Limits(count=count))) == count


@pytest.mark.parametrize("shots", [130, 700])
def test_detail_scales_the_count(shots):
    half, usual, twice = (len(best_overlap(*made_up(shots), Limits(detail=d))) for d in (0.5, 1, 2))
    assert (half, twice) == (round(usual / 2), 2 * usual)


@pytest.mark.parametrize(
    "wish",
    [
        {"count": 0},
        {"detail": -1},
        {"count": 3, "max_count": 2},
        {"min_seconds": 9, "max_seconds": 8},
    ],
)
def test_senseless_limits_are_refused(wish):
    with pytest.raises(ScenedetError):
        Limits(**wish)


def lecture(*cut_seconds):
    shots = even_shots([0, *(10 * second for second in cut_seconds)], 10)
    scenes = Segmentation.of_shots("talk", Fraction(10), shots).grouped(
        [], [0.9] * (len(shots) - 1)
    )
    return scenes, np.arange(10 * cut_seconds[-1] + 1) / 10


def test_a_long_shot_is_split_at_its_best_pauses():
    scenes, frames = lecture(20, 270)
    found = [(60, 0.2), (107, 0.8), (150, 0.3), (193, 0.7), (240, 0.9)]
    result = within_limits(scenes, Limits(max_seconds=100), frames, lambda: found)
    assert [(s.start, s.confidence) for s in result.segments] == [
        (0, 1),
        (20, 0.9),
        (107, 0),
        (193, 0),
    ]
    assert_tiles(result)


@pytest.mark.parametrize("seconds", [300, 250])
def test_without_pauses_a_shot_is_split_evenly(seconds):
    scenes, frames = lecture(seconds)
    result = within_limits(scenes, Limits(max_seconds=100), frames, list)
    assert [s.duration for s in result.segments] == pytest.approx([seconds / 3] * 3, abs=0.11)


def test_limits_that_no_split_keeps_are_refused():
    scenes, frames = lecture(100, 300)
    with pytest.raises(ScenedetError, match=r"300\.0 s and cannot be split with count=2, max_sec"):
        within_limits(scenes, Limits(count=2, max_seconds=60), frames, list)


def test_long_silences_and_sentence_ends_are_the_stronger_pauses():
    levels = np.zeros((300, 20))
    levels[50:53] = levels[100:120] = -9
    (short_at, short), (long_at, long) = pauses(quiet_steps(levels), None)
    assert (short_at, long_at) == (5.15, 11) and short < long
    cues = (Cue(0, 2, "One,"), Cue(2, 4, "two."), Cue(4, 6, "Three"))
    (_, comma), (at, stop) = pauses(quiet_steps(np.zeros((0, 20))), Transcript("t", cues))
    assert at == 4 and comma < stop


def test_spectral_clustering_puts_a_boundary_wherever_labels_differ():
    points = np.repeat([0.0, 5, 0, 9], 6)[:, None] + np.random.default_rng(0).normal(
        0, 0.1, (24, 3)
    )
    distance = spectral.distances(points)
    assert spectral.kde_bandwidth(distance) == pytest.approx(0.25, abs=0.15)
    labels = spectral.cluster(spectral.gaussian_similarity(distance), 3)
    assert spectral.label_changes(labels).tolist() == [6, 12, 18]


def test_spectral_clustering_states_its_limit():
    with pytest.raises(ScenedetError, match="up to 5000 shots"):
        spectral.distances(np.zeros((5001, 2)))


def test_peaks_keep_their_distance():
    assert spaced_peaks(np.array([0, 1, 2, 5]), np.array([2, 3, 2, 1]), 2).tolist() == [1, 3]
