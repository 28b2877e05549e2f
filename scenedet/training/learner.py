"""The LightningModule that the scene models share."""

from pytorch_lightning import LightningModule
from torch import Tensor

from scenedet.errors import ScenedetError
from scenedet.models.base import Segmenter


class Learner(LightningModule):
    """Trains the weights of a `Segmenter`."""

    segmenter: Segmenter

    def current(self) -> Segmenter:
        """The segmenter, with the weights as they are now."""
        return self.segmenter

    def logged(self, loss: Tensor) -> Tensor:
        if not loss.isfinite():
            raise ScenedetError("training diverged: lower the learning rates under model.learner")
        self.log("train/loss", loss, on_step=False, on_epoch=True, batch_size=1, sync_dist=True)
        return loss

    def validation_step(self, video_index: int) -> None:
        """`SceneScores` does the work, as it is the same for every model."""
