"""Train the boundary model."""

import math
from collections.abc import Sequence
from dataclasses import replace

import torch
from pytorch_lightning.utilities.types import OptimizerLRSchedulerConfig
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from scenedet.data.datamodules.boundary import Example
from scenedet.data.labelled import LabelledVideo
from scenedet.models.boundary.model import Boundary
from scenedet.models.boundary.network import boundary_logits
from scenedet.training.adapting import adapted
from scenedet.training.learner import Learner

_WARM_UP = 0.1  # of all steps
_PRIOR_LOGIT = -2.0


class BoundaryLightningModule(Learner):
    """Each member learns from its own examples. `pair_weight` weighs the same-scene loss.

    A model that has weights starts from them, at `fine_tuning_share` of the learning rate.
    What it learns is kept only if it makes the `least_gain` on validation, or if that is None.
    """

    segmenter: Boundary

    def __init__(
        self,
        segmenter: Boundary,
        *,
        learning_rate: float = 0.01,
        weight_decay: float = 0.5,
        pair_weight: float = 0.5,
        fine_tuning_share: float = 0.01,
        least_gain: float | None = 0.25,
    ) -> None:
        super().__init__()
        self.segmenter = segmenter
        self._rate, self._decay, self._pair_weight = learning_rate, weight_decay, pair_weight
        self.weights = nn.ParameterDict()
        for name, shape in segmenter.shapes().items():
            spread = 0 if name.endswith("_bias") else shape[1] ** -0.5
            start = _PRIOR_LOGIT if name == "boundary_bias" else 0
            self.weights[name] = nn.Parameter(torch.empty(shape).uniform_(-spread, spread) + start)
        self._start, self._least_gain = segmenter.weights, least_gain
        if segmenter.weights:
            self.weights.load_state_dict({n: torch.tensor(w) for n, w in segmenter.weights.items()})
            self._rate *= fine_tuning_share

    def current(self) -> Boundary:
        self.segmenter.restore({name: w.numpy(force=True) for name, w in self.weights.items()})
        return self.segmenter

    def may_keep_weights(self, validation: Sequence[LabelledVideo]) -> bool:
        return bool(validation) or not self._start or self._least_gain is None

    def finished(
        self, training: Sequence[LabelledVideo], validation: Sequence[LabelledVideo]
    ) -> Boundary:
        if not self._start or self._least_gain is None:
            return self.current()
        start = replace(self.segmenter)
        start.restore(self._start)
        return adapted(start, self.current(), training, validation, self._least_gain)

    def training_step(self, batch: list[Example]) -> Tensor:
        members = {name: weight.unbind() for name, weight in self.weights.items()}
        losses = []
        for member, (inputs, is_boundary, same_scene) in enumerate(batch):
            weights = {name: each[member] for name, each in members.items()}
            cuts, pairs = boundary_logits(weights, *inputs, xp=torch)
            loss = cross_entropy(cuts, is_boundary)
            loss += self._pair_weight * cross_entropy(pairs, same_scene, inputs.exists[..., 0])
            losses.append(loss * min(len(cuts) / 400, 1) ** 0.5)  # A short stretch says less.
        return self.logged(torch.stack(losses).mean())

    def configure_optimizers(self) -> OptimizerLRSchedulerConfig:
        optimiser = torch.optim.AdamW(
            self.parameters(), self._rate, weight_decay=self._decay, fused=True
        )
        steps = max(self.trainer.estimated_stepping_batches, 1)

        def factor(step: int) -> float:
            return min((step + 1) / (_WARM_UP * steps), (1 + math.cos(math.pi * step / steps)) / 2)

        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, factor)
        return {"optimizer": optimiser, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}
