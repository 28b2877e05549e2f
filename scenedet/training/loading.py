"""Load each video once a job, or once for all the jobs of a sweep that run in one process."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

from omegaconf import DictConfig, OmegaConf

from scenedet.data.either import DataSet, Labelled
from scenedet.features.video import Needs


def loader(
    corpus: DataSet, data: DictConfig, needs: Needs, sweep: str | None
) -> Callable[[str], Labelled]:
    """`sweep` is a name that no other sweep has, so a later command reads the files again."""
    key = sweep, type(corpus), OmegaConf.to_yaml(data, resolve=True), needs
    loaded = _shelf(*key) if sweep else {}

    @cache
    def load(name: str) -> Labelled:
        if name not in loaded:
            loaded[name] = corpus.load(name, needs)
        return replace(loaded[name], examples={})  # Those depend on the job's settings.

    return load


@lru_cache(1)
def _shelf(*key: object) -> dict[str, Labelled]:
    return {}
