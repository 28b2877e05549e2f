"""What one argument on the command line implies for others. Hydra's configs cannot say it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from omegaconf import DictConfig

from scenedet.errors import ScenedetError, needing_packages

_CHOOSE_THE_MODEL = {"model", "experiment", "search"}
_EXTRAS = {"search": "optuna", "hydra/launcher=ray": "ray"}
_SETTING = re.compile(r"[+~]*(?:model\.(?:segmenter|tuned)\.(\w+)|backbone|model\.frames_per_shot)")


def completed(arguments: list[str]) -> list[str]:
    """`init=` implies its model, and a plain `output_dir=` is Hydra's folder too.

    >>> completed(["init=scenes", "-m"])
    ['model=boundary', 'init=scenes', '-m']
    """
    given = {argument.lstrip("+").partition("=")[0] for argument in arguments}
    whole: list[str] = []
    for argument in arguments:
        key, _, value = argument.partition("=")
        if key == "init" and not given & _CHOOSE_THE_MODEL:
            whole += _model_of(value.strip("'\""))
        if package := _EXTRAS.get(argument) or _EXTRAS.get(key):
            with needing_packages(argument):  # Hydra would only miss a config.
                import_module(package)
        if key == "output_dir" and "$" not in value:
            folders = [name for name in ("hydra.run.dir", "hydra.sweep.dir") if name not in given]
            whole += [f"{name}=${{output_dir}}" for name in folders if "," not in value]
        whole.append(argument)
    return whole


def note_overrides(config: DictConfig, arguments: Iterable[str]) -> None:
    """The config alone cannot show that a setting was given, if it has its default value."""
    if config.get("init") is not None:
        given = (found[1] or "backbone" for found in filter(None, map(_SETTING.match, arguments)))
        config.init_overrides = sorted({*config.init_overrides, *given})


def _model_of(init: str) -> list[str]:
    from scenedet.models.kinds import KINDS
    from scenedet.models.store import describe

    with suppress(ScenedetError):  # Training will say what is wrong.
        if (kind := describe(init).kind) in KINDS:
            return [f"model={kind}"]
    return []
