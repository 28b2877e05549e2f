"""Where training starts: from nothing, or with `init=` from a saved model."""

import logging
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any

from omegaconf import DictConfig

from scenedet.data.folds import Split
from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.features.cache import digest
from scenedet.models.base import Model
from scenedet.models.kinds import kind_of
from scenedet.models.settings import as_json, settings_of
from scenedet.models.store import SavedModel, describe, load_model, model_folder
from scenedet.training.configs import new_segmenter, with_settings

log = logging.getLogger(__name__)
_DEFAULT_BACKBONES = Backbone(), Backbone(frames_per_shot=1)


class Start:
    """Makes the model afresh for each fold. `choices` are the settings to tune among."""

    def __init__(self, config: DictConfig) -> None:
        asked, self.choices = new_segmenter(config.model)
        self._class, self._settings = type(asked), settings_of(asked)
        self._init = None if config.get("init") is None else str(config.init)
        self.saved: SavedModel | None = None
        self.fingerprint = ""
        if self._init is None:
            return
        self.saved = load_model(self._init, self._class)
        if type(self.saved.segmenter) is not self._class:
            kind = kind_of(self.saved.segmenter)
            raise ScenedetError(f"init={self._init} needs model={kind}, not {kind_of(asked)}")
        out = Path(config.output_dir).resolve()
        if model_folder(self._init).resolve() in (out / "model", *out.glob("fold_*/model")):
            raise ScenedetError(f"the run would replace init={self._init}: give another output_dir")
        saved = settings_of(self.saved.segmenter)
        self._changes = {
            name: value
            for name, value in self._settings.items()
            if as_json(value) != as_json(saved[name])
            and (name in config.init_overrides or not _is_default(asked, name))
        }
        self._settings = saved | self._changes
        self.fingerprint = digest(describe(self._init), self._changes)
        log.info("starting from %s, with its settings%s", self._init, self._but())

    def model(self, **tuned: Any) -> Model:
        model = with_settings(self._class, self._settings | tuned)
        if self.saved:
            try:
                model.restore({n: t.copy() for n, t in self.saved.segmenter.tensors().items()})
            except (ValueError, KeyError, RuntimeError) as error:
                raise ScenedetError(
                    f"the weights of init={self._init} do not fit its settings{self._but()}"
                ) from error
        return model

    def record(self, model: Model, data: str, split: Split) -> SavedModel:
        """A model has also seen whatever the one that it started from saw."""
        before = self.saved or SavedModel(model)
        training = list(dict.fromkeys([*before.training_videos, *split.training]))
        validation = sorted({*before.validation_videos, *split.validation} - {*training})
        sets = dict.fromkeys(filter(None, [*before.data.split(" + "), data]))
        return SavedModel(model, " + ".join(sets), training, validation)

    def _but(self) -> str:
        changes = ", ".join(f"{name}={as_json(value)}" for name, value in self._changes.items())
        return changes and f" changed to {changes}"


def _is_default(model: Model, name: str) -> bool:
    (spec,), value = (spec for spec in fields(model) if spec.name == name), getattr(model, name)
    default = spec.default if spec.default_factory is MISSING else spec.default_factory()
    if value in _DEFAULT_BACKBONES:
        return True
    return default is not MISSING and as_json(value) == as_json(default)
