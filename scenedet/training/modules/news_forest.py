"""Fit the paper's classifier inside Lightning, which then scores and logs it like any model."""

import warnings

from torch import Tensor

from scenedet.errors import ScenedetError
from scenedet.models.news_forest.model import NewsForest
from scenedet.training.learner import Learner


class NewsForestLightningModule(Learner):
    """One step fits the whole classifier, so there is no optimiser and nothing to resume."""

    segmenter: NewsForest

    def __init__(self, segmenter: NewsForest) -> None:
        super().__init__()
        self.segmenter, self.automatic_optimization = segmenter, False

    def setup(self, stage: str) -> None:
        warnings.filterwarnings("ignore", ".*will run with no optimizer")
        if self.trainer.world_size > 1:
            raise ScenedetError("news_forest trains in one process: leave trainer=ddp out")

    def training_step(self, batch: tuple[Tensor, Tensor]) -> None:
        self.segmenter.fit(*(part.numpy(force=True) for part in batch))

    def configure_optimizers(self) -> None:
        return None
