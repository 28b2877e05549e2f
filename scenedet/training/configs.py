"""From Hydra configs to objects, for both scripts."""

from annotationlib import Format
from dataclasses import fields
from functools import partial
from inspect import isabstract, signature
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_dir
from hydra.errors import InstantiationException
from hydra.utils import instantiate
from omegaconf import DictConfig, OmegaConf

from scenedet.data.corpus import Corpus
from scenedet.errors import ScenedetError
from scenedet.models.base import Model
from scenedet.models.kinds import kind_of
from scenedet.models.settings import checked
from scenedet.tasks import task_named
from scenedet.training.hydra.arguments import completed, note_overrides


def composed(script: str, *overrides: str) -> DictConfig:
    """The config that `train` or `evaluate` gets from these arguments on the command line."""
    package = Path(__file__).resolve().parents[1]
    folder = package / "conf" if (package / "conf").is_dir() else package.parent / "conf"
    with initialize_config_dir(str(folder), version_base="1.3"):
        config = compose(script, completed(list(overrides)))
    note_overrides(config, overrides)
    return config


def resolved(config: DictConfig | None) -> Any:
    return OmegaConf.to_container(config, resolve=True) if config else {}


def build(config: DictConfig, /, *arguments: Any, **keywords: Any) -> Any:
    """Hydra's `instantiate`, but arguments pass untouched and errors stay our own."""
    target = deferred(config)
    try:
        signature(target.func, annotation_format=Format.STRING).bind(
            *arguments, **target.keywords | keywords
        )
    except TypeError as error:
        raise ScenedetError(f"{config._target_}: {error}") from error
    return target(*arguments, **keywords)


def deferred(config: DictConfig) -> partial:
    """The `_target_` with its arguments, not yet called."""
    try:
        return instantiate(config, _convert_="all", _partial_=True)
    except InstantiationException as error:
        raise ScenedetError(str(error.__cause__ or error).splitlines()[0]) from error


def new_corpus(data: DictConfig, task: str | None) -> Corpus:
    """The data set. One that serves any task has the setting `task`, and this is its default."""
    return build(data, **({"task": data.task or task} if "task" in data else {}))


def corpus_for(data: DictConfig, model: Model) -> Corpus:
    """The data set. A model of one spoken task serves any, and takes the data set's."""
    corpus, own = new_corpus(data, model.task), task_named(model.task)
    if corpus.task != own and not (corpus.task.is_spoken and own.is_spoken):
        raise ScenedetError(
            f"the model finds {own.name}, and data={corpus.name} has {corpus.task.name}"
        )
    model.task = corpus.task.name
    return corpus


def new_segmenter(model: DictConfig) -> tuple[Model, dict[str, list[Any]]]:
    """The model, and the choices to tune among. A single value under `tuned` is simply set."""
    tuned = resolved(model.get("tuned"))
    fixed = {name: value for name, value in tuned.items() if not isinstance(value, list)}
    target = deferred(model.segmenter)
    cls: Any = target.func
    if not (isinstance(cls, type) and issubclass(cls, Model)) or isabstract(cls):
        raise ScenedetError(
            f"{model.segmenter._target_} is no complete model: docs/own-model.md has the contract"
        )
    segmenter = with_settings(cls, target.keywords | fixed)
    if unknown := tuned.keys() - {field.name for field in fields(segmenter)}:
        raise ScenedetError(f"{type(segmenter).__name__} has no setting {min(unknown)} to tune")
    choices = {name: values for name, values in tuned.items() if name not in fixed}
    for name, values in choices.items():
        for value in values or [values]:
            with_settings(cls, target.keywords | fixed | {name: value})
    return segmenter, choices


def with_settings(cls: type[Model], settings: dict[str, Any]) -> Model:
    """Checked as a saved model's are, so that what trains will also load."""
    try:
        return checked(cls, settings)
    except ValueError as error:
        raise ScenedetError(f"model {kind_of(cls)}: {error}") from error
