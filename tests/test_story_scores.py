import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from scenedet.features.programme import Programme
from scenedet.metrics.stateful import BoundaryScores
from scenedet.metrics.stories import StoryComparison, boundary_counts
from scenedet.metrics.windows import pk, window_diff

times = st.lists(st.integers(0, 60), max_size=12)


@settings(derandomize=True, deadline=None)
@given(times, times)
def test_counts_match_a_table_of_all_pairs(true, predicted):
    near = np.abs(np.subtract.outer(true, predicted)) <= 5
    matched = near[linear_sum_assignment(near, maximize=True)].sum()
    expected = len(true), len(predicted), near.any(1).sum(), near.any(0).sum(), matched
    assert boundary_counts(true, predicted) == expected


def test_the_start_and_the_end_are_no_boundaries():
    programme = Programme("a", 100)
    pair = StoryComparison.of(programme.split_at([0, 40, 100]), programme.split_at([]))
    assert pair.counts()[:2] == (1, 0)
    assert pair.metrics()["f1_strict"] == 0


def test_scores_are_pooled_and_not_averaged():
    programme, metric = Programme("a", 500), BoundaryScores()
    cases = [([100], [100]), ([100, 200, 300], [400])]
    pairs = [StoryComparison.of(*map(programme.split_at, case)) for case in cases]
    for case in cases:
        metric.update(*case)
    assert StoryComparison.overall(pairs)["recall"] == 0.25
    assert float(metric.compute()["f1_strict"]) == pytest.approx(1 / 3)


def test_guesses_after_the_labels_stop_do_not_count():
    truth, prediction = Programme("a", 100).split_at([50]), Programme("a", 300).split_at([50, 200])
    assert StoryComparison.of(truth, prediction).metrics()["precision"] == 1


@pytest.mark.parametrize("seed", range(5))
def test_pk_and_window_diff_are_nltks(seed):
    from nltk.metrics import segmentation

    true, predicted = np.random.default_rng(seed).random((2, 79)) < 0.1
    edges = [np.r_[0, np.flatnonzero(gaps) + 1, 80] for gaps in (true, predicted)]
    marks = ["".join(map(str, gaps.astype(int))) for gaps in (true, predicted)]
    k = round(80 / (true.sum() + 1) / 2)
    assert pk(*edges) == pytest.approx(segmentation.pk(*marks, k))
    assert window_diff(*edges) == pytest.approx(segmentation.windowdiff(*marks, k))


def test_segments_are_scored_in_seconds_and_in_sentences():
    said = np.arange(0, 80, 10)
    scores = StoryComparison(np.array([41]), np.array([29]), 80, sentence_seconds=said).metrics()
    assert scores["m_iou"] == pytest.approx((29 / 41 + 39 / 51) / 2)
    assert scores["pk"] == scores["window_diff"] == pytest.approx(2 / 6)
    assert np.isnan(StoryComparison(np.array([41]), np.array([29]), 80).metrics()["pk"])
