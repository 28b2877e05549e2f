"""TRECVID's scores for story boundaries (Dumont and Quénot, section 6.1), and a strict F1."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scenedet.features.programme import boundary_seconds
from scenedet.metrics.overlap import m_iou
from scenedet.metrics.windows import pk, window_diff
from scenedet.tasks import STORIES, Task, task_named
from scenedet.timeline import Segmentation


class Counts(NamedTuple):
    """Of boundaries. They add up over programmes, which is how scores are pooled."""

    true: int
    predicted: int
    found: int  # true ones with a prediction nearby
    correct: int  # predicted ones with a true one nearby
    matched: int  # pairs, when each boundary may be used once

    def scores(self) -> dict[str, float]:
        """Precision, recall, their harmonic mean, and 2 matched / (true + predicted).

        TRECVID's rule pays for every guess of a burst around one boundary. The strict F1 does not.

        >>> boundary_counts([100, 200], [98, 100, 102]).scores()
        {'precision': 1.0, 'recall': 0.5, 'f1': 0.6666666666666666, 'f1_strict': 0.4}
        """
        total = self.true + self.predicted
        precision = self.correct / self.predicted if self.predicted else float(not total)
        recall = self.found / self.true if self.true else float(not total)
        return {
            "precision": precision,
            "recall": recall,
            "f1": 2 * precision * recall / (precision + recall or 1),
            "f1_strict": 2 * self.matched / total if total else 1.0,
        }


def boundary_counts(
    true_seconds: ArrayLike,
    predicted_seconds: ArrayLike,
    tolerance_seconds: float = STORIES.tolerance_seconds,
) -> Counts:
    true, predicted = (np.sort(np.asarray(x, float)) for x in (true_seconds, predicted_seconds))
    first, stop = _within_reach(true, predicted, tolerance_seconds)
    matched = free = 0
    for low, high in zip(first.tolist(), stop.tolist(), strict=True):
        # All windows are equally wide, so taking the earliest free guess matches the most.
        if (guess := max(low, free)) < high:
            matched, free = matched + 1, guess + 1
    correct = np.less(*_within_reach(predicted, true, tolerance_seconds)).sum()
    return Counts(len(true), len(predicted), int((first < stop).sum()), int(correct), matched)


def pooled(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(Counts(0, 0, 0, 0, 0), *counts, strict=True)))


@dataclass(frozen=True)
class StoryComparison:
    """One programme's true and predicted boundaries, as far as its labels go: to `end_seconds`.

    `sentence_seconds` are the starts of its sentences, in which Pk and WindowDiff count.
    """

    true_seconds: NDArray
    predicted_seconds: NDArray
    end_seconds: float
    task: Task = STORIES
    sentence_seconds: NDArray = field(default_factory=partial(np.zeros, 0))

    @classmethod
    def of(
        cls,
        truth: Segmentation,
        prediction: Segmentation,
        *,
        from_marks: bool = False,
        sentence_seconds: ArrayLike = (),
    ) -> Self:
        """`from_marks` is for a captioner's labels. Those never say where a break begins."""
        predicted = boundary_seconds(prediction)
        unmarked = [each.start for each in prediction.segments if from_marks and each.is_break]
        end, said = truth.segments[-1].end, np.asarray(sentence_seconds, float)
        counted = predicted[(predicted < end) & ~np.isin(predicted, np.round(unmarked, 3))]
        return cls(boundary_seconds(truth), counted, end, task_named(truth.task), said[said < end])

    def counts(self) -> Counts:
        return boundary_counts(
            self.true_seconds, self.predicted_seconds, self.task.tolerance_seconds
        )

    def segment_scores(self) -> dict[str, float]:
        """M_iou in seconds. For Pk and WindowDiff, a boundary opens the nearest sentence."""
        both, said = (self.true_seconds, self.predicted_seconds), self.sentence_seconds
        middles = (said[:-1] + said[1:]) / 2
        true, predicted = (np.r_[0, np.searchsorted(middles, each), len(said)] for each in both)
        return {
            "m_iou": m_iou(*(np.r_[0, each, self.end_seconds] for each in both)),
            "pk": pk(true, predicted),
            "window_diff": window_diff(true, predicted),
        }

    def metrics(self) -> dict[str, float]:
        return self.overall([self])

    @staticmethod
    def overall(comparisons: Sequence[StoryComparison]) -> dict[str, float]:
        """The boundaries' scores are pooled. The others are means over the programmes."""
        counts = pooled(comparison.counts() for comparison in comparisons)
        name = comparisons[0].task.name
        each = [comparison.segment_scores() for comparison in comparisons]
        return {
            **counts.scores(),
            **{key: _mean(scores[key] for scores in each) for key in each[0]},
            name: counts.predicted / len(comparisons) + 1,
            f"true_{name}": counts.true / len(comparisons) + 1,
        }

    @staticmethod
    def objective(comparisons: Sequence[StoryComparison]) -> float:
        """What tuning maximises."""
        scores = StoryComparison.overall(comparisons)
        return sum(scores[name] for name in comparisons[0].task.objective)


def _mean(values: Iterable[float]) -> float:
    defined = [value for value in values if not math.isnan(value)]
    return sum(defined) / len(defined) if defined else math.nan


def _within_reach(centres: NDArray, others: NDArray, seconds: float) -> tuple[NDArray, NDArray]:
    reach = seconds + 1e-6
    return np.searchsorted(others, centres - reach), np.searchsorted(others, centres + reach)
