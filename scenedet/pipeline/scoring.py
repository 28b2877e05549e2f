"""Score one result against one file of labels."""

import math
from dataclasses import replace
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import PathLike
from scenedet.formats.labels.reading import read_labels
from scenedet.formats.labels.transitions import read_transitions
from scenedet.metrics import overlap
from scenedet.metrics.scenes import Comparison
from scenedet.metrics.stories import StoryComparison
from scenedet.metrics.transitions import Matches
from scenedet.tasks import SHOTS, TASKS
from scenedet.timeline import Segmentation, Transition

_Scores = dict[str, float]


def score(
    result: Segmentation | PathLike, labels: Segmentation | PathLike, *, task: str | None = None
) -> _Scores:
    """The scores of training and evaluation, for the result's task unless `task` names another."""
    if task not in (None, *TASKS):
        raise ScenedetError(f"task must be one of {', '.join(TASKS)}, not {task}")
    if task in (None, SHOTS.name) and (listed := _listed_transitions(labels)) is not None:
        found = _read(result, None, SHOTS.name)
        _check_tasks(found.task, SHOTS.name, task)
        return _against_list(listed, found, labels)
    # Our JSON knows the video, and lends its frames and shots to the other file.
    if _is_ours(labels) and not _is_ours(result):
        truth = _read(labels, None, task)
        found = _read(result, truth, task)
    else:
        found = _read(result, None, task)
        truth = _read(labels, found if _is_ours(result) else None, task)
    _check_tasks(found.task, truth.task, task)
    record = TASKS[task or found.task]
    if record.is_spoken:
        return StoryComparison.of(replace(truth, task=record.name), found).metrics()
    return _shots(truth, found) if record is SHOTS else _scenes(truth, found)


def _check_tasks(found: str, true: str, chosen: str | None) -> None:
    if not chosen and (found != true or found not in TASKS):
        raise ScenedetError(
            f"the result holds {found} and the labels hold {true}: say with --task which to score"
        )


def _listed_transitions(labels: Segmentation | PathLike) -> list[Transition] | None:
    if isinstance(labels, Segmentation) or Path(labels).suffix.lower() not in (
        ".csv",
        ".tsv",
        ".txt",
    ):
        return None
    return read_transitions(Path(labels))


def _is_ours(given: Segmentation | PathLike) -> bool:
    return isinstance(given, Segmentation) or Path(given).suffix.lower() == ".json"


def _read(
    given: Segmentation | PathLike, video: Segmentation | None, task: str | None
) -> Segmentation:
    return given if isinstance(given, Segmentation) else read_labels(given, video, task=task)


def _scenes(truth: Segmentation, found: Segmentation) -> _Scores:
    if shots := next((r.shots for r in (truth, found) if r.shots and not r.partial_shots), ()):
        return Comparison.of(replace(truth, shots=shots), found, snap=False).metrics()
    # The other scores count shots. This one is the same in milliseconds as in frames.
    true, predicted = ({0, *(round(1000 * s.end) for s in r.segments)} for r in (truth, found))
    predicted = {edge for edge in predicted if edge < max(true)} | {max(true)}
    return {
        "m_iou": overlap.m_iou(sorted(true), sorted(predicted)),
        "scenes": len(predicted) - 1,
        "true_scenes": len(true) - 1,
    }


def _shots(truth: Segmentation, found: Segmentation) -> _Scores:
    _, *true, end = _edge_frames(truth)
    spans = {shot.start_frame: shot.transition for shot in truth.shots if truth.made_by}
    labels = [spans.get(frame) or Transition("cut", frame, frame) for frame in true]
    return _matched(labels, found, end)


def _against_list(labels: list[Transition], found: Segmentation, name: object) -> _Scores:
    end = _edge_frames(found)[-1]
    is_whole = "part" not in (found.made_by or {})
    if found.made_by and is_whole and (last := labels[-1].start_frame) > end:
        raise ScenedetError(f"{name} lists frame {last}, and {found.source} has {end} frames")
    return _matched(labels, found, math.inf)


def _matched(labels: list[Transition], found: Segmentation, labelled_frames: float) -> _Scores:
    first, *detected, end = _edge_frames(found)
    if "part" in (found.made_by or {}):
        labels = [label for label in labels if first < label.end_frame and label.start_frame < end]
    matches = Matches.of(labels, [frame for frame in detected if frame < labelled_frames])
    hits, misses, false_alarms = len(matches.hits), len(matches.misses), len(matches.false_alarms)
    return {
        "precision": hits / (hits + false_alarms) if hits + false_alarms else float(not misses),
        "recall": hits / (hits + misses) if hits + misses else float(not false_alarms),
        "f1": matches.f1,
        "shots": len(detected) + 1,
        "true_shots": hits + misses + 1,
    }


def _edge_frames(result: Segmentation) -> list[int]:
    """Where each shot starts, and where the last ends. Clips are only parts of the shots."""
    are_clips = result.shots and not result.is_human_made and "shot" in result.segments[0].extra
    spans = result.shots if are_clips else result.segments
    frames = [*(span.start_frame for span in spans), spans[-1].end_frame]
    if None in frames:
        raise ScenedetError(f"shots are scored in frames, and those of {result.source} have none")
    return [frame for frame in frames if frame is not None]
