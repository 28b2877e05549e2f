"""The callbacks of `conf/callbacks`: score the validation videos, and say how training goes."""

import logging
from typing import Any

from pytorch_lightning import Callback, LightningModule, Trainer
from torchmetrics import MetricCollection

from scenedet.data.labelled import Labelled
from scenedet.metrics.stateful import AveragePrecision, BoundaryScores, FCo, MIoU
from scenedet.tasks import task_named

log = logging.getLogger(__name__)


class ValidationScores(Callback):
    """Logs the task's scores as `val/NAME`, for checkpointing and early stopping to watch."""

    def on_validation_start(self, trainer: Trainer, pl_module: Any) -> None:
        task = task_named(pl_module.segmenter.task)
        each: dict[str, Any] = (
            {"boundaries": BoundaryScores(task.tolerance_seconds)}
            if task.is_spoken
            else {"m_iou": MIoU(), "f_co": FCo(), "ap": AveragePrecision()}
        )
        self.metrics = MetricCollection(each, prefix="val/", compute_groups=False)
        self.metrics.to(pl_module.device)

    def on_validation_batch_end(
        self,
        trainer: Any,
        pl_module: LightningModule,
        outputs: Any,
        batch: Labelled,
        batch_idx: int,
        dataloader_idx: int = 0,
    ) -> None:
        place = batch_idx * trainer.world_size + trainer.global_rank
        if place >= len(trainer.val_dataloaders.dataset):
            return  # Lightning repeats some videos, so that all ranks take as many steps.
        both = batch.compare(outputs["prediction"])
        if batch.task.is_spoken:
            self.metrics["boundaries"].update(both.true_seconds, both.predicted_seconds)
        else:
            self.metrics["m_iou"].update(both.true_frames, both.predicted_frames)
            self.metrics["f_co"].update(both.true_shots, both.predicted_shots)
            self.metrics["ap"].update(both.is_boundary, both.scores)

    def on_validation_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        pl_module.log_dict(self.metrics.compute(), sync_dist=True)


class ProgressLog(Callback):
    """A line for each epoch, with its loss and its scores, and one for why training stopped."""

    def on_train_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        values = sorted(trainer.callback_metrics.items())
        line = "  ".join(f"{name} {value:.3f}" for name, value in values)
        log.info("epoch %2d  %s", trainer.current_epoch, line)

    def on_fit_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        stopping, why = trainer.early_stopping_callback, "a limit of the trainer was reached"
        if stopping and stopping.wait_count >= max(stopping.patience, 1):
            why = f"{stopping.monitor} has not improved for {stopping.wait_count} of them"
        elif trainer.current_epoch == trainer.max_epochs:
            why = "that is trainer.max_epochs"
        log.info("stopped after %d epoch%s: %s", n := trainer.current_epoch, "s" * (n != 1), why)
