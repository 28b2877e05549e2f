"""The generalised Shot Transition Graph of Sidiropoulos et al. (2011).

One graph links shots that are alike and close, and has a boundary at each cut that no link crosses.
Many graphs, over every feature and a range of both thresholds, vote.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenedet.features.backbone import Backbone
from scenedet.features.spacing import spaced_peaks
from scenedet.features.video import ANY_EMBEDDING, Needs, VideoFeatures
from scenedet.models.base import Segmenter, comparable
from scenedet.models.settings import within


@dataclass
class TransitionGraph(Segmenter):
    """Graphs reach 1 to `reach_shots` shots ahead, and link 0 to `link_share` of such pairs."""

    reach_shots: int = within(8, 1, 200)
    link_share: float = within(0.5, 0.001, 1)
    votes: float = within(0.4, 0, 1)
    spacing_shots: int = within(3, 0, 1000)
    embedding: bool = True
    backbone: Backbone | None = None

    @property
    def needs(self) -> Needs:
        return Needs(
            ANY_EMBEDDING if self.embedding else None, self.backbone, colour=True, sound=True
        )

    def evidence(self, video: VideoFeatures) -> NDArray:
        """(features, reaches, cuts): the share of pairs that beat the best link across the cut."""
        return np.array([self._best_links(rows) for rows in comparable(video)])

    def group(self, video: VideoFeatures, evidence: NDArray) -> tuple[NDArray, NDArray]:
        share = (evidence / self.link_share).clip(max=1).mean((0, 1))
        peaks = spaced_peaks(np.arange(len(share)), share, self.spacing_shots)
        return peaks[share[peaks] > self.votes] + 1, share

    def _best_links(self, rows: NDArray) -> list[NDArray]:
        gaps = range(1, min(self.reach_shots + 1, len(rows)))
        links = [np.vecdot(rows[:-gap], rows[gap:]) for gap in gaps]
        ranked = np.sort(np.concatenate(links))
        best, by_reach = np.full(len(rows) - 1, -np.inf), []
        for gap, link in zip(gaps, links, strict=True):
            for offset in range(gap):
                crossed = best[offset : offset + len(link)]
                np.maximum(crossed, link, out=crossed)
            by_reach.append(1 - np.searchsorted(ranked, best, "right") / len(ranked))
        return by_reach
