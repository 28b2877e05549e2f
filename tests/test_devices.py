import csv
import json
import pickle
from pathlib import Path
from typing import ClassVar

import numpy as np
import pytest
import torch
from pytorch_lightning import Callback
from torch.utils._pytree import tree_leaves

from scenedet.data.datamodules.siamese import SiameseDataModule
from scenedet.data.demo import Demo
from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.models.siamese.model import Siamese
from scenedet.training.callbacks import ValidationScores
from scenedet.training.modules.siamese import SiameseLightningModule
from scenedet.training.train import train
from tests import footage
from tests.runs import TINY, captions, files, metrics_of, on_files, train_py, weights  # noqa: F401

# ruff: noqa: F811


class Witness(Callback):
    """Writes down what its rank trained on and validated."""

    def __init__(self, folder):
        self.folder, self.seen = Path(folder), {"batches": [], "validated": []}

    def on_train_batch_start(self, trainer, module, batch, index):
        self.seen["batches"].append([batch.visual.sum().item(), batch.same_scene.tolist()])

    def on_validation_epoch_end(self, trainer, module):
        (scores,) = (each for each in trainer.callbacks if isinstance(each, ValidationScores))
        self.seen["validated"].append(int(scores.metrics["m_iou"].videos))

    def on_train_end(self, trainer, module):
        self.seen["weight"] = module.network["branch"].last.weight.tolist()
        (self.folder / f"rank_{trainer.global_rank}.json").write_text(json.dumps(self.seen))


def test_two_processes_train_as_one(tmp_path):
    root = footage.write_feature_set(tmp_path / "set", videos=6)
    for path in root.glob("features/made/*"):  # so that each video gets a score of its own
        rows = np.load(path)
        np.save(path, rows + np.random.default_rng(len(rows)).normal(0, 2, rows.shape).astype("f"))
    done = train_py(
        *("trainer=ddp", "trainer.accelerator=cpu", "trainer.devices=2", "trainer.max_epochs=2"),
        *("data=ovsd", f"data.root={root}", "data.validation_videos=3"),
        *("model.batches.batches_per_epoch=5", "model.monitor=null", "~model.tuned"),
        f"+trainer.callbacks=[{{_target_:tests.test_devices.Witness,folder:{tmp_path}}}]",
        cwd=tmp_path,
        GLOO_SOCKET_IFNAME="lo",
    )
    ranks = [json.loads((tmp_path / f"rank_{rank}.json").read_text()) for rank in (0, 1)]
    batches = [batch for rank in ranks for batch in rank["batches"]]
    assert len({pictures for pictures, _ in batches}) == len(batches) == 2 * 6
    assert {(sum(same_scene), len(same_scene)) for _, same_scene in batches} == {(64, 128)}
    assert [rank["validated"] for rank in ranks] == [[2, 2], [1, 1]]

    (out,) = tmp_path.glob("outputs/*/*")
    (log,) = out.glob("logs/*/metrics.csv")
    assert done.stdout.count("results are in") == 1 == done.stderr.count("epoch  1")
    assert ranks[0]["weight"] == ranks[1]["weight"] == weights(out)["branch.last.weight"]
    *_, together = (row for row in csv.DictReader(log.read_text().splitlines()) if row["val/ap"])
    alone = metrics_of(out)["validation"]  # by the first process, after training
    for score in ("m_iou", "f_co", "ap"):
        assert 0.99 > alone[score] == pytest.approx(float(together[f"val/{score}"]), abs=1e-6)


@pytest.mark.parametrize("model", ["siamese", "boundary"])
def test_mixed_precision_learns_what_full_precision_does(on_files, tmp_path, model):
    settings = (f"model={model}", "trainer.max_epochs=2", "model.batches.batches_per_epoch=8")
    mixed = train(on_files("train", *settings, "trainer=gpu", "trainer.accelerator=cpu", out="a"))
    full = train(on_files("train", *settings, out="b"))
    assert weights(tmp_path / "a") != weights(tmp_path / "b")
    assert 0.7 < mixed["mean"]["ap"] == pytest.approx(full["mean"]["ap"], abs=0.1)


def test_a_transformer_with_random_weights_is_fine_tuned_in_mixed_precision(demo_root):
    backbone = Backbone(weights="random", width=28, height=28, frames_per_shot=1)
    model = Siamese(backbone=backbone, fine_tune=True, word_clusters=0)
    video = Demo(demo_root, videos=4, scenes=5, frame_rate=10).load("demo_0", model.needs)
    model.prepare([video.features], [video.truth], 0)
    batches = SiameseDataModule(model, [video], [], seed=0, batches_per_epoch=3, pool_shots=6)
    optimiser = (learner := SiameseLightningModule(model)).configure_optimizers()
    for batch in batches.train_dataloader():
        optimiser.zero_grad()
        with torch.autocast("cpu", torch.bfloat16):
            loss = learner.loss(batch)
        assert loss < 1
        loss.backward()
        optimiser.step()


class Portable(Callback):
    """Apple's MPS has no float64, and Windows and macOS hand their workers pickles."""

    kinds: ClassVar = set()

    def setup(self, trainer, module, stage):
        sent = pickle.dumps((module.segmenter, trainer.datamodule.train_dataloader()))
        assert b"pytorch_lightning.trainer" not in sent

    def on_train_batch_start(self, trainer, module, batch, index):
        tensors = [*tree_leaves(batch), *module.parameters(), *module.buffers()]
        self.kinds.update(each.dtype for each in tensors if torch.is_tensor(each))


@pytest.mark.parametrize("model", ["siamese", "boundary", "news_net", "news_forest"])
def test_training_suits_apples_gpus_and_spawned_workers(configure, on_demo, captions, model):
    brief = "trainer.max_epochs=1", "+trainer.limit_train_batches=1", "~model.tuned"
    settings = f"model={model}", *brief, f"+callbacks.spy._target_={__name__}.Portable"
    Portable.kinds.clear()
    if model.startswith("news"):
        features = "model.segmenter.features=[logo,transition_words" + ",pauses" * ("net" in model)
        own = "~model.refit" if "net" in model else "model.segmenter.context=gaussian_7"
        train(configure("train", *settings, *captions, f"{features}]", own))
    else:
        train(on_demo("train", *settings, *TINY))
    assert torch.float32 in Portable.kinds and torch.float64 not in Portable.kinds


@pytest.mark.skipif(torch.accelerator.is_available(), reason="there is a GPU")
def test_asking_for_a_gpu_that_is_not_there_gets_one_line(on_files):
    with pytest.raises(ScenedetError, match="No supported gpu"):
        train(on_files("train", "trainer=gpu"))
