"""Pairs a second when fine-tuning, against a plain loop that embeds both images of every pair.

    python -m benchmarks.fine_tuning [--backbone alexnet] [--device cuda]

Both sides read their frames through decord and take the same optimiser step.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from benchmarks.runs import markdown
from scenedet.data.datamodules.pair_sampler import PairSampler
from scenedet.data.datamodules.siamese import PairBatch, SiameseDataModule
from scenedet.data.demo import Demo
from scenedet.features.backbone import RANDOM, Backbone
from scenedet.models.siamese.model import Siamese
from scenedet.training.modules.siamese import SiameseLightningModule

BACKBONES = {
    "dinov2_small": Backbone(weights=RANDOM, frames_per_shot=1),
    "alexnet": Backbone("alexnet", RANDOM, 227, 227, 1, crop=True),
}
_PAIRS = 128


def compared(backbone: str, device: str, steps: int) -> list[str]:
    model = Siamese(backbone=BACKBONES[backbone], fine_tune=True, word_clusters=0)
    with TemporaryDirectory() as folder:  # 450 shots, as in an episode
        demo = Demo(Path(folder), videos=1, scenes=75, frame_rate=1)
        video = demo.load("demo_0", model.needs)
    model.prepare([video.features], [video.truth], 0)
    learner = SiameseLightningModule(model).to(device)
    optimiser, rng = learner.configure_optimizers(), np.random.default_rng(0)
    shots = np.arange(len(video.scenes))
    sampler = PairSampler(video.scenes, shots * 0, shots, None)
    words, position = model.other_inputs(video.features)

    def plain(rng: np.random.Generator) -> PairBatch:
        drawn, pairs = sampler.draw(rng, _PAIRS).ravel(), torch.arange(_PAIRS)
        inputs = model.visual_input(video.features, drawn), words[drawn], position[drawn]
        return PairBatch(*inputs, pairs, pairs + _PAIRS, pairs < _PAIRS // 2)

    def pairs_per_second(draw: Callable[[np.random.Generator], PairBatch]) -> float:
        for step in range(steps + 1):
            if step == 1:  # The first one warms up.
                start = time.perf_counter()
            optimiser.zero_grad()
            loss = learner.loss(PairBatch(*(part.to(device) for part in draw(rng))))
            loss.backward()
            optimiser.step()
            loss.item()
        return steps * _PAIRS / (time.perf_counter() - start)

    ours = pairs_per_second(SiameseDataModule(model, [video], [], seed=0, batches_per_epoch=1).draw)
    usual = pairs_per_second(plain)
    return [backbone, device, f"{usual:.0f}", f"{ours:.0f}", f"{ours / usual:.1f}"]


def main(backbone: list[str], device: str, steps: int) -> None:
    rows = [compared(each, device, steps) for each in backbone]
    print(markdown(["backbone", "device", "plain pairs/s", "our pairs/s", "ratio"], rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--backbone", choices=BACKBONES, nargs="+", default=["dinov2_small", "alexnet"]
    )
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--steps", type=int, default=4)
    main(**vars(parser.parse_args()))
