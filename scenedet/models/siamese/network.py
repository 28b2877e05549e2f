"""Baraldi et al. (2015), equation 1: one branch of the Siamese network."""

import torch
from torch import Tensor, nn

_LEAST_SPREAD = 0.01


class Branch(nn.Module):
    """Places a shot in the space where distance means dissimilarity. Both shots share it."""

    centre: Tensor
    scale: Tensor

    def __init__(
        self, embedding_size: int, visual_size: int, word_size: int, size: int, *, rooted: bool
    ) -> None:
        super().__init__()
        self._rooted = rooted
        # Networks give numbers of very different sizes, and the margin is fixed at 1.
        self.register_buffer("centre", torch.zeros(embedding_size))
        self.register_buffer("scale", torch.ones(()))
        self.visual = nn.Linear(embedding_size, visual_size)
        self.last = nn.Linear(visual_size + word_size + 1, size)
        with torch.no_grad():  # At first, one unit of time is one unit of distance.
            self.last.weight[:, -1] /= self.last.weight[:, -1].norm()

    def standardise_on(self, embeddings: Tensor, weight: float) -> None:
        """Centre inputs like these, and scale their numbers to a typical size of `weight`."""
        embeddings = self._normalised(embeddings)
        self.centre[:] = embeddings.mean(0)
        spread = (embeddings - self.centre).std().clamp(1e-6)
        size = embeddings.square().mean().sqrt()
        # An untrained transformer gives all pictures nearly the same numbers. Magnifying what
        # little differs would magnify its gradients as much, and training would diverge.
        is_blind = not self._rooted and spread < _LEAST_SPREAD * size
        self.scale.fill_((size if is_blind else spread) / weight)

    def forward(self, embedding: Tensor, words: Tensor, position: Tensor) -> Tensor:
        embedding = (self._normalised(embedding) - self.centre) / self.scale
        visual = torch.relu(self.visual(embedding))  # equation 1
        with torch.autocast(embedding.device.type, enabled=False):  # half floats would blur time
            return self.last(torch.cat([visual.float(), words, position[:, None]], 1))

    def _normalised(self, embedding: Tensor) -> Tensor:
        if not self._rooted:
            return embedding
        return nn.functional.normalize(embedding.sign() * embedding.abs().sqrt())
