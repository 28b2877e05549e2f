"""The folder of a generated data set, which the jobs of a sweep may all ask for at once."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.files import write_text


@contextmanager
def generating(name: str, root: Path | None, settings: dict[str, object]) -> Iterator[Path]:
    """The folder, locked, and never one that holds other files. By default it is in the cache."""
    recipe = json.dumps(settings)
    root = Path(root or cache.entry(name, recipe, suffix="")).expanduser()
    with cache.locked(cache.entry(name, root.resolve())):
        if not any(root.glob("[!.]*")):
            write_text(root / f"{name}.json", recipe)
        if not (marker := root / f"{name}.json").exists() or marker.read_text() != recipe:
            raise ScenedetError(f"{root} holds other files; give data={name} an empty data.root")
        yield root
