"""Segment each validation video at every epoch's end, and log its scores."""

import logging
from collections.abc import Sequence
from typing import Any

from pytorch_lightning import Callback, LightningModule, Trainer

from scenedet.data.labelled import LabelledVideo
from scenedet.metrics.stateful import AveragePrecision, FCo, MIoU
from scenedet.training.learner import Learner

log = logging.getLogger(__name__)


class SceneScores(Callback):
    """Logs `val/m_iou`, `val/f_co` and `val/ap`, for checkpointing and early stopping to watch."""

    def __init__(self, videos: Sequence[LabelledVideo]) -> None:
        self._videos = videos
        self._metrics = {"m_iou": MIoU(), "f_co": FCo(), "ap": AveragePrecision()}

    def on_validation_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        for metric in self._metrics.values():
            metric.to(pl_module.device).reset()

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
        video = self._videos[batch]
        pair = video.compare(pl_module.current().segment(video.features))
        self._metrics["m_iou"].update(pair.true_frames, pair.predicted_frames)
        self._metrics["f_co"].update(pair.true_shots, pair.predicted_shots)
        self._metrics["ap"].update(pair.is_boundary, pair.scores)

    def on_validation_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        scores = {f"val/{name}": metric.compute() for name, metric in self._metrics.items()}
        pl_module.log_dict(scores, sync_dist=True)
        if trainer.is_global_zero:
            line = "  ".join(f"{name} {score:.3f}" for name, score in scores.items())
            log.info("epoch %2d  %s", trainer.current_epoch, line)
