"""Train the Siamese network, as in section 3 of Baraldi et al. (2015)."""

import torch
from torch import Tensor

from scenedet.data.datamodules.siamese import PairBatch
from scenedet.models.siamese.loss import contrastive_loss
from scenedet.models.siamese.model import Siamese
from scenedet.training.learner import Learner


class SiameseLightningModule(Learner):
    """`weight_decay` is the lambda of equation 2."""

    segmenter: Siamese

    def __init__(
        self,
        segmenter: Siamese,
        *,
        learning_rate: float = 0.004,
        backbone_learning_rate: float = 0.001,
        momentum: float = 0.9,
        weight_decay: float = 0.0005,
    ) -> None:
        super().__init__()
        self.segmenter, self.network = segmenter, segmenter.network
        self._rates = {"branch": learning_rate, "encoder": backbone_learning_rate}
        self._momentum, self._weight_decay = momentum, weight_decay

    def training_step(self, batch: PairBatch) -> Tensor:
        return self.logged(self.loss(batch))

    def loss(self, batch: PairBatch) -> Tensor:
        # The backbone stays in evaluation mode: a batch is a few shots of one video, which is no
        # ground for batch statistics, and dropout would part two views of the same shot.
        points = self.segmenter.place(batch.visual, batch.words, batch.position)
        first, second = points.index_select(0, batch.first), points.index_select(0, batch.second)
        return contrastive_loss(first, second, batch.same_scene)

    def configure_optimizers(self) -> torch.optim.Optimizer:
        groups = [
            {"params": part.parameters(), "lr": self._rates[name]}
            for name, part in self.network.items()
        ]
        return torch.optim.SGD(
            groups, momentum=self._momentum, weight_decay=self._weight_decay, fused=True
        )
