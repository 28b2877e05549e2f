"""The LightningModule that the models share."""

from pytorch_lightning import LightningModule
from torch import Tensor

from scenedet.models.base import Model
from scenedet.training.loop.diverged import Diverged


class Learner(LightningModule):
    """Trains the weights of a `Model`."""

    segmenter: Model

    def current(self) -> Model:
        """The segmenter, with the weights as they are now."""
        return self.segmenter

    def logged(self, loss: Tensor) -> Tensor:
        if not loss.isfinite():
            raise Diverged
        self.log("train/loss", loss, on_step=False, on_epoch=True, batch_size=1, sync_dist=True)
        return loss

    def on_train_epoch_end(self) -> None:
        """The last step of an epoch has no later loss to give it away."""
        if not all(weight.isfinite().all() for weight in self.parameters()):
            raise Diverged

    def validation_step(self, video_index: int) -> None:
        """A callback does the work, as it is the same for every model."""
