"""The LightningModule that every model's own, in `modules/`, builds on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from pytorch_lightning import LightningModule

from scenedet.data.labelled import Labelled
from scenedet.models.base import Model
from scenedet.timeline import Segmentation
from scenedet.training.loop.diverged import Diverged


class Learner(LightningModule):
    """Trains the weights of a `Model`. A subclass adds `training_step` and the optimisers."""

    segmenter: Model

    def current(self) -> Model:
        """The segmenter, with the weights as they are now."""
        return self.segmenter

    def may_keep_weights(self, validation: Sequence[Any]) -> bool:
        """False spares the training, where `finished` is sure to discard what it would learn."""
        return True

    def finished(self, training: Sequence[Any], validation: Sequence[Any]) -> Model:
        """The model to keep, once training on these videos is over."""
        return self.current()

    def logged(self, loss: torch.Tensor) -> torch.Tensor:
        if not loss.isfinite():
            raise Diverged
        self.log("train/loss", loss, on_step=False, on_epoch=True, batch_size=1, sync_dist=True)
        return loss

    def on_train_epoch_end(self) -> None:
        """The last step of an epoch has no later loss to give it away."""
        if not all(weight.isfinite().all() for weight in self.parameters()):
            raise Diverged

    def validation_step(self, video: Labelled) -> dict[str, Segmentation]:
        """Segment the video as the command would, in 32 bits. `ValidationScores` scores it."""
        with torch.autocast(self.device.type, enabled=False):
            model = self.current()
            evidence = model.evidence(video.features) if len(video.features) > 1 else None
            if isinstance(evidence, np.ndarray) and np.isnan(evidence).any():
                raise Diverged
            return {"prediction": model.segment(video.features, evidence)}
