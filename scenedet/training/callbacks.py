"""Segment each validation video at every epoch's end, and log its scores."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from pytorch_lightning import Callback, LightningModule, Trainer
from torchmetrics import MetricCollection

from scenedet.data.either import Labelled
from scenedet.metrics.scenes import Comparison
from scenedet.metrics.stateful import AveragePrecision, BoundaryScores, FCo, MIoU
from scenedet.metrics.stories import StoryComparison
from scenedet.training.learner import Learner
from scenedet.training.loop.diverged import Diverged

log = logging.getLogger(__name__)


class ValidationScores(Callback, ABC):
    """Logs each score as `val/NAME`, for checkpointing and early stopping to watch."""

    def __init__(self, videos: Sequence[Labelled], metrics: dict[str, Any]) -> None:
        self._videos = videos
        self._metrics = MetricCollection(metrics, prefix="val/", compute_groups=False)

    @abstractmethod
    def update(self, comparison: Any) -> None: ...

    def on_validation_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self._metrics.to(pl_module.device).reset()

    def on_validation_batch_end(
        self,
        trainer: Trainer,
        pl_module: LightningModule,
        outputs: Any,
        batch: int,
        batch_idx: int,
        dataloader_idx: int = 0,
    ) -> None:
        assert isinstance(pl_module, Learner)
        if batch >= len(self._videos):
            return
        video, model = self._videos[batch], pl_module.current()
        evidence = model.evidence(video.features) if len(video.features) > 1 else None
        if isinstance(evidence, np.ndarray) and np.isnan(evidence).any():
            raise Diverged
        self.update(video.compare(model.segment(video.features, evidence)))

    def on_validation_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        scores = self._metrics.compute()
        pl_module.log_dict(scores, sync_dist=True)
        if trainer.is_global_zero:
            line = "  ".join(f"{name} {score:.3f}" for name, score in scores.items())
            log.info("epoch %2d  %s", trainer.current_epoch, line)


class SceneScores(ValidationScores):
    """M_iou, F_co and AP."""

    def __init__(self, videos: Sequence[Labelled]) -> None:
        super().__init__(videos, {"m_iou": MIoU(), "f_co": FCo(), "ap": AveragePrecision()})

    def update(self, comparison: Comparison) -> None:
        self._metrics["m_iou"].update(comparison.true_frames, comparison.predicted_frames)
        self._metrics["f_co"].update(comparison.true_shots, comparison.predicted_shots)
        self._metrics["ap"].update(comparison.is_boundary, comparison.scores)


class StoryScores(ValidationScores):
    """TRECVID's precision, recall and F1, and the strict F1."""

    def __init__(self, videos: Sequence[Labelled]) -> None:
        super().__init__(videos, {"boundaries": BoundaryScores()})

    def update(self, comparison: StoryComparison) -> None:
        self._metrics["boundaries"].update(comparison.true_seconds, comparison.predicted_seconds)


SCORES: dict[str, type[SceneScores | StoryScores]] = {"scenes": SceneScores, "stories": StoryScores}
