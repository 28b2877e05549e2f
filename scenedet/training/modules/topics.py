"""Train the topic network."""

from typing import Any

import torch
from pytorch_lightning.utilities.types import OptimizerLRSchedulerConfig
from torch import Tensor, nn

from scenedet.data.datamodules.topics import Batch
from scenedet.models.topics.model import Topics
from scenedet.models.topics.network import boundary_logits
from scenedet.training.learner import Learner

_PRIOR_LOGIT, _WARM_UP_SHARE = -3.0, 0.05
_MOST_CHANNELS, _CHANNEL_PACE, _MASKS = 64, 3.0, 61
# Kinds of labeller: how common each is, and its chance to mark a sentence that starts a segment,
# the sentence beside that, and any other.
_LABELLERS = (
    (0.60, 0.96, 0.015, 0.002),
    (0.13, 0.60, 0.010, 0.003),
    (0.13, 0.60, 0.170, 0.005),
    (0.07, 0.40, 0.050, 0.030),
    (0.07, 0.10, 0.030, 0.050),
)


class TopicsLightningModule(Learner):
    """Maximises the labels' likelihood. A model that is given as `init=` learns more slowly.

    Each channel has its own offset of the logit while it trains, so that the network need not
    learn whose labels are coarse.
    """

    segmenter: Topics

    def __init__(
        self,
        segmenter: Topics,
        *,
        learning_rate: float = 8e-3,
        init_learning_rate: float = 2e-4,
        weight_decay: float = 1.0,
        dropout: float = 0.5,
    ) -> None:
        super().__init__()
        self.segmenter, self._dropout = segmenter, dropout
        self._rate = init_learning_rate if segmenter.weights else learning_rate
        self._decay = 0.0 if segmenter.weights else weight_decay
        self.weights = nn.ParameterDict()
        for name, shape in segmenter.shapes().items():
            known = segmenter.weights.get(name)
            self.weights[name] = _fresh(name, shape) if known is None else torch.tensor(known)
        self.offsets = nn.Parameter(torch.zeros(_MOST_CHANNELS))

    def current(self) -> Topics:
        self.segmenter.weights = {name: w.numpy(force=True) for name, w in self.weights.items()}
        return self.segmenter

    def training_step(self, batch: Batch) -> Tensor:
        weights = dict(self.weights.items())
        logits = boundary_logits(weights, batch.inputs, batch.stretch, torch, self._dropped).float()
        known = self.offsets[: len(self.trainer.datamodule.channels)]  # type: ignore[attr-defined]
        offsets = _CHANNEL_PACE * (known - known.mean())[batch.channels % _MOST_CHANNELS]
        surprise = label_surprise(logits + offsets[batch.stretch], batch.labels, batch.stretch)
        return self.logged((surprise * batch.weights).sum() / len(batch.labels))

    def _dropped(self, rows: Tensor, share: float) -> Tensor:
        """Rows draw from a few masks: drawing every number would take longer than the network."""
        masks = nn.functional.dropout(rows.new_ones(_MASKS, rows.shape[1]), share * self._dropout)
        return rows * masks[torch.randint(_MASKS, rows.shape[:1], device=rows.device)]

    def configure_optimizers(self) -> OptimizerLRSchedulerConfig:
        matrices = [name for name in self.weights if f"{name}_bias" in self.weights]
        biases = [self.offsets, *(self.weights[f"{name}_bias"] for name in matrices)]
        groups: list[dict[str, Any]] = [
            {"params": [self.weights[name] for name in matrices]},
            {"params": biases, "weight_decay": 0.0},
            {"params": [self.weights["phrases"]], "eps": 1e-4},  # Rare phrases move less.
        ]
        optimiser = torch.optim.AdamW(groups, self._rate, weight_decay=self._decay, fused=True)
        steps = max(self.trainer.estimated_stepping_batches, 1)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / (_WARM_UP_SHARE * steps), 1 - step / steps)
        )
        return {"optimizer": optimiser, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}


def label_surprise(logits: Tensor, labels: Tensor, stretch: Tensor) -> Tensor:
    """For each stretch, the surprise at its labels if any one kind of labeller made them all.

    Publishers' chapters are often incomplete, a sentence off, or made by a machine. A stretch whose
    labels fit only a careless labeller teaches the network little.
    """
    share, at, beside, anywhere = logits.new_tensor(_LABELLERS).T
    starts, marked = logits.sigmoid()[..., None], labels[:, None]
    chances = at * starts + beside * (starts.roll(1, 1) + starts.roll(-1, 1)) + anywhere
    each = marked * chances.log() + (1 - marked) * (1 - chances.clip(max=0.995)).log()
    sums = each.new_zeros(len(logits), int(stretch[-1]) + 1, len(share)).index_add(1, stretch, each)
    return -(sums + share.log()).logsumexp(2).mean(0)


def _fresh(name: str, shape: tuple[int, ...]) -> Tensor:
    if name == "phrases" or name.endswith("_bias"):
        return torch.full(shape, _PRIOR_LOGIT * (name == "boundary_bias"))
    return torch.empty(shape).uniform_(-1, 1) * shape[1] ** -0.5
