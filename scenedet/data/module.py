"""The LightningDataModule that the models share."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader, Dataset

from scenedet.data.labelled import Labelled
from scenedet.errors import ScenedetError
from scenedet.models.base import Model


@dataclass
class _Steps(Dataset):
    draw: Callable[[np.random.Generator], Any]
    seed: tuple[int, ...]
    count: int

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, step: int) -> Any:
        return self.draw(np.random.default_rng([*self.seed, step]))


class SampledDataModule(LightningDataModule):
    """A training batch is what `draw` samples. A validation batch is one labelled video.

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
        if type(batches_per_epoch) is not int or batches_per_epoch < 1:
            raise ScenedetError(f"batches_per_epoch must be 1 or more, not {batches_per_epoch}")
        self.draw, self.validation = draw, validation
        self.seed, self._batches_per_epoch, self._workers = seed, batches_per_epoch, workers

    def __getstate__(self) -> dict[str, Any]:
        """Where workers are spawned, as on Windows and macOS, they get this without its trainer."""
        return vars(self) | {"trainer": None}

    def train_dataloader(self) -> DataLoader:
        """All ranks must take as many steps, and Lightning would even them out by repeats."""
        trainer, count = self.trainer, self._batches_per_epoch
        epoch, ranks = (trainer.current_epoch, trainer.world_size) if trainer else (0, 1)
        steps = _Steps(self.draw, (self.seed, epoch), count + -count % ranks)
        # Started in any other way, each epoch's workers would import torch and copy all the data.
        start = "fork" if self._workers and sys.platform == "linux" else None
        return DataLoader(
            steps, batch_size=None, num_workers=self._workers, multiprocessing_context=start
        )

    def val_dataloader(self) -> DataLoader:
        return DataLoader(self.validation, batch_size=None)  # type: ignore[arg-type]


class VideoDataModule(SampledDataModule):
    """A training batch is one labelled video, as it is. The learner makes its tensors."""

    def __init__(
        self,
        segmenter: Model,
        training: Sequence[Labelled],
        validation: Sequence[Labelled],
        *,
        seed: int,
        batches_per_epoch: int = 50,
    ) -> None:
        super().__init__(self._draw, validation, seed=seed, batches_per_epoch=batches_per_epoch)
        self._training = [video for video in training if len(video.features) > 1]
        if not self._training:
            raise ScenedetError("training needs a video of two shots")

    def _draw(self, rng: np.random.Generator) -> Labelled:
        return self._training[rng.integers(len(self._training))]
