"""The body of `evaluate.py`."""

import logging
from pathlib import Path
from typing import Any

from omegaconf import DictConfig

from scenedet.errors import ScenedetError
from scenedet.features.video import Needs
from scenedet.models.kinds import kind_of
from scenedet.models.store import SavedModel, load_model
from scenedet.training.configs import corpus_for, new_corpus, new_segmenter
from scenedet.training.predictions import read_prediction, task_in
from scenedet.training.reporting.dashboards import dashboard_for
from scenedet.training.results import Results

log = logging.getLogger(__name__)


def evaluate(config: DictConfig) -> dict[str, Any]:
    """Score a saved model, a baseline or outside predictions. Returns `metrics.json`'s content."""
    if bool(config.predictions) == bool(config.checkpoint or config.get("model")):
        raise ScenedetError("give exactly one of checkpoint=, model= and predictions=")
    notes: dict[str, Any]
    if config.predictions:
        folder = Path(str(config.predictions)).expanduser()
        corpus = new_corpus(config.data, task_in(folder) if "task" in config.data else None)
        left_out, needs, model = _unpredicted(corpus.test_names, folder), Needs(), None
        title, notes = folder.name, {"model": "predictions"}
    else:
        saved = _model(config)
        model, title = saved.segmenter, kind_of(saved.segmenter)
        corpus = corpus_for(config.data, model)
        left_out, needs = saved.seen & {*corpus.test_names}, model.needs
        notes = {"model": title, "trained_on": saved.data or None}
    if not (names := [name for name in corpus.test_names if name not in left_out]):
        raise ScenedetError(f"the model was trained or validated on all of {corpus.name}")
    dashboard = dashboard_for(config, f"{title} on {corpus.name}")
    with Results(config, corpus, dashboard, needs, **notes, left_out=sorted(left_out)) as results:
        for video in (corpus.load(name, needs) for name in names):
            if model:
                results.predict(model, video)
            else:
                results.add(video, read_prediction(folder / f"{video.name}.json", video.truth))
        return results.finish()


def _model(config: DictConfig) -> SavedModel:
    """Beside a checkpoint, `model=` only supplies the class of a model from outside the package."""
    named = new_segmenter(config.model)[0] if config.get("model") else None
    if config.checkpoint:
        model = load_model(str(config.checkpoint), type(named) if named else None)
        if named and type(named) is not type(model.segmenter):
            raise ScenedetError(
                f"the checkpoint is a {kind_of(model.segmenter)} model, not {kind_of(named)}: "
                "give exactly one of checkpoint= and model="
            )
        return model
    if named is None or "learner" in config.model:
        raise ScenedetError("this model has to be trained: run train.py, then give checkpoint=")
    return SavedModel(named)


def _unpredicted(names: list[str], folder: Path) -> set[str]:
    missing = {name for name in names if not (folder / f"{name}.json").exists()}
    if len(missing) == len(names):
        raise ScenedetError(f"{folder} has no predictions, such as {names[0]}.json")
    if missing:
        log.warning("%d of %d videos have no prediction: not scored", len(missing), len(names))
    return missing
