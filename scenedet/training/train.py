"""The body of `train.py`."""

import logging
import sys
from functools import partial
from pathlib import Path
from typing import Any

from omegaconf import DictConfig, OmegaConf
from threadpoolctl import threadpool_limits

from scenedet.data.either import Labelled
from scenedet.data.folds import Split, chosen_folds
from scenedet.data.news_corpus import NewsCorpus
from scenedet.errors import ScenedetError
from scenedet.features.cache import digest
from scenedet.models.base import Model
from scenedet.models.kinds import kind_of
from scenedet.models.store import save_model
from scenedet.training.configs import build, deferred, new_corpus
from scenedet.training.loading import loader
from scenedet.training.loop.ranks import is_follower
from scenedet.training.reporting.dashboards import dashboard_for
from scenedet.training.results import Results
from scenedet.training.starting import Start
from scenedet.training.tuning import tune

log = logging.getLogger(__name__)


def train(config: DictConfig, sweep: str | None = None) -> dict[str, Any]:
    """Train and test the chosen folds, and return the content of `metrics.json`.

    Calls that give the same name for their `sweep` share the videos that they have loaded.
    """
    job = _Job(config, sweep)
    if is_follower(config):
        for fold in job.folds:
            job.trained(fold)
        return {}
    protocol = {"fold": config.fold, "seed": config.seed}
    if job.start.saved:
        protocol |= {"init": str(config.init), "left_out": job.left_out}
    with Results(config, job.corpus, job.dashboard, model=job.kind, **protocol) as results:
        for fold in job.folds:
            split = job.splits[fold]
            tested = split.test if config.test else []
            log.info("fold %s tests on %s", fold, _listed(tested))
            results.note_data([*map(job.load, split.training + split.validation)])
            model, validation = job.trained(fold)
            results.add_validation(validation)
            save_model(job.start.record(model, job.corpus.name, split), job.folder(fold) / "model")
            for name in tested:
                results.predict(model, job.load(name))
        return results.finish()


class _Job:
    """What the folds of one run share."""

    def __init__(self, config: DictConfig, sweep: str | None) -> None:
        if type(config.seed) is not int or not 0 <= config.seed < 2**32:
            raise ScenedetError(f"seed must be a whole number from 0, not {config.seed}")
        self._config, self.start = config, Start(config)
        untrained = self.start.model()
        self.kind, self.corpus = kind_of(untrained), new_corpus(config.data, untrained.task)
        self.load = loader(self.corpus, config.data, untrained.needs, sweep)
        self.folds = chosen_folds(config.fold, self.corpus.folds)
        self.left_out: list[str] = []
        self.splits = {fold: self._split(fold) for fold in self.folds}
        if not config.test and len(self.folds) > 1:
            raise ScenedetError(
                "a search takes one fold: over all folds, each test video would also validate"
            )
        if not config.test and not self.splits[self.folds[0]].validation:
            raise ScenedetError("a search needs validation videos, and this split has none")
        self.dashboard = dashboard_for(config, f"{self.kind} fold {config.fold} seed {config.seed}")

    def folder(self, fold: int | None) -> Path:
        return Path(self._config.output_dir) / self._stage(fold)

    def trained(self, fold: int | None) -> tuple[Model, list[Any]]:
        """The model, and its comparison with each validation video before it learned from it."""
        split, rounds = self.splits[fold], self._rounds(self.splits[fold])
        held_out_by: dict[Labelled, Model] = {}
        # These matrices are small, and BLAS threads would only fight with torch's.
        with threadpool_limits(1, "blas"):
            for number, each in enumerate(rounds):
                stage = f"round_{number}" if len(rounds) > 1 else ""
                if stage:
                    log.info("round %d validates on %s", number, _listed(each.validation))
                model = self._fitted(self.start.model(), each, fold, stage)
                held_out_by |= dict.fromkeys(map(self.load, each.validation), model)
            training = [*map(self.load, split.training)]
            comparisons = tune(model, self.start.choices, [*held_out_by], training, held_out_by)
            tuned = {name: getattr(model, name) for name in self.start.choices}
            if tuned:
                log.info("tuned %s", ", ".join(f"{name}={value}" for name, value in tuned.items()))
            if self._config.model.get("refit") and split.validation and self._config.test:
                log.info("training again, on the validation videos too")
                whole = Split(split.training + split.validation, [], [])
                model = self._fitted(self.start.model(**tuned), whole, fold, "refit")
        return model, comparisons

    def _rounds(self, split: Split) -> list[Split]:
        """The split itself comes last, as its model is the one that a search keeps."""
        if not (self._config.model.get("refit") and isinstance(self.corpus, NewsCorpus)):
            return [split]
        return [*(r for r in self.corpus.rounds(split) if r.validation != split.validation), split]

    def _stage(self, fold: int | None) -> str:
        return f"fold_{fold}" if len(self.folds) > 1 else ""

    def _split(self, fold: int | None) -> Split:
        split = self.corpus.split(fold, self._config.seed)
        seen = self.start.saved.seen if self.start.saved else set()
        if known := [name for name in split.test if name in seen]:
            log.warning("init=%s has seen %s: not tested", self._config.init, _listed(known))
            self.left_out += known
        return Split(split.training, split.validation, [n for n in split.test if n not in seen])

    def _fitted(self, model: Model, split: Split, fold: int | None, stage: str) -> Model:
        config, folder = self._config, self.folder(fold)
        training = [*map(self.load, split.training)]
        validation = [*map(self.load, split.validation)]
        stage = f"{self._stage(fold)}_{stage}".strip("_")
        if "learner" in config.model or "torch" in sys.modules:  # Baselines are spared its import.
            import torch

            torch.manual_seed(config.seed)
        model.prepare([v.features for v in training], [v.truth for v in training], config.seed)
        if "learner" not in config.model:
            return model

        from scenedet.training.loop.fit import fit

        learner = build(config.model.learner, model)
        batches = build(config.model.batches, model, training, validation, seed=config.seed)
        # A checkpoint of other settings or other data is never resumed: it lies in another folder.
        run = digest(
            OmegaConf.to_container(config.model, resolve=True),
            [config.seed, config.trainer.get("precision"), self.start.fingerprint],
            [[video.fingerprint() for video in videos] for videos in (training, validation)],
        )
        trainer, logger = deferred(config.trainer), self.dashboard.logger(folder, stage)
        fit(
            learner,
            batches,
            partial(trainer, **trainer.keywords | {"logger": logger, "default_root_dir": folder}),
            folder / "checkpoints" / run[:12],
            monitor=config.model.get("monitor"),
            patience=config.model.get("patience", 3),
        )
        return learner.current()


def _listed(names: list[str]) -> str:
    return ", ".join(names) if 0 < len(names) < 4 else f"{len(names)} videos"
