"""The one exception that users are meant to see, and how commands show it."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

# Any other package that the light install lacks comes with the full one.
_EXTRAS = {"espeakng_loader": "demo-news", "optuna": "search", "ray": "ray"}
_FROM_SOURCE = ("gensim", "opentimelineio")


class ScenedetError(Exception):
    """A problem that the user can fix. The message is one line and names the cause."""


def show(error: ScenedetError) -> None:
    if os.environ.get("SCENEDET_TRACEBACK"):
        traceback.print_exception(error)
    print(f"error: {error}", file=sys.stderr)


@contextmanager
def needing_packages(feature: str) -> Iterator[None]:
    """If the block imports a package that is not installed, say which install `feature` needs."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package in ("", "scenedet") or sys.modules.get(package):
            raise
        if package in _FROM_SOURCE:
            needed, command = package, f"python packaging/from_source.py {package}"
        elif extra := _EXTRAS.get(package):
            needed, command = f"the {extra} extra, for {package}", f'pip install ".[{extra}]"'
        else:
            needed, command = f"the full install, for {package}", "pip install ."
        raise ScenedetError(f"{feature} needs {needed}: run `{command}` in a clone") from error


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        with needing_packages("this"):
            yield
    except ScenedetError as error:
        show(error)
        raise SystemExit(1) from None
