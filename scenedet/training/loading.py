"""Load each video once a job, or once for all the jobs of a sweep that run in one process."""

from collections.abc import Callable
from copy import copy
from functools import cache, lru_cache

from omegaconf import DictConfig, OmegaConf

from scenedet.data.corpus import Corpus
from scenedet.data.labelled import Labelled
from scenedet.features.video import Needs


def loader(
    corpus: Corpus, data: DictConfig, needs: Needs, sweep: str | None
) -> Callable[[str], Labelled]:
    """`sweep` is a name that no other sweep has, so a later command reads the files again."""
    key = sweep, corpus.task, OmegaConf.to_yaml(data, resolve=True), needs
    loaded = _shelf(*key) if sweep else {}

    @cache
    def load(name: str) -> Labelled:
        if name not in loaded:
            loaded[name] = corpus.load(name, needs)
        video = copy(loaded[name])
        video.examples = {}  # Those depend on the job's settings.
        return video

    return load


@lru_cache(1)
def _shelf(*key: object) -> dict[str, Labelled]:
    return {}
