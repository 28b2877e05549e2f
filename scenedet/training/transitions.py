"""Train the shipped transition classifier on real and drawn footage, spliced anew.

python -m scenedet.training.transitions OUTPUT.safetensors [VIDEO]...

A video's transitions are in NAME.transitions.csv beside it. One without that file has none.
"""

import argparse
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save_file
from torch.nn import functional

from scenedet.data.generated import editing
from scenedet.data.generated.degradation import recorded, shown_frames
from scenedet.data.generated.stock import drawn_stock, real_stock
from scenedet.data.generated.takes import Stock, endless_takes
from scenedet.files import replacing
from scenedet.shots import network
from scenedet.shots.blends import without_blends
from scenedet.shots.detector import MARGIN
from scenedet.shots.repeats import distinct_frames
from scenedet.shots.statistics import frame_statistics

_TAKES_PER_REEL, _FRAME_RATE = 14, 25
_CROP_FRAMES, _BATCH = 512, 8
_RATE, _MOMENTUM, _DECAY = 0.008, 0.9, 0.03


def generated_reel(seed: int, stocks: Sequence[Stock]) -> tuple[NDArray, NDArray]:
    """The frame statistics of a film as the detector sees it, and the labels of `editing`."""
    rng = np.random.default_rng(seed)
    hold = int(rng.choice([1, 2, 3, 4], p=[0.79, 0.07, 0.06, 0.08]))
    film, labels = editing.spliced(rng, islice(endless_takes(rng, stocks), _TAKES_PER_REEL), hold)
    shown = shown_frames(rng, len(film), hold)
    thumbnails = recorded(rng, film, shown)
    kept = distinct_frames(thumbnails, _FRAME_RATE)
    padded = without_blends(thumbnails[np.pad(kept, MARGIN, "edge")])
    labels = editing.labels_at(labels, shown[kept])
    return frame_statistics(padded).astype(np.float16), np.pad(labels, network.REACH).astype("i1")


def fit(inputs: NDArray, labels: NDArray, steps: int) -> dict[str, torch.Tensor]:
    """Adam for the two ends, and Muon for the square layers: it needs far fewer steps."""
    torch.manual_seed(0)
    weights = {}
    for name, shape in network.weight_shapes(inputs.shape[1]).items():
        fan_in = np.prod(shape[:-1])
        start = torch.zeros(shape) if "bias" in name else torch.randn(shape) / (2 * fan_in) ** 0.5
        weights[name] = start.requires_grad_()
    layers = [
        w for name, w in weights.items() if name.startswith(("input", "taps", "mix")) and w.ndim > 1
    ]
    adam = torch.optim.Adam([w for w in weights.values() if all(w is not m for m in layers)])
    momenta = [torch.zeros_like(layer) for layer in layers]
    rows, classes = torch.from_numpy(inputs), torch.from_numpy(labels)
    reach = network.REACH
    for step in range(steps):
        crops = torch.randint(len(rows) - _CROP_FRAMES, (_BATCH, 1)) + torch.arange(_CROP_FRAMES)
        # End to end, the crops need no copies. What is computed across their seams goes unused.
        logits = network.transition_logits(weights, rows[crops.flatten()].float())
        logits = functional.pad(logits, (0, 0, 0, 2 * reach)).view(*crops.shape, -1)
        loss = _loss(logits[:, : -2 * reach], classes[crops[:, reach:-reach]].long())
        for weight in weights.values():
            weight.grad = None
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        rate = _RATE * min((step + 1) / 20, 1 - step / steps)
        adam.param_groups[0]["lr"] = rate / 3
        adam.step()
        for layer, momentum in zip(layers, momenta, strict=True):
            _muon_step(layer, momentum, rate)
    return {name: weight.detach() for name, weight in weights.items()}


def _loss(logits: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    binary, known = functional.binary_cross_entropy_with_logits, (truth != editing.UNSURE).float()
    kinds = (truth.flatten() - editing.FIRST_GRADUAL).clip(-1)
    kind = functional.cross_entropy(logits[..., 2:].flatten(0, 1), kinds, ignore_index=-1)
    return (
        8 * binary(logits[..., 0], (truth == editing.CUT).float(), known)
        + binary(logits[..., 1], (truth >= editing.FIRST_GRADUAL).float())
        + 0.03 * kind.nan_to_num()
    )


@torch.no_grad()
def _muon_step(layer: torch.Tensor, momentum: torch.Tensor, rate: float) -> None:
    """A step along the orthogonalised momentum. torch's own is in bfloat16, slow on most CPUs."""
    assert layer.grad is not None
    momentum.lerp_(layer.grad, 1 - _MOMENTUM)
    update = layer.grad.lerp(momentum, _MOMENTUM).flatten(0, -2)
    update /= update.norm() + 1e-12
    for _ in range(5):  # Newton-Schulz, with the coefficients of Jordan and others (2024)
        gram = update.T @ update
        update = 3.4445 * update + update @ (2.0315 * gram @ gram - 4.775 * gram)
    layer.mul_(1 - rate * _DECAY).sub_(update.view_as(layer), alpha=rate)


def train(output: Path, videos: list[Path], reels: int, steps: int) -> None:
    stocks = [real_stock(video) for video in videos]
    stocks.append(drawn_stock(stocks))
    made = (generated_reel(seed, stocks) for seed in range(reels))
    inputs, labels = map(np.concatenate, zip(*made, strict=True))
    with replacing(output) as scratch:
        save_file(fit(inputs, labels, steps), scratch)


if __name__ == "__main__":
    torch.set_flush_denormal(True)  # They slow the late steps.
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("videos", type=Path, nargs="*")
    parser.add_argument("--reels", type=int, default=3800, help="films of about 650 frames")
    parser.add_argument("--steps", type=int, default=7500)
    train(**vars(parser.parse_args()))
