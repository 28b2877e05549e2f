"""Score one result against one file of labels."""

from dataclasses import replace
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import PathLike
from scenedet.formats.labels.reading import read_labels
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
    # Our JSON knows the video, and lends its frames and shots to the other file.
    if _is_ours(labels) and not _is_ours(result):
        truth = _read(labels, None, task)
        found = _read(result, truth, task)
    else:
        found = _read(result, None, task)
        truth = _read(labels, found if _is_ours(result) else None, task)
    if not task and (found.task != truth.task or found.task not in TASKS):
        raise ScenedetError(
            f"the result holds {found.task} and the labels hold {truth.task}: "
            "say with --task which to score"
        )
    record = TASKS[task or found.task]
    if record.is_spoken:
        return StoryComparison.of(replace(truth, task=record.name), found).metrics()
    return _shots(truth, found) if record is SHOTS else _scenes(truth, found)


def _is_ours(given: Segmentation | PathLike) -> bool:
    return isinstance(given, Segmentation) or Path(given).suffix.lower() == ".json"


def _read(
    given: Segmentation | PathLike, video: Segmentation | None, task: str | None
) -> Segmentation:
    return given if isinstance(given, Segmentation) else read_labels(given, video, task=task)


def _scenes(truth: Segmentation, found: Segmentation) -> _Scores:
    if shots := truth.shots or found.shots:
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
    true, detected = (_start_frames(result) for result in (truth, found))
    spans = {shot.start_frame: shot.transition for shot in truth.shots if truth.made_by}
    end = truth.segments[-1].end_frame or 0
    matches = Matches.of(
        [spans.get(frame) or Transition("cut", frame, frame) for frame in true],
        [frame for frame in detected if frame < end],
    )
    hits, misses, false_alarms = len(matches.hits), len(matches.misses), len(matches.false_alarms)
    return {
        "precision": hits / (hits + false_alarms) if hits + false_alarms else float(not misses),
        "recall": hits / (hits + misses) if hits + misses else float(not false_alarms),
        "f1": matches.f1,
        "shots": len(found.segments),
        "true_shots": len(truth.segments),
    }


def _start_frames(result: Segmentation) -> list[int]:
    frames = [segment.start_frame for segment in result.segments]
    if None in frames:
        raise ScenedetError(f"shots are scored in frames, and those of {result.source} have none")
    return [frame for frame in frames[1:] if frame is not None]
