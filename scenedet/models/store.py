"""Saved models: a versioned `model.json` beside `weights.safetensors`. Both are data alone."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load, save

from scenedet import weights
from scenedet.errors import ScenedetError, needing_packages
from scenedet.features.backbone import RANDOM, Backbone
from scenedet.files import PathLike, replacing
from scenedet.models.base import Model
from scenedet.models.kinds import class_of
from scenedet.models.kinds import kind_of as kind_of
from scenedet.models.settings import as_json, checked, settings_of
from scenedet.tasks import TRAINABLE, Task
from scenedet.version import __version__

FORMAT = 1
SHIPPED = {name: weights.FOLDER / name for name in TRAINABLE}
_DESCRIPTION, _WEIGHTS, _BACKBONE = "model.json", "weights.safetensors", "backbone"
_MOST_MEGABYTES = {_DESCRIPTION: 32, _WEIGHTS: 8000}
# What a stored model was tuned with if it does not say, where that is not the default.
_UNSTATED: dict[str, dict[str, Any]] = {"boundary": {"firmness": 0.0}}


@dataclass(frozen=True)
class SavedModel:
    """A model and the videos that it has seen, on which it must not be scored."""

    segmenter: Model
    data: str = ""
    training_videos: list[str] = field(default_factory=list)
    validation_videos: list[str] = field(default_factory=list)

    @property
    def seen(self) -> set[str]:
        return {*self.training_videos, *self.validation_videos}


@dataclass(frozen=True)
class Description:
    """The content of `model.json`."""

    format: int
    made_by: str
    task: str
    kind: str
    features: dict[str, str | bool]
    settings: dict[str, Any]
    data: str
    training_videos: list[str]
    validation_videos: list[str]
    weights_sha256: str

    __pydantic_config__ = Model.__pydantic_config__


def save_model(model: SavedModel, folder: Path) -> None:
    segmenter = model.segmenter
    content = save({name: np.array(t, order="C") for name, t in segmenter.tensors().items()})
    settings = json.loads(as_json(settings_of(segmenter)))
    if file := _backbone_file(settings):
        is_used = bool(segmenter.needs.embedding) and file.is_file()
        settings["backbone"]["weights"] = file.name if is_used else None
        if is_used:
            with replacing(folder / _BACKBONE / file.name) as scratch:
                shutil.copyfile(file, scratch)
    needs = vars(segmenter.needs) | {"backbone": None}
    description = Description(
        FORMAT,
        f"scenedet {__version__}",
        segmenter.task,
        kind_of(segmenter),
        {name: need if name == "embedding" else True for name, need in needs.items() if need},
        settings,
        model.data,
        model.training_videos,
        model.validation_videos,
        hashlib.sha256(content).hexdigest(),
    )
    # Both are written before either is moved into place, so a full disk spares an older model.
    with replacing(folder / _DESCRIPTION) as text:
        text.write_text(as_json(description, indent=2) + "\n", encoding="utf-8")
        with replacing(folder / _WEIGHTS) as scratch:
            scratch.write_bytes(content)


def load_model(name_or_path: PathLike, own: type[Model] | None = None) -> SavedModel:
    """Load a shipped model by name, or a model folder, or the run that holds one.

    `own` is the class of a model from outside the package, unless an entry point offers it.
    """
    folder, saved = model_folder(name_or_path), describe(name_or_path)
    with _refusing(folder):
        cls, settings = class_of(saved.kind, own), _UNSTATED.get(saved.kind, {}) | saved.settings
        content = _read(folder / _WEIGHTS)
        if saved.weights_sha256 != hashlib.sha256(content).hexdigest():
            raise ValueError("its weights are damaged, or belong to another model")
        if file := _backbone_file(settings):
            held = saved.features.get("keyframes")  # A fine-tuned network is among the weights.
            settings["backbone"]["weights"] = None if held else _inside(folder, file)
        if folder not in SHIPPED.values():
            segmenter = checked(cls, settings)
        elif backbone := settings.get("backbone"):
            segmenter = cls(**settings | {"backbone": Backbone(**backbone)})
        else:
            segmenter = cls(**settings)
        segmenter.restore(load(content))
    return SavedModel(segmenter, saved.data, saved.training_videos, saved.validation_videos)


def load_segmenter(model: PathLike | Model, task: Task) -> Any:
    """Load a model for the task. One that is loaded already passes through."""
    segmenter = model if isinstance(model, Model) else load_model(model).segmenter
    if segmenter.task != task.name:
        name = kind_of(model) if isinstance(model, Model) else model
        raise ScenedetError(f"the model {name} finds {segmenter.task}, not {task.name}")
    return segmenter


def describe(name_or_path: PathLike) -> Description:
    folder = model_folder(name_or_path)
    with _refusing(folder):
        content = json.loads(_read(folder / _DESCRIPTION), object_hook=_without_target)
        if not isinstance(content, dict):
            raise ValueError(f"its {_DESCRIPTION} is not a JSON object")
        if content["format"] != FORMAT:
            raise ValueError(f"it has format {content['format']!r:.20}, and {FORMAT} is readable")
        # Checking costs an import, which detection with a shipped model is spared.
        is_shipped = folder in SHIPPED.values()
        return Description(**content) if is_shipped else checked(Description, content)


def model_folder(name_or_path: PathLike) -> Path:
    path = SHIPPED.get(name_or_path) if isinstance(name_or_path, str) else None
    path = path or Path(name_or_path)
    for folder in (path.parent,) if path.name == _DESCRIPTION else (path, path / "model"):
        if (folder / _DESCRIPTION).is_file():
            return folder
    hint = "; a .ckpt is only for resuming training" if path.suffix == ".ckpt" else ""
    raise ScenedetError(f"no model at {path}: give the model folder that training wrote{hint}")


@contextmanager
def _refusing(folder: Path) -> Iterator[None]:
    try:
        with needing_packages("it"):
            yield
    except Exception as error:  # A bad file can trip a model's own code in any way.
        reason = f"it has no {error}" if isinstance(error, KeyError) else str(error).split("\n")[0]
        raise ScenedetError(f"cannot load the model in {folder}: {reason[:300]}") from error


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise KeyError(path.name)
    if path.stat().st_size > (most := _MOST_MEGABYTES[path.name]) * 1e6:
        raise ValueError(f"its {path.name} is over the limit of {most} MB")
    return path.read_bytes()


def _without_target(content: dict[str, Any]) -> dict[str, Any]:
    if "_target_" in content:
        raise ValueError("it names a _target_, and a model may not choose code to run")
    return content


def _backbone_file(settings: dict[str, Any]) -> Path | None:
    """The file of the backbone's weights, unless they are published or random ones."""
    backbone = settings.get("backbone")
    name = backbone.get("weights") if isinstance(backbone, dict) else None
    if not isinstance(name, str) or name == RANDOM:
        return None
    is_torchvisions = settings["backbone"].get("name") == "alexnet" and name.isidentifier()
    return None if is_torchvisions else Path(name)


def _inside(folder: Path, file: Path) -> str:
    """Only the name of the file counts, so a model reads nothing outside its own folder."""
    own = folder / _BACKBONE / file.name
    if not own.is_file():
        raise ValueError(
            f"it names {str(file)!r:.100}, and may read only its own folder; "
            f"if you trust that file, copy it into {own.parent}"
        )
    return str(own.absolute())
