"""Run Lightning on one fold, picking up where an interrupted run stopped."""

import logging
import warnings
from collections.abc import Callable
from pathlib import Path

import torch
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.callbacks import EarlyStopping, ModelCheckpoint
from pytorch_lightning.loggers import WandbLogger

from scenedet.data.module import SceneDataModule
from scenedet.training.callbacks import SCORES
from scenedet.training.learner import Learner

log = logging.getLogger(__name__)
logging.getLogger("pytorch_lightning").setLevel(logging.WARNING)


def fit(
    learner: Learner,
    batches: SceneDataModule,
    new_trainer: Callable[..., Trainer],
    folder: Path,
    *,
    monitor: str | None,
    patience: int,
) -> Trainer:
    """Leave `learner` at its best epoch by `monitor`, or at its last if nothing is watched."""
    callbacks: list[Callback] = [SCORES[learner.segmenter.task](batches.validation)]
    stopping = None
    if monitor and batches.validation:
        stopping = EarlyStopping(monitor, patience=patience, mode="max")
        keeping = ModelCheckpoint(
            folder,
            "best",
            monitor,
            mode="max",
            save_weights_only=True,
            enable_version_counter=False,
        )
        callbacks += [stopping, keeping]
    callbacks.append(ModelCheckpoint(folder, "last", enable_version_counter=False))
    trainer = new_trainer(
        callbacks=callbacks,
        reload_dataloaders_every_n_epochs=1,
        num_sanity_val_steps=0,
        **({} if batches.validation else {"limit_val_batches": 0}),
    )

    last = folder / "last.ckpt"
    if last.exists():
        log.info("resuming from %s", last)
    with warnings.catch_warnings():
        for harmless in (
            "not have many workers",
            "exists and is not empty",
            "in eval mode",
            "LeafSpec",
        ):
            warnings.filterwarnings("ignore", f".*{harmless}")
        if not (stopping and last.exists() and _stopped_early(last, stopping)):
            resume = last if last.exists() else None
            trainer.fit(learner, batches, ckpt_path=resume, weights_only=True)
    if stopping and (best := folder / "best.ckpt").exists():
        learner.load_state_dict(torch.load(best, "cpu", weights_only=True)["state_dict"])
    learner.cpu()
    if isinstance(trainer.logger, WandbLogger):  # Otherwise the next fold logs to the same run.
        trainer.logger.experiment.finish()
    return trainer


def _stopped_early(checkpoint: Path, stopping: EarlyStopping) -> bool:
    """Lightning forgets this, and would train on."""
    callbacks = torch.load(checkpoint, "cpu", weights_only=True, mmap=True)["callbacks"]
    return callbacks[stopping.state_key]["wait_count"] >= stopping.patience
