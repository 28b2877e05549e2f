"""Chasanis et al. (2009): label shots by colour cluster, and align the labels across each cut."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scenedet.features.spacing import spaced_peaks
from scenedet.features.video import Needs, VideoFeatures
from scenedet.grouping import spectral
from scenedet.models.base import Segmenter, unit_rows
from scenedet.models.settings import within


@dataclass
class ColourAlignment(Segmenter):
    """A scene starts where the windows on the two sides align worst, in `boundary_share` of cuts.

    Two labels match as far as their clusters look alike (`colour_weight`), and otherwise as far as
    one often follows the other.
    """

    shots_per_cluster: float = within(10.0, 1, 10_000)
    window_shots: int = within(4, 1, 50)
    colour_weight: float = within(0.5, 0, 1)
    gap_penalty: float = within(1.0, 0, 100)
    boundary_share: float = within(0.2, 0, 1)

    @property
    def needs(self) -> Needs:
        return Needs(colour=True)

    def evidence(self, video: VideoFeatures) -> tuple[NDArray, NDArray, NDArray]:
        """Each shot's label, and for each two labels their likeness and their succession."""
        colour = np.sqrt(video.array("rgb", "hue"))
        similarity = spectral.gaussian_similarity(spectral.distances(colour))
        clusters = max(round(len(video) / self.shots_per_cluster), 2)
        _, labels = np.unique(spectral.cluster(similarity, clusters), return_inverse=True)
        members = np.eye(labels.max() + 1)[labels]
        centres = unit_rows(members.T @ colour)
        follows = members[:-1].T @ members[1:]
        follows += follows.T
        np.fill_diagonal(follows, 0)
        follows /= follows.max(1, keepdims=True).clip(1)
        np.fill_diagonal(follows, 1)
        return labels, centres @ centres.T, follows

    def group(
        self, video: VideoFeatures, evidence: tuple[NDArray, NDArray, NDArray]
    ) -> tuple[NDArray, NDArray]:
        labels, likeness, follows = evidence
        match = self.colour_weight * likeness + (1 - self.colour_weight) * follows
        size = self.window_shots
        windows = sliding_window_view(np.pad(labels, size - 1, "edge"), size)
        aligned = needleman_wunsch(windows[:-size], windows[size:], 2 * match - 1, self.gap_penalty)
        scores = ((1 - aligned / size) / 2).clip(0, 1)
        peaks = spaced_peaks(np.arange(len(scores)), scores, size)
        return peaks[scores[peaks] > np.quantile(scores, 1 - self.boundary_share)] + 1, scores


def needleman_wunsch(left: NDArray, right: NDArray, substitution: NDArray, gap: float) -> NDArray:
    """The score of the best global alignment of each row of `left` with that row of `right`."""
    row = [np.full(len(left), -gap * column) for column in range(right.shape[1] + 1)]
    for symbols in left.T:
        above, row = row, [row[0] - gap]
        for column, others in enumerate(right.T):
            matched = above[column] + substitution[symbols, others]
            row.append(np.maximum(matched, np.maximum(above[column + 1], row[-1]) - gap))
    return row[-1]
