import csv
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from scenedet.data.datasets.planet_earth import PlanetEarth
from scenedet.features.video import Needs
from scenedet.metrics import overlap, stateful
from scenedet.metrics.ranking import average_precision
from scenedet.metrics.scenes import Comparison
from scenedet.metrics.transitions import Matches
from scenedet.timeline import Segment, Segmentation, Transition, even_shots

seeded = settings(derandomize=True, deadline=None, database=None)
edges = st.sets(st.integers(1, 59), max_size=12).map(lambda inner: [0, *sorted(inner), 60])
SCORES = (overlap.m_iou, overlap.coverage, overlap.f_co, overlap.f_co_neighbours)


def test_all_reference_rows_are_reproduced(real_data):
    root = real_data / "planet_earth"
    with (root / "metric_reference.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 44
    for row in rows:
        truth, other = (
            PlanetEarth(root, annotator=int(row[who])).load(row["episode"], Needs())
            for who in ("truth_annotator", "predicted_annotator")
        )
        scores = truth.compare(other.truth).metrics()
        for name in ("m_iou", "coverage", "overflow", "f_co", "f_co_neighbours"):
            assert scores[name] == pytest.approx(float(row[name]), abs=1e-6)


@seeded
@given(edges)
def test_a_segmentation_matches_itself(some):
    assert [score(some, some) for score in SCORES] == pytest.approx([1] * 4)
    assert overlap.overflow(some, some) == 0


@seeded
@given(edges, edges)
def test_m_iou_is_symmetric_and_all_are_in_range(a, b):
    assert overlap.m_iou(a, b) == pytest.approx(overlap.m_iou(b, a))
    assert all(0 <= score(a, b) <= 1 for score in (*SCORES, overlap.overflow))
    assert overlap.f_co_neighbours(a, b) >= overlap.f_co(a, b)


@seeded
@given(edges, edges)
def test_the_equations_on_sets_agree(a, b):
    true, found = ([set(range(*span)) for span in pairwise(some)] for some in (a, b))
    iou = np.array([[len(t & f) / len(t | f) for f in found] for t in true])
    assert overlap.m_iou(a, b) == pytest.approx((iou.max(0).mean() + iou.max(1).mean()) / 2)
    covered = sum(max(len(t & f) for f in found) for t in true)
    assert overlap.coverage(a, b) == pytest.approx(covered / 60)
    around = [set(), *true, set()]
    spills = [
        len(t) * min(1, sum(len(f - t) for f in found if f & t) / max(len(before | after), 1))
        for before, t, after in zip(around, true, around[2:], strict=False)
    ]
    assert overlap.overflow(a, b) == pytest.approx(sum(spills) / 60)


@seeded
@given(edges)
def test_a_video_of_one_scene(found):
    assert overlap.overflow([0, 60], found) == 0
    assert overlap.coverage([0, 60], found) == max(np.diff(found)) / 60
    assert overlap.coverage(found, [0, 60]) == 1


def test_different_ranges_are_refused():
    with pytest.raises(ValueError, match="same"):
        overlap.m_iou([0, 10], [0, 11])


@seeded
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), max_size=30))
def test_average_precision_equals_scikit_learn(cuts):
    truth, scores = zip((True, 2), *cuts, strict=True)
    assert average_precision(truth, scores) == pytest.approx(average_precision_score(truth, scores))


@pytest.mark.parametrize(
    ("metric", "function"),
    [
        (stateful.MIoU, overlap.m_iou),
        (stateful.Coverage, overlap.coverage),
        (stateful.Overflow, overlap.overflow),
        (stateful.FCo, overlap.f_co),
        (stateful.FCoNeighbours, overlap.f_co_neighbours),
    ],
)
def test_metric_classes_average_over_videos(metric, function):
    videos = [([0, 2, 5, 6, 20], [0, 9, 20]), ([0, 3, 7], [0, 1, 4, 7])]
    state = metric()
    for video in videos:
        state.update(*video)
    assert float(state.compute()) == pytest.approx(np.mean([function(*v) for v in videos]))


def test_a_video_without_a_boundary_has_no_average_precision():
    state = stateful.AveragePrecision()
    state.update([0, 0], [0.2, 0.1])
    state.update([0, 1], [0.2, 0.1])
    assert float(state.compute()) == 0.5


def shots(*frames):
    return Segmentation.of_shots("a", Fraction(10), even_shots(frames, 10))


def test_only_labels_in_shots_move_the_prediction():
    truth = shots(0, 10, 20, 40).grouped([2])
    found = shots(0, 9, 23, 40).grouped([2], [0.3, 0.9])
    snapped, plain = (Comparison.of(truth, found, snap=snap) for snap in (True, False))
    assert snapped.metrics()["m_iou"] == 1
    assert plain.predicted_frames.tolist() == [0, 23, 40]
    assert plain.metrics()["f_co"] == 1
    assert plain.scores.tolist() == [0.3, 0.9]


def test_scoring_stops_with_the_labels_and_gaps_go_to_the_next_scene():
    own = shots(0, 10, 20, 30, 60)
    labels = (Segment(0.2, 1, 2, 10), Segment(1.4, 3, 14, 30))
    truth = Segmentation("scenes", "a", 6, Fraction(10), labels, own.shots)
    assert Comparison.of(truth, own.grouped([1, 3]), snap=False).metrics()["m_iou"] == 1


def test_a_prediction_in_seconds_alone_is_scored():
    truth = shots(0, 10, 20, 40).grouped([2])
    found = Segmentation("scenes", "a", 4, None, (Segment(0, 2), Segment(2, 4)))
    assert Comparison.of(truth, found, snap=False).metrics()["m_iou"] == 1


def test_transition_matching():
    labels = [Transition("cut", 10, 11), Transition("unsure", 30, 40), Transition("cut", 80, 81)]
    matches = Matches.of(labels, [12, 12, 35, 83])
    assert (matches.hits, matches.misses) == ([(labels[0], 12)], [labels[2]])
    assert matches.false_alarms == [12, 83]
