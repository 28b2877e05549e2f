"""Run Lightning on one fold, picking up where an interrupted run stopped."""

import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import EarlyStopping
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from scenedet.data.module import SceneDataModule
from scenedet.errors import ScenedetError
from scenedet.training.callbacks import SCORES
from scenedet.training.learner import Learner
from scenedet.training.loop.checkpoints import Keeper, WholeCheckpoints, read_checkpoint, unusable
from scenedet.training.loop.interrupts import Signals

log = logging.getLogger(__name__)
logging.getLogger("pytorch_lightning").setLevel(logging.WARNING)
logging.getLogger("lightning_fabric").setLevel(logging.WARNING)
_HARMLESS = (
    "not have many workers",
    "exists and is not empty",
    "in eval mode",
    "LeafSpec",
    "was called before the ``update``",  # on a rank that has no validation video
)


def fit(
    learner: Learner,
    batches: SceneDataModule,
    new_trainer: partial[Trainer],
    folder: Path,
    *,
    monitor: str | None,
    patience: int,
) -> Trainer:
    """Leave `learner` at its best epoch by `monitor`, or at its last if nothing is watched."""
    best, last = folder / "best.ckpt", folder / "last.ckpt"
    epochs, signals = _SeededEpochs(batches.seed), Signals()
    callbacks: list[Callback] = [_Quiet(), signals, epochs]
    callbacks.append(SCORES[learner.segmenter.task](batches.validation))
    stopping = None
    if monitor and batches.validation:
        stopping = EarlyStopping(monitor, patience=patience, mode="max")
        callbacks += [stopping, Keeper(best, monitor)]
    with _one_line(MisconfigurationException, ValueError, TypeError):
        trainer = new_trainer(
            callbacks=[*new_trainer.keywords.get("callbacks", ()), *callbacks, Keeper(last)],
            plugins=[*new_trainer.keywords.get("plugins", ()), WholeCheckpoints()],
            reload_dataloaders_every_n_epochs=1,
            num_sanity_val_steps=0,
            **({} if batches.validation else {"limit_val_batches": 0}),
        )

    if resume := last if last.exists() else None:
        log.info("resuming from %s", last)
    with (
        _restoring(resume, lambda: not epochs.has_begun),
        signals.listening(),
        warnings.catch_warnings(),
    ):
        if not (resume and stopping and _stopped_early(read_checkpoint(resume), stopping)):
            with _one_line(MisconfigurationException):
                trainer.fit(learner, batches, ckpt_path=resume, weights_only=True)
    if stopping and best.exists():
        with _restoring(best):
            learner.load_state_dict(read_checkpoint(best)["state_dict"])
    learner.cpu()
    return trainer


class _Quiet(Callback):
    """A callback, so that it also reaches the processes that Lightning spawns."""

    def setup(self, trainer: Trainer, pl_module: LightningModule, stage: str) -> None:
        for harmless in _HARMLESS:
            warnings.filterwarnings("ignore", f".*{harmless}")


class _SeededEpochs(Callback):
    """Checkpoints hold no random state, so each epoch sets its own: dropout survives a resume."""

    def __init__(self, seed: int) -> None:
        self._seed, self.has_begun = seed, False

    def on_train_batch_start(
        self, trainer: Trainer, pl_module: LightningModule, batch: Any, batch_idx: int
    ) -> None:
        self.has_begun = True
        if batch_idx == 0:
            seeds = self._seed, trainer.current_epoch, trainer.global_rank
            torch.manual_seed(np.random.SeedSequence(seeds).generate_state(1)[0])


@contextmanager
def _one_line(*faults: type[Exception]) -> Iterator[None]:
    try:
        yield
    except faults as error:
        raise ScenedetError(f"trainer: {' '.join(str(error).split())}") from error


@contextmanager
def _restoring(checkpoint: Path | None, still: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """Until training has begun, what goes wrong is the checkpoint's doing."""
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError, RuntimeError) as error:
        if checkpoint and still():
            raise unusable(checkpoint, "it does not fit this model") from error
        raise


def _stopped_early(checkpoint: dict[str, Any], stopping: EarlyStopping) -> bool:
    """Lightning forgets this, and would train on."""
    return checkpoint["callbacks"][stopping.state_key]["wait_count"] >= max(stopping.patience, 1)
