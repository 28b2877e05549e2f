"""The pure functions as `torchmetrics.Metric`s: one update a video, and the mean over videos."""

import math
from collections.abc import Callable

import torch
from numpy.typing import ArrayLike
from torchmetrics import Metric

from scenedet.metrics import overlap, ranking


class VideoMean(Metric):
    """The mean of `function(truth, prediction)` over the videos for which it is defined.

    >>> metric = MIoU()
    >>> metric.update([0, 50, 100], [0, 100])
    >>> metric.update([0, 30], [0, 30])
    >>> float(metric.compute())
    0.75
    """

    function: Callable[..., float]
    higher_is_better = True
    full_state_update = False
    total: torch.Tensor
    videos: torch.Tensor

    def __init__(self) -> None:
        super().__init__()
        self.add_state("total", torch.tensor(0.0), dist_reduce_fx="sum")
        self.add_state("videos", torch.tensor(0), dist_reduce_fx="sum")

    def update(self, truth: ArrayLike | torch.Tensor, prediction: ArrayLike | torch.Tensor) -> None:
        arrays = (torch.as_tensor(x).numpy(force=True) for x in (truth, prediction))
        value = self.function(*arrays)
        if not math.isnan(value):
            self.total += value
            self.videos += 1

    def compute(self) -> torch.Tensor:
        return self.total / self.videos


class MIoU(VideoMean):
    """Takes edges in frames."""

    function = staticmethod(overlap.m_iou)


class Coverage(VideoMean):
    """Takes edges in shots."""

    function = staticmethod(overlap.coverage)


class Overflow(VideoMean):
    """Takes edges in shots."""

    function = staticmethod(overlap.overflow)
    higher_is_better = False


class FCo(VideoMean):
    """Takes edges in shots."""

    function = staticmethod(overlap.f_co)


class FCoNeighbours(VideoMean):
    """Takes edges in shots."""

    function = staticmethod(overlap.f_co_neighbours)


class AveragePrecision(VideoMean):
    """Takes a label and a score for each cut."""

    function = staticmethod(ranking.average_precision)
