"""The LightningDataModule that the models share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader, Dataset

from scenedet.data.either import Labelled


@dataclass
class _Steps(Dataset):
    draw: Callable[[np.random.Generator], Any]
    seed: tuple[int, ...]
    count: int

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, step: int) -> Any:
        return self.draw(np.random.default_rng([*self.seed, step]))


class SceneDataModule(LightningDataModule):
    """Training batches are drawn at random. A validation batch is the index of a video.

    A batch depends on the seed, the epoch and its place in the epoch alone. So a run is the same
    with any number of workers and after a resume, and ranks get different batches.
    """

    def __init__(
        self,
        draw: Callable[[np.random.Generator], Any],
        validation: Sequence[Labelled],
        *,
        seed: int,
        batches_per_epoch: int,
        workers: int = 0,
    ) -> None:
        super().__init__()
        self.draw, self.validation = draw, validation
        self._seed, self._batches_per_epoch, self._workers = seed, batches_per_epoch, workers

    def train_dataloader(self) -> DataLoader:
        epoch = self.trainer.current_epoch if self.trainer else 0
        steps = _Steps(self.draw, (self._seed, epoch), self._batches_per_epoch)
        return DataLoader(steps, batch_size=None, num_workers=self._workers)

    def val_dataloader(self) -> DataLoader:
        return DataLoader(range(len(self.validation)), batch_size=None)  # type: ignore[arg-type]
