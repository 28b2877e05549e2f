"""Choose an output format by extension, and protect files that must not be replaced."""

from collections.abc import Callable
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.formats import json_file
from scenedet.timeline import Segmentation

WRITERS: dict[str, Callable[[Segmentation, Path], None]] = {".json": json_file.write}


def check_target(path: Path, overwrite: bool = False) -> None:
    """Refuse an unknown format, or a file that is not a result which can be made again."""
    if path.suffix.lower() not in WRITERS:
        raise ScenedetError(f"cannot write {path}: the extension must be {', '.join(WRITERS)}")
    if path.is_dir():
        raise ScenedetError(f"cannot write {path}: it is a folder")
    if not overwrite and path.is_file() and path.stat().st_size and not _is_raw_result(path):
        raise ScenedetError(
            f"{path} exists and is not an uncorrected scenedet result; "
            "choose another name, or pass --overwrite"
        )


def write(result: Segmentation, path: Path) -> None:
    WRITERS[path.suffix.lower()](result, path)


def _is_raw_result(path: Path) -> bool:
    try:
        old = json_file.read(path)
    except ScenedetError:
        return False
    return old.made_by is not None and not old.edited
