"""Saved models: a versioned `model.json` beside `weights.safetensors`. Both are data alone."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from scenedet import __version__, weights
from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.files import PathLike, read_bytes, replacing, write_text
from scenedet.models.base import Model

_M = TypeVar("_M", bound=Model)
FORMAT = 1
SHIPPED = {"scenes": weights.SCENES, "stories": weights.STORIES}
# A file names one of these kinds, and never a class.
_KINDS = {
    "boundary": ("boundary", "Boundary"),
    "siamese": ("siamese", "Siamese"),
    "colour_spectral": ("spectral", "ColourSpectral"),
    "colour_alignment": ("alignment", "ColourAlignment"),
    "transition_graph": ("transition_graph", "TransitionGraph"),
    "sequential": ("sequential", "SequentialGrouping"),
    "periodic": ("blind", "Periodic"),
    "longest_shots": ("blind", "LongestShots"),
    "news_forest": ("news_forest", "NewsForest"),
    "news_net": ("news_net", "NewsNet"),
    "news_text_tiling": ("news_text_tiling", "TextTiling"),
    "news_anchor": ("news_baselines", "AnchorShots"),
    "news_periodic": ("news_baselines", "EvenStories"),
}


@dataclass(frozen=True)
class SavedModel:
    """A model and the videos that it has seen, on which it must not be scored."""

    segmenter: Model
    data: str = ""
    training_videos: list[str] = field(default_factory=list)
    validation_videos: list[str] = field(default_factory=list)


def kind_of(segmenter: Model) -> str:
    name = type(segmenter).__name__
    return next((kind for kind, (_, known) in _KINDS.items() if known == name), name)


def save_model(model: SavedModel, folder: Path) -> None:
    segmenter = model.segmenter
    content = save({name: np.array(t, order="C") for name, t in segmenter.tensors().items()})
    needs = asdict(segmenter.needs)
    description = {
        "format": FORMAT,
        "made_by": f"scenedet {__version__}",
        "task": segmenter.task,
        "kind": kind_of(segmenter),
        "features": {name: need for name, need in needs.items() if need and name != "backbone"},
        "settings": asdict(segmenter),
        "data": model.data,
        "training_videos": model.training_videos,
        "validation_videos": model.validation_videos,
        "weights_sha256": hashlib.sha256(content).hexdigest(),
    }
    with replacing(folder / "weights.safetensors") as scratch:
        scratch.write_bytes(content)
    write_text(folder / "model.json", json.dumps(description, indent=2) + "\n")


def load_model(name_or_path: PathLike) -> SavedModel:
    """Load a shipped model by name, or a model folder, or the run that holds one."""
    folder = _folder(name_or_path)
    content = read_bytes(folder / "weights.safetensors")
    try:
        description = json.loads(read_bytes(folder / "model.json"))
        if description["format"] != FORMAT:
            raise ValueError(f"it has format {description['format']}, and {FORMAT} is readable")
        if description["weights_sha256"] != hashlib.sha256(content).hexdigest():
            raise ValueError("its weights are damaged, or belong to another model")
        segmenter = _built(description["kind"], description["settings"])
        segmenter.restore(load(content))
        seen = (list(description[part]) for part in ("training_videos", "validation_videos"))
        return SavedModel(segmenter, description["data"], *seen)
    except (ValueError, TypeError, KeyError, RuntimeError, SafetensorError) as error:
        reason = f"it has no {error}" if isinstance(error, KeyError) else str(error).split("\n")[0]
        raise ScenedetError(f"cannot load the model in {folder}: {reason}") from error


def load_segmenter(name_or_path: PathLike, base: type[_M]) -> _M:
    """Load a model for the task that `base` serves."""
    segmenter = load_model(name_or_path).segmenter
    if not isinstance(segmenter, base):
        raise ScenedetError(f"the model {name_or_path} finds {segmenter.task}, not {base.task}")
    return segmenter


def _folder(name_or_path: PathLike) -> Path:
    path = SHIPPED.get(name_or_path) if isinstance(name_or_path, str) else None
    path = path or Path(name_or_path)
    for folder in (path.parent,) if path.name == "model.json" else (path, path / "model"):
        if (folder / "model.json").is_file():
            return folder
    hint = "; a .ckpt is only for resuming training" if path.suffix == ".ckpt" else ""
    raise ScenedetError(f"no model at {path}: give the model folder that training wrote{hint}")


def _built(kind: str, settings: dict[str, Any]) -> Model:
    if kind not in _KINDS:
        raise ValueError(f"its kind is {kind!r}, which is none of {', '.join(_KINDS)}")
    module, name = _KINDS[kind]
    settings = dict(settings)
    if settings.get("backbone"):
        settings["backbone"] = Backbone(**settings["backbone"])
    return getattr(import_module(f"scenedet.models.{module}"), name)(**settings)
