"""The body of `train.py`."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch
from omegaconf import DictConfig, OmegaConf
from threadpoolctl import threadpool_limits

from scenedet.data.either import Labelled
from scenedet.data.folds import Split, chosen_folds
from scenedet.features.cache import digest
from scenedet.files import write_text
from scenedet.models.base import Model
from scenedet.models.store import SavedModel, kind_of, save_model
from scenedet.training.configs import build, new_corpus, new_segmenter
from scenedet.training.results import Results
from scenedet.training.tuning import tune

log = logging.getLogger(__name__)


def train(config: DictConfig) -> dict[str, Any]:
    """Train and test the chosen folds, and return the content of `metrics.json`."""
    out = Path(config.output_dir)
    untrained, _ = new_segmenter(config.model)
    corpus = new_corpus(config.data, untrained.task)
    folds = chosen_folds(config.fold, corpus.folds)
    load: Any = cache(partial(corpus.load, needs=untrained.needs))
    results = Results(out, corpus, model=kind_of(untrained), fold=config.fold, seed=config.seed)
    write_text(out / "config.yaml", OmegaConf.to_yaml(config, resolve=True))
    for fold in folds:
        split = corpus.split(fold, config.seed)
        folder = out / f"fold_{fold}" if len(folds) > 1 else out
        log.info("fold %s tests on %s", fold, _listed(split.test))
        # These matrices are small, and BLAS threads would only fight with torch's.
        with threadpool_limits(1, "blas"):
            segmenter = _trained(config, split, load, folder)
        save_model(
            SavedModel(segmenter, corpus.name, split.training, split.validation), folder / "model"
        )
        for name in split.test:
            results.predict(segmenter, load(name))
    return results.finish()


def _trained(
    config: DictConfig, split: Split, load: Callable[[str], Labelled], folder: Path
) -> Model:
    training, validation = [*map(load, split.training)], [*map(load, split.validation)]
    segmenter, choices = new_segmenter(config.model)
    segmenter = _fitted(config, segmenter, training, validation, folder)
    tune(segmenter, choices, validation, training)
    tuned = {name: getattr(segmenter, name) for name in choices}
    if tuned:
        log.info("tuned %s", ", ".join(f"{name}={value}" for name, value in tuned.items()))
    if config.model.get("refit") and validation:
        log.info("training again, on the validation videos too")
        segmenter = replace(new_segmenter(config.model)[0], **tuned)
        segmenter = _fitted(config, segmenter, training + validation, [], folder)
    return segmenter


def _fitted(
    config: DictConfig,
    segmenter: Model,
    training: list[Labelled],
    validation: list[Labelled],
    folder: Path,
) -> Model:
    model = config.model
    torch.manual_seed(config.seed)
    segmenter.prepare([v.features for v in training], [v.truth for v in training], config.seed)
    if "learner" not in model:
        return segmenter

    from scenedet.training.fitting import fit

    learner = build(model.learner, segmenter)
    batches = build(model.batches, segmenter, training, validation, seed=config.seed)
    logger = build(config.logger, save_dir=str(folder))
    # A checkpoint of other settings or other data is never resumed, as it lies in another folder.
    settings = OmegaConf.to_container(model, resolve=True), config.seed
    run = digest(settings, [v.fingerprint() for v in training], [v.name for v in validation])
    new_trainer = partial(build, config.trainer, logger=logger, default_root_dir=folder)
    checkpoints = folder / "checkpoints" / run[:12]
    fit(learner, batches, new_trainer, checkpoints, monitor=model.monitor, patience=model.patience)
    return learner.current()


def _listed(names: list[str]) -> str:
    return ", ".join(names) if 0 < len(names) < 4 else f"{len(names)} videos"
