"""A model from outside the package: a scene starts where the pictures drift apart."""

from dataclasses import dataclass

import torch
from numpy.typing import NDArray

from scenedet.data.labelled import LabelledVideo
from scenedet.features.video import ANY_EMBEDDING, Needs, VideoFeatures
from scenedet.grouping.overlap import best_overlap
from scenedet.models.base import Segmenter
from scenedet.training.learner import Learner


@dataclass
class Drift(Segmenter):
    reach: int = 3
    price: float = 0.33

    needs = Needs(embedding=ANY_EMBEDDING)

    def __post_init__(self) -> None:
        self.network = torch.nn.Linear(self.reach, 1)

    def logits(self, video: VideoFeatures) -> torch.Tensor:
        rows = torch.from_numpy(video.array("embedding")).to(self.network.weight)
        rows = torch.nn.functional.normalize(rows - rows.mean(0))
        gaps = range(1, self.reach + 1)
        alike = torch.stack([(rows * rows.roll(gap, 0)).sum(1) for gap in gaps], 1)
        return self.network(alike)[1:, 0]

    def evidence(self, video: VideoFeatures) -> NDArray:
        return self.logits(video).sigmoid().numpy(force=True)

    def group(self, video: VideoFeatures, evidence: NDArray) -> tuple[list[int], NDArray]:
        return best_overlap(video.edge_seconds, evidence, price=self.price), evidence

    def tensors(self) -> dict[str, NDArray]:
        return {name: t.numpy(force=True) for name, t in self.network.state_dict().items()}

    def restore(self, tensors: dict[str, NDArray]) -> None:
        self.network.load_state_dict({name: torch.tensor(t) for name, t in tensors.items()})


class DriftLearner(Learner):
    def __init__(self, segmenter: Drift, learning_rate: float) -> None:
        super().__init__()
        self.segmenter, self.network, self.rate = segmenter, segmenter.network, learning_rate

    def training_step(self, video: LabelledVideo) -> torch.Tensor:
        truth = torch.from_numpy(video.is_boundary).float().to(self.device)
        logits = self.segmenter.logits(video.features)[: len(truth)]
        return self.logged(torch.nn.functional.binary_cross_entropy_with_logits(logits, truth))

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), self.rate)
