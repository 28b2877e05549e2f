"""Train the story network."""

from collections.abc import Mapping
from functools import partial

import torch
from pytorch_lightning.utilities.types import OptimizerLRSchedulerConfig
from torch import Tensor, nn
from torch.nn.functional import dropout, softplus

from scenedet.data.datamodules.news_net import Batch
from scenedet.models.news_net.inputs import SENTENCE_COLUMNS
from scenedet.models.news_net.model import NewsNet
from scenedet.models.news_net.network import story_logits
from scenedet.training.learner import Learner

_PRIOR_LOGIT = -5.0
_LABEL_REACH_SECONDS = 3
# How far each kind of weight is expected to move from where it starts.
_SPREADS = {"pauses": 0.3, "cohesion": 0.08, "states": 0.04, "phrases": 1.0}


class NewsNetLightningModule(Learner):
    """Maximises the labels' likelihood under a Gaussian prior on the weights.

    So little data leaves the weights near their start, which is zero or a saved model, and much
    data overrules it. `text_spread` scales the prior of the linear text weights, and `spread` is
    that of the rest. A label may be about `label_blur_seconds` off.
    """

    segmenter: NewsNet

    def __init__(
        self,
        segmenter: NewsNet,
        *,
        learning_rate: float = 0.1,
        spread: float = 0.3,
        text_spread: float = 1.0,
        dropout: float = 0.1,
        label_blur_seconds: float = 0.7,
    ) -> None:
        super().__init__()
        self.segmenter = segmenter
        self._rate, self._dropout, self._blur = learning_rate, dropout, label_blur_seconds
        # Parameters count in spreads from the prior's centre, so one rate suits them all.
        self.steps, self.prior = nn.ParameterDict(), nn.Module()
        for name, shape in segmenter.shapes().items():
            scale = _spread(name, spread, text_spread)
            centre = torch.full(shape, _PRIOR_LOGIT * (name == "boundary_bias"))
            step = torch.zeros(shape)
            if segmenter.weights:
                centre = torch.tensor(segmenter.weights[name])
            elif len(shape) == 3 and not name.endswith("_bias"):
                step = step.uniform_(-1, 1) * shape[1] ** -0.5 / scale
            self.steps[name] = nn.Parameter(step)
            self.prior.register_buffer(f"{name}_centre", centre, persistent=False)
            self.prior.register_buffer(f"{name}_spread", scale, persistent=False)

    def weights(self) -> dict[str, Tensor]:
        prior = self.prior.get_buffer
        return {
            name: prior(f"{name}_centre") + prior(f"{name}_spread") * step
            for name, step in self.steps.items()
        }

    def current(self) -> NewsNet:
        self.segmenter.weights = {n: w.numpy(force=True) for n, w in self.weights().items()}
        return self.segmenter

    def training_step(self, batch: Batch) -> Tensor:
        noise = partial(dropout, p=self._dropout)
        logits = story_logits(self.weights(), batch.inputs, torch, noise).float()
        loss = story_loss(logits, batch.boundary_seconds, self._blur)
        penalty = _penalty(self.steps, self.segmenter.members)  # type: ignore[arg-type]
        return self.logged(loss + batch.share * penalty)

    def configure_optimizers(self) -> OptimizerLRSchedulerConfig:
        optimiser = torch.optim.Adam(self.parameters(), self._rate, eps=1e-2, fused=True)
        steps = int(self.trainer.estimated_stepping_batches)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
        return {"optimizer": optimiser, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}


def story_loss(logits: Tensor, boundary_seconds: Tensor, blur_seconds: float) -> Tensor:
    """The surprise that, of the seconds near each label and of no others, one is a boundary."""
    reach = torch.arange(-_LABEL_REACH_SECONDS, _LABEL_REACH_SECONDS + 1, device=logits.device)
    near = (boundary_seconds[:, None] + reach).clip(0, logits.shape[1] - 1)
    found = (logits[:, near] - reach.abs() / blur_seconds).logsumexp(2).sum(1)
    return (softplus(logits).sum(1) - found).mean()


def _spread(name: str, spread: float, text_spread: float) -> Tensor:
    if name == "measures":
        each = [_SPREADS[part] for part, size in SENTENCE_COLUMNS.items() for _ in range(size)]
        return text_spread * torch.tensor(each)
    if name == "sentence":  # It has many more inputs than the other layers.
        return torch.tensor(0.3 * spread)
    return torch.tensor(text_spread * _SPREADS[name] if name in _SPREADS else spread)


def _penalty(steps: Mapping[str, Tensor], members: int) -> Tensor:
    """Each member answers for the shared weights and for its own."""
    squares = (step.square().sum() / (members if step.ndim == 3 else 1) for step in steps.values())
    return torch.stack([*squares]).sum() / 2
