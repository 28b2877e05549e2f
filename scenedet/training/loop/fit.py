"""Run Lightning on one fold, picking up where an interrupted run stopped."""

import errno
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
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from scenedet.data.module import SampledDataModule
from scenedet.errors import ScenedetError
from scenedet.training.learner import Learner
from scenedet.training.loop.checkpoints import OneCheckpoint, WholeCheckpoints
from scenedet.training.loop.interrupts import Signals

log = logging.getLogger(__name__)
logging.getLogger("pytorch_lightning").setLevel(logging.WARNING)
logging.getLogger("lightning_fabric").setLevel(logging.WARNING)
_HARMLESS = "not have many workers|is not empty|in eval mode|LeafSpec|before the ``update"


def fit(
    learner: Learner,
    batches: SampledDataModule,
    new_trainer: partial[Trainer],
    callbacks: list[Callback],
    folder: Path,
    monitor: str | None,
) -> None:
    """Leave `learner` at its best epoch by `monitor`, or at its last if nothing is watched."""
    best, last = folder / "best.ckpt", folder / "last.ckpt"
    resuming, signals = _Resuming(batches.seed), Signals()
    callbacks = [signals, resuming, *new_trainer.keywords.get("callbacks", ()), *callbacks]
    callbacks += [OneCheckpoint(best, monitor)] if monitor else []
    with _one_line(MisconfigurationException, ValueError, TypeError):
        trainer = new_trainer(
            callbacks=[*callbacks, OneCheckpoint(last)],
            plugins=[*new_trainer.keywords.get("plugins", ()), WholeCheckpoints()],
            reload_dataloaders_every_n_epochs=1,
            num_sanity_val_steps=0,
            **({} if batches.validation else {"limit_val_batches": 0}),
        )
    if resume := last if last.exists() else None:
        log.info("resuming from %s", last)
    with (
        _restoring(resume, lambda: not resuming.has_begun),
        signals.listening(),
        warnings.catch_warnings(),
        _one_line(MisconfigurationException),
    ):
        trainer.fit(learner, batches, ckpt_path=resume, weights_only=True)
    if monitor and best.exists():
        with _restoring(best):
            kept = torch.load(best, "cpu", weights_only=True)
            learner.load_state_dict(kept["state_dict"])
            log.info("keeping epoch %d, which has the best %s", kept["epoch"], monitor)
    else:
        log.info("keeping the last epoch")
    learner.cpu()


class _Resuming(Callback):
    """Makes a run that is resumed end as an unbroken one would."""

    def __init__(self, seed: int) -> None:
        self._seed, self.has_begun = seed, False

    def setup(self, trainer: Trainer, pl_module: LightningModule, stage: str) -> None:
        warnings.filterwarnings("ignore", f".*({_HARMLESS})")  # here, to reach spawned processes

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        """Lightning would train on after an early stop."""
        stopping = trainer.early_stopping_callback
        trainer.should_stop = bool(stopping and stopping.stopping_reason.value)

    def on_train_batch_start(
        self, trainer: Trainer, pl_module: LightningModule, batch: Any, batch_idx: int
    ) -> None:
        """Checkpoints hold no random state, so each epoch sets its own."""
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
    except Exception as error:  # The unpickler, the archive reader and Lightning share no class.
        of_disk = isinstance(error, OSError) and error.errno != errno.EINVAL  # torn files give it
        if of_disk or isinstance(error, ScenedetError) or not (checkpoint and still()):
            raise
        raise ScenedetError(
            f"cannot resume from {checkpoint}: it is damaged, does not fit this model, or holds "
            "more than tensors and plain values. Delete its folder to start afresh"
        ) from error
