"""Train the shipped transition classifier on generated footage.

python -m scenedet.training.transitions OUTPUT.safetensors
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save_file
from threadpoolctl import threadpool_limits
from torch.nn import functional

from scenedet.data.generated.degradation import recorded
from scenedet.data.generated.editing import Editor
from scenedet.data.generated.footage import endless_takes
from scenedet.files import replacing
from scenedet.media.frames import SAMPLED_HEIGHT, SAMPLED_WIDTH
from scenedet.media.video import allowed_cores
from scenedet.shots import network, statistics
from scenedet.shots.detector import MARGIN

_TAKES_PER_REEL = 16
_CROP_FRAMES, _BATCH = 256, 96


def generated_reel(seed: int) -> tuple[NDArray, NDArray]:
    """Frame statistics of a generated film, and labels: 0 none, 1 cut, then the gradual kinds."""
    torch.set_num_threads(1)
    threadpool_limits(1)
    rng = np.random.default_rng(seed)
    editor = Editor(rng, 0.25, gradual_frames=(4, 100), kind_shares=(0.45, 0.27, 0.28))
    takes = islice(endless_takes(rng, (SAMPLED_WIDTH, SAMPLED_HEIGHT)), _TAKES_PER_REEL)
    frames = recorded(rng, np.concatenate(list(editor.frames(takes))))
    labels = np.zeros(len(frames), np.int64)
    for transition in editor.transitions:
        if transition.kind == "cut":
            labels[transition.start_frame] = 1
        else:
            kind = 2 + network.GRADUAL_KINDS.index(transition.kind)
            labels[transition.start_frame : transition.end_frame] = kind
    padded = np.pad(frames, ((MARGIN, MARGIN), (0, 0)), "edge")
    return statistics.frame_statistics(padded), np.pad(labels, network.REACH)


def fit(inputs: NDArray, labels: NDArray, steps: int) -> dict[str, torch.Tensor]:
    torch.manual_seed(0)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    weights = {}
    for name, shape in network.weight_shapes(inputs.shape[1]).items():
        fan_in = np.prod(shape[:-1])
        start = torch.zeros(shape) if "bias" in name else torch.randn(shape) / (2 * fan_in) ** 0.5
        weights[name] = start.to(device).requires_grad_()
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    rows, classes = torch.from_numpy(inputs).to(device), torch.from_numpy(labels).to(device)
    for _ in range(steps):
        crops = torch.randint(len(rows) - _CROP_FRAMES, (_BATCH, 1)) + torch.arange(_CROP_FRAMES)
        logits = network.transition_logits(weights, rows[crops])
        truth = classes[crops[:, network.REACH : -network.REACH]]
        binary = functional.binary_cross_entropy_with_logits
        loss = 8 * binary(logits[..., 0], (truth == 1).float())
        loss += binary(logits[..., 1], (truth > 1).float())
        kinds = functional.cross_entropy(
            logits[..., 2:].flatten(0, 1), (truth.flatten() - 2).clip(-1), ignore_index=-1
        )
        optimiser.zero_grad()
        (loss + 0.1 * kinds.nan_to_num()).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        schedule.step()
    return {name: weight.detach().cpu() for name, weight in weights.items()}


def train(output: Path, reels: int, steps: int) -> None:
    with ProcessPoolExecutor(allowed_cores(), get_context("spawn")) as pool:
        inputs, labels = map(
            np.concatenate, zip(*pool.map(generated_reel, range(reels)), strict=True)
        )
    with replacing(output) as scratch:
        save_file(fit(inputs, labels, steps), scratch)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--reels", type=int, default=3200, help="films of about 1,000 frames")
    parser.add_argument("--steps", type=int, default=10000)
    train(**vars(parser.parse_args()))
