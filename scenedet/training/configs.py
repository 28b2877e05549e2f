"""From Hydra configs to objects, for both scripts."""

from dataclasses import fields
from inspect import signature
from typing import Any

from hydra.errors import InstantiationException
from hydra.utils import instantiate
from omegaconf import DictConfig, OmegaConf

from scenedet.data.either import DataSet
from scenedet.data.news_corpus import NewsCorpus
from scenedet.errors import ScenedetError
from scenedet.models.base import Model


def build(config: DictConfig, *arguments: Any, **keywords: Any) -> Any:
    """Hydra's `instantiate`, but arguments pass untouched and errors stay our own."""
    try:
        target = instantiate(config, _convert_="all", _partial_=True)
        signature(target.func).bind(*arguments, **target.keywords | keywords)
    except InstantiationException as error:
        raise ScenedetError(str(error.__cause__ or error).splitlines()[0]) from error
    except TypeError as error:
        raise ScenedetError(f"{config._target_}: {error}") from error
    return target(*arguments, **keywords)


def new_corpus(data: DictConfig, task: str | None) -> DataSet:
    """The data set. One that serves either task has the setting `task`, and is told which."""
    corpus = build(data, **({"task": task} if "task" in data and task else {}))
    labelled = "stories" if isinstance(corpus, NewsCorpus) else "scenes"
    if task not in (None, labelled):
        raise ScenedetError(f"the model finds {task}, and data={corpus.name} has {labelled}")
    return corpus


def new_segmenter(model: DictConfig) -> tuple[Model, dict[str, list[Any]]]:
    """The model, and the choices to tune among. A single value under `tuned` is simply set."""
    tuned: Any = OmegaConf.to_container(model.get("tuned") or OmegaConf.create(), resolve=True)
    fixed = {name: value for name, value in tuned.items() if not isinstance(value, list)}
    segmenter = build(model.segmenter, **fixed)
    if unknown := tuned.keys() - {field.name for field in fields(segmenter)}:
        raise ScenedetError(f"{type(segmenter).__name__} has no setting {min(unknown)} to tune")
    return segmenter, {name: values for name, values in tuned.items() if name not in fixed}
