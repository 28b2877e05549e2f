"""Baraldi et al. (2015), equation 2: the contrastive loss."""

import torch
from torch import Tensor


def contrastive_loss(first: Tensor, second: Tensor, same_scene: Tensor) -> Tensor:
    """Without the equation's first term, which is the optimiser's weight decay.

    The margin is on the squared distance, as the paper writes it.
    """
    squared = (first - second).square().sum(1)
    return torch.where(same_scene, squared, (1 - squared).clamp(min=0)).mean() / 2
