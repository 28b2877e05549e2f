"""Find the files in a user's folder that have labels beside them."""

import logging
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from scenedet.errors import ScenedetError
from scenedet.formats.labels.beside import labels_beside
from scenedet.formats.output import is_detected
from scenedet.media.transcript import SUFFIXES, video_stem
from scenedet.pipeline.folders import programmes_in, videos_in
from scenedet.tasks import Task

log = logging.getLogger(__name__)
_LISTED = 3


class LabelledFile(NamedTuple):
    """`labels` is None where the captions' own `>>>` marks are the labels."""

    source: Path
    labels: Path | None


def labelled_files(
    root: Path, task: Task, uncorrected: bool, is_marked: Callable[[Path], bool] | None = None
) -> dict[str, LabelledFile]:
    """By name, from all sub-folders. What is left out is logged, with the reason.

    `uncorrected` takes the detector's own results for labels. `is_marked` may keep a file that has
    no labels beside it.
    """
    found, unlabelled, detected = [], [], []
    for source in programmes_in(root) if task.is_spoken else videos_in(root):
        labels = _labels(source, task.name)
        if labels and (uncorrected or not is_detected(labels)):
            found.append(LabelledFile(source, labels))
        elif is_marked and is_marked(source):
            found.append(LabelledFile(source, None))
        elif labels:
            detected.append(labels)
        else:
            unlabelled.append(source)
    if detected:
        message = (
            f"nobody has corrected {_listed(detected)}, and a result is no truth: correct it, or "
            "if it is right save it from its review page. data.uncorrected=true takes it as it is"
        )
        if not found:
            raise ScenedetError(message)
        log.warning("left out: %s", message)
    if unlabelled := sorted({*unlabelled} - {file.labels for file in found}):
        log.warning("left out: no %s labels beside %s", task.name, _listed(unlabelled))
    return _by_name(found, root)


def _labels(source: Path, task: str) -> Path | None:
    labels = labels_beside(source, task)
    if labels is None and _stem(source) != source.stem:  # news.csv goes with news.en.srt too
        labels = labels_beside(source.with_name(f"{_stem(source)}.srt"), task)
    return labels


def _stem(source: Path) -> str:
    return video_stem(source) if source.suffix.lower() in SUFFIXES else source.stem


def _name(file: LabelledFile) -> str:
    """What looks like a language is part of the name, as in show.ep1, unless the labels lack it."""
    stem = file.source.stem
    is_own = file.labels is None or file.labels.name.lower().startswith(stem.lower())
    return stem if is_own else _stem(file.source)


def _by_name(files: list[LabelledFile], root: Path) -> dict[str, LabelledFile]:
    """A name is the file's own, with its folders only where two files share it."""
    uses = Counter(_name(file).lower() for file in files)
    named: dict[str, LabelledFile] = {}
    for file in files:
        name = _name(file)
        if uses[name.lower()] > 1:
            name = "-".join([*file.source.parent.relative_to(root).parts, name])
        if twin := named.get(name):
            raise ScenedetError(
                f"{twin.source} and {file.source} have one name, and a copy of a test video must "
                "not be trained on: remove or rename one"
            )
        named[name] = file
    return named


def _listed(paths: list[Path]) -> str:
    more = f" and {len(paths) - _LISTED} more" if len(paths) > _LISTED else ""
    return ", ".join(path.name for path in paths[:_LISTED]) + more
