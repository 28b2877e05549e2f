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
    if config.predictions:
        return _score_files(config, Path(str(config.predictions)).expanduser())
    model = _model(config)
    segmenter, kind, seen = model.segmenter, kind_of(model.segmenter), model.seen
    corpus = corpus_for(config.data, segmenter)
    names = [name for name in corpus.test_names if name not in seen]
    if not names:
        raise ScenedetError(f"the model was trained or validated on all of {corpus.name}")
    dashboard = dashboard_for(config, f"{kind} on {corpus.name}")
    notes = {"trained_on": model.data or None, "left_out": sorted(seen & {*corpus.test_names})}
    with Results(config, corpus, dashboard, segmenter.needs, model=kind, **notes) as results:
        for name in names:
            results.predict(segmenter, corpus.load(name, segmenter.needs))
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


def _score_files(config: DictConfig, folder: Path) -> dict[str, Any]:
    corpus = new_corpus(config.data, task_in(folder) if "task" in config.data else None)
    paths = {name: folder / f"{name}.json" for name in corpus.test_names}
    missing = [name for name, path in paths.items() if not path.exists()]
    if len(missing) == len(paths):
        raise ScenedetError(f"{folder} has no predictions, such as {missing[0]}.json")
    if missing:
        log.warning("%d of %d videos have no prediction: not scored", len(missing), len(paths))
    dashboard = dashboard_for(config, f"{folder.name} on {corpus.name}")
    notes = {"model": "predictions", "left_out": missing}
    with Results(config, corpus, dashboard, Needs(), **notes) as results:
        for name in sorted(paths.keys() - {*missing}):
            video = corpus.load(name, Needs())
            results.add(video, read_prediction(paths[name], video.truth))
        return results.finish()
