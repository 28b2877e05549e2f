"""Score a predicted segmentation against labels: the protocol around the formulas."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from scenedet.metrics import overlap
from scenedet.metrics.ranking import average_precision, calibration_error
from scenedet.tasks import SCENES
from scenedet.timeline import Segmentation


@dataclass(frozen=True)
class Comparison:
    """A prediction and its labels, as edges in frames, edges in shots, and one entry a cut."""

    true_frames: NDArray
    predicted_frames: NDArray
    true_shots: NDArray
    predicted_shots: NDArray
    is_boundary: NDArray
    scores: NDArray

    @classmethod
    def of(cls, truth: Segmentation, prediction: Segmentation, *, snap: bool) -> Self:
        """Line the two up on the labels' own shots, as far as the labels go.

        `snap` is for labels given in shots: it moves each predicted boundary to those shots.
        """
        true_frames = segment_edges(truth)
        end = true_frames[-1]
        shot_frames = np.array([0, *(shot.end_frame for shot in truth.shots)])
        middles = middle_frames(shot_frames)
        middles = middles[middles < end]

        starts = segment_edges(prediction, like=truth)[1:-1]
        predicted_frames = np.unique([0, *starts[starts < end], end])
        predicted_shots = np.unique(np.searchsorted(middles, predicted_frames))
        if snap:
            predicted_frames = shot_frames[predicted_shots]
        true_shots = np.unique(np.searchsorted(middles, true_frames))

        scored = [(s.start_frame, s.score) for s in prediction.shots if s.score is not None]
        if not scored:
            scored = list(zip(starts, (s.confidence for s in prediction.segments[1:]), strict=True))
        scores = np.zeros(len(middles) + 1)
        frames, values = np.array(scored).reshape(-1, 2).T
        np.maximum.at(scores, np.searchsorted(middles, frames), values)
        is_boundary = np.isin(np.arange(1, len(middles)), true_shots)
        return cls(
            true_frames, predicted_frames, true_shots, predicted_shots, is_boundary, scores[1:-1]
        )

    def metrics(self) -> dict[str, float]:
        in_shots = self.true_shots, self.predicted_shots
        return {
            "m_iou": overlap.m_iou(self.true_frames, self.predicted_frames),
            "f_co": overlap.f_co(*in_shots),
            "ap": average_precision(self.is_boundary, self.scores),
            "coverage": overlap.coverage(*in_shots),
            "overflow": overlap.overflow(*in_shots),
            "f_co_neighbours": overlap.f_co_neighbours(*in_shots),
            "scenes": len(self.predicted_frames) - 1,
            "true_scenes": len(self.true_frames) - 1,
        }

    @staticmethod
    def overall(comparisons: Sequence[Comparison]) -> dict[str, float]:
        """Each score's mean over the videos for which it is defined, and two over all cuts."""
        videos = [comparison.metrics() for comparison in comparisons]
        mean = {
            key: float(np.mean([v[key] for v in videos if not np.isnan(v[key])] or [np.nan]))
            for key in videos[0]
        }
        truth = np.concatenate([comparison.is_boundary for comparison in comparisons])
        scores = np.concatenate([comparison.scores for comparison in comparisons])
        error = calibration_error(truth, scores.clip(0, 1)) if len(truth) else np.nan
        return mean | {"pooled_ap": average_precision(truth, scores), "calibration_error": error}

    @staticmethod
    def objective(comparisons: Sequence[Comparison]) -> float:
        """What tuning maximises."""
        videos = [comparison.metrics() for comparison in comparisons]
        return float(np.mean([sum(video[name] for name in SCENES.objective) for video in videos]))


def middle_frames(edge_frames: NDArray) -> NDArray:
    return (edge_frames[:-1] + edge_frames[1:] - 1) // 2


def segment_edges(result: Segmentation, like: Segmentation | None = None) -> NDArray:
    """Frame 0 and each segment's end frame, so that a gap goes to the segment after it.

    Segments that have only seconds are placed on the frames of `like`.

    >>> from scenedet.timeline import Segment
    >>> scenes = Segment(0, 1, 5, 10), Segment(1, 2, 15, 20)
    >>> segment_edges(Segmentation("scenes", "a.mp4", 2, None, scenes)).tolist()
    [0, 10, 20]
    """
    frames = [segment.end_frame for segment in result.segments]
    if None not in frames:
        return np.array([0, *frames])
    shots = (like or result).shots
    known_seconds = [0, *(shot.end for shot in shots)]
    known_frames = [0, *(shot.end_frame for shot in shots)]
    seconds = [0, *(segment.end for segment in result.segments)]
    return np.interp(seconds, known_seconds, known_frames).round().astype(int)
