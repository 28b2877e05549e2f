"""The body of `train.py`."""

import logging
import sys
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Any

from omegaconf import DictConfig
from threadpoolctl import threadpool_limits

from scenedet.data.folds import Split, chosen_folds
from scenedet.data.labelled import Labelled
from scenedet.errors import ScenedetError
from scenedet.features.cache import digest
from scenedet.features.video import Needs
from scenedet.models.base import Model
from scenedet.models.kinds import kind_of
from scenedet.models.settings import settings_of
from scenedet.models.store import save_model
from scenedet.training.configs import build, corpus_for, deferred, resolved
from scenedet.training.loop.ranks import is_follower
from scenedet.training.reporting.dashboards import dashboard_for
from scenedet.training.results import Results
from scenedet.training.starting import Start
from scenedet.training.tuning import can_retune, tune

log = logging.getLogger(__name__)


def train(config: DictConfig, sweep: str | None = None) -> dict[str, Any]:
    """Train and test the chosen folds, and return the content of `metrics.json`.

    Calls that give the same name for their `sweep` share the videos that they have loaded.
    """
    job = Job(config, sweep)
    splits = {fold: job.corpus.split(fold, config.seed) for fold in job.folds}
    stages = {fold: f"fold_{fold}" if len(splits) > 1 else "" for fold in splits}
    if not config.test and len(splits) > 1:
        raise ScenedetError(
            "a search takes one fold: over all folds, each test video would also validate"
        )
    if not config.test and not splits[job.folds[0]].validation:
        raise ScenedetError("a search needs validation videos, and this split has none")
    if is_follower(config):
        for fold, split in splits.items():
            job.trained(split, config.seed, stages[fold])
        return {}
    protocol = {"model": job.kind, "fold": config.fold, "seed": config.seed}
    seen = job.start.saved.seen if job.start.saved else set()
    if job.start.saved:
        known = [name for split in splits.values() for name in split.test if name in seen]
        protocol |= {"init": str(config.init), "left_out": known}
        if known:
            log.warning("init=%s has seen %s: not tested", config.init, _listed(known))
    with Results(config, job.corpus, job.dashboard, job.needs, **protocol) as results:
        for fold, split in splits.items():
            tested = [name for name in split.test if config.test and name not in seen]
            parts = map(_listed, (split.training, split.validation, tested))
            log.info("fold %s trains on %s, validates on %s and tests on %s", fold, *parts)
            results.note_data([*map(job.load, split.training + split.validation)])
            model, validation = job.trained(split, config.seed, stages[fold])
            results.validation += validation
            saved = job.start.record(model, job.corpus.name, split)
            save_model(saved, Path(config.output_dir, stages[fold], "model"))
            for name in tested:
                results.predict(model, job.load(name))
        return results.finish()


class Job:
    """A config's data set and model, ready to train on any split. `needs` may ask for more."""

    def __init__(
        self, config: DictConfig, sweep: str | None = None, needs: Needs | None = None
    ) -> None:
        if type(config.seed) is not int or not 0 <= config.seed < 2**32:
            raise ScenedetError(f"seed must be a whole number from 0, not {config.seed}")
        self._config, self.start = config, Start(config)
        untrained = self.start.model()
        self.corpus = corpus_for(config.data, untrained)
        self.kind, self.needs = kind_of(untrained), needs or untrained.needs
        key = sweep, repr(resolved(config.data)), self.corpus.task, self.needs
        self._shared = _loaded_in_sweep(*key) if sweep else {}
        self._own: dict[str, Labelled] = {}
        self.folds = chosen_folds(config.fold, self.corpus.folds)
        self.dashboard = dashboard_for(config, f"{self.kind} fold {config.fold} seed {config.seed}")

    def load(self, name: str) -> Labelled:
        if name not in self._own:
            if name not in self._shared:
                self._shared[name] = self.corpus.load(name, self.needs)
            self._own[name] = copy(self._shared[name])
            self._own[name].examples = {}  # Those depend on the job's settings.
        return self._own[name]

    def trained(
        self, split: Split, seed: int, stage: str = "", **settings: Any
    ) -> tuple[Model, list[Any]]:
        """The model, and its comparison with each validation video before it learned from it.

        `stage` is its folder in the job's. `settings` replace those of the config.
        """
        refit, choices = self._config.model.get("refit"), self.start.choices
        # The split itself comes last, as its model is the one that a search keeps.
        others = self.corpus.rounds(split) if refit else []
        rounds = [*(each for each in others if each.validation != split.validation), split]
        held_out_by: dict[Labelled, Model] = {}
        # These matrices are small, and BLAS threads would only fight with torch's.
        with threadpool_limits(1, "blas"):
            for number, each in enumerate(rounds):
                if name := f"round_{number}" if len(rounds) > 1 else "":
                    log.info("round %d validates on %s", number, _listed(each.validation))
                model = self._fitted(settings, each, seed, stage, name)
                held_out_by |= dict.fromkeys(map(self.load, each.validation), model)
            training = [*map(self.load, split.training)]
            if self.start.saved and not can_retune(model, [*held_out_by]):
                choices = {}
            before = settings_of(model)
            comparisons = tune(model, choices, [*held_out_by], training, held_out_by)
            after = settings_of(model).items()
            tuned = {name: new for name, new in after if name in choices or new != before[name]}
            if tuned:
                log.info("tuned %s", ", ".join(f"{name}={value}" for name, value in tuned.items()))
            if refit and split.validation and self._config.test:
                log.info("training again, on the validation videos too")
                whole = Split(split.training + split.validation, [], [])
                model = self._fitted(settings | tuned, whole, seed, stage, "refit")
        return model, comparisons

    def _fitted(
        self, settings: dict[str, Any], split: Split, seed: int, stage: str, part: str
    ) -> Model:
        config, model = self._config, self.start.model(**settings)
        model.task, folder = self.corpus.task.name, Path(config.output_dir, stage)
        training, validation = ([*map(self.load, n)] for n in (split.training, split.validation))
        if "learner" in config.model or "torch" in sys.modules:  # Baselines are spared its import.
            import torch

            torch.manual_seed(seed)
        model.prepare([v.features for v in training], [v.truth for v in training], seed)
        if "learner" not in config.model:
            return model

        from scenedet.training.loop.fit import fit

        learner = build(config.model.learner, model)
        if not learner.may_keep_weights(validation):
            return learner.finished(training, validation)
        batches = build(config.model.batches, model, training, validation, seed=seed)
        callbacks = [
            build(callback)
            for callback in (config.get("callbacks") or {}).values()
            if callback and ("monitor" not in callback or (callback.monitor and validation))
        ]
        # A checkpoint of other settings or other data is never resumed: it lies in another folder.
        run = digest(
            [resolved(config.model), resolved(config.get("callbacks")), settings, model.task],
            [seed, config.trainer.get("precision"), self.start.fingerprint],
            [[video.fingerprint for video in videos] for videos in (training, validation)],
        )
        logger = self.dashboard.logger(folder, f"{stage}_{part}".strip("_"))
        trainer = deferred(config.trainer)
        trainer.keywords.update(logger=logger, default_root_dir=folder)
        monitor = config.model.get("monitor") if validation else None
        fit(learner, batches, trainer, callbacks, folder / "checkpoints" / run[:12], monitor)
        return learner.finished(training, validation)


@lru_cache(1)
def _loaded_in_sweep(*key: object) -> dict[str, Labelled]:
    return {}


def _listed(names: list[str]) -> str:
    return ", ".join(names) if 0 < len(names) < 4 else f"{len(names) or 'no'} videos"
