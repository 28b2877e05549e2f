import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from scenedet.features.programme import Programme
from scenedet.metrics.stateful import BoundaryScores
from scenedet.metrics.stories import StoryComparison, boundary_counts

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
    pairs = [StoryComparison.of(*map(programme.stories, case)) for case in cases]
    for case in cases:
        metric.update(*case)
    assert StoryComparison.overall(pairs)["recall"] == 0.25
    assert float(metric.compute()["f1_strict"]) == pytest.approx(1 / 3)


def test_guesses_after_the_labels_stop_do_not_count():
    truth, prediction = Programme("a", 100).split_at([50]), Programme("a", 300).split_at([50, 200])
    assert StoryComparison.of(truth, prediction).metrics()["precision"] == 1
