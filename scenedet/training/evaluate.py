"""The body of `evaluate.py`."""

from pathlib import Path
from typing import Any

from omegaconf import DictConfig

from scenedet.data.either import DataSet
from scenedet.errors import ScenedetError
from scenedet.features.video import Needs
from scenedet.formats import json_file
from scenedet.models.store import SavedModel, kind_of, load_model
from scenedet.training.configs import new_corpus, new_segmenter
from scenedet.training.results import Results


def evaluate(config: DictConfig) -> dict[str, Any]:
    """Score a saved model, a baseline or outside predictions. Returns `metrics.json`'s content."""
    if sum(bool(config.get(source)) for source in ("checkpoint", "model", "predictions")) != 1:
        raise ScenedetError("give exactly one of checkpoint=, model= and predictions=")
    out = Path(config.output_dir)
    if config.predictions:
        return _score_files(Path(config.predictions), new_corpus(config.data, None), out)
    if config.checkpoint:
        model = load_model(str(config.checkpoint))
    elif "learner" in config.model:
        raise ScenedetError("this model has to be trained: run train.py, then give checkpoint=")
    else:
        model = SavedModel(new_segmenter(config.model)[0])

    corpus = new_corpus(config.data, model.segmenter.task)
    seen = {*model.training_videos, *model.validation_videos}
    names = [name for name in corpus.test_names if name not in seen]
    if not names:
        raise ScenedetError(f"the model was trained or validated on all of {corpus.name}")
    results = Results(
        out,
        corpus,
        model=kind_of(model.segmenter),
        trained_on=model.data or None,
        left_out=sorted(seen & {*corpus.test_names}),
    )
    for name in names:
        results.predict(model.segmenter, corpus.load(name, model.segmenter.needs))
    return results.finish()


def _score_files(folder: Path, corpus: DataSet, out: Path) -> dict[str, Any]:
    paths = {name: folder / f"{name}.json" for name in corpus.test_names}
    missing = [name for name, path in paths.items() if not path.exists()]
    if len(missing) == len(paths):
        raise ScenedetError(f"{folder} has no predictions, such as {missing[0]}.json")
    results = Results(out, corpus, model="predictions", left_out=missing)
    for name, path in paths.items():
        if name not in missing:
            results.add(corpus.load(name, Needs()), json_file.read(path))
    return results.finish()
