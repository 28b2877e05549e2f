"""Finished runs, read from their folders and grouped by their settings."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from scenedet.errors import ScenedetError
from scenedet.files import read_text
from scenedet.metrics.stories import Counts
from scenedet.tasks import SCENES, STORIES, TASKS, Task

log = logging.getLogger(__name__)
_SAME_EXPERIMENT = ("fold", "seed", "output_dir", "logger", "data.root")


@dataclass(frozen=True)
class Run:
    """`settings` is the resolved config by dotted key, less what repeats of one experiment vary."""

    task: Task
    data: str
    model: str
    seed: int
    settings: dict[str, str]
    videos: dict[str, dict[str, Any]]
    counts: dict[str, Counts]
    validation: float | None


def read_runs(folders: Iterable[Path]) -> list[Run]:
    """In the order of their job numbers. A run that has not finished is named, and left out."""
    runs = []
    for folder in folders:
        configs = [path for path in folder.rglob("config.yaml") if path.parent.name != ".hydra"]
        started = {path.parent for path in (*configs, *folder.rglob(".hydra"))}
        if not any((run / "metrics.json").exists() for run in started):
            raise ScenedetError(f"{folder} holds no finished run")
        for run in sorted(started, key=_in_job_order):
            if (run / "metrics.json").exists():
                runs.append(_read(run))
            else:
                log.warning("%s has not finished, and is left out", run)
    return runs


def by_settings(runs: list[Run]) -> dict[str, list[Run]]:
    """Each group is named by its model, and by what sets it apart from others of that model."""
    groups: dict[str, list[Run]] = defaultdict(list)
    for model in dict.fromkeys(run.model for run in runs):
        alike = [run for run in runs if run.model == model]
        varied: dict[tuple[object, ...], str] = {}
        for key in dict.fromkeys(key for run in alike for key in run.settings):
            values = tuple(run.settings.get(key) for run in alike)
            if len(set(values)) > 1:  # A setting that others are copied from is named once.
                varied.setdefault((key.rpartition(".")[2], *values), key)
        names = [key.rpartition(".")[2] for key in varied.values()]
        for run in alike:
            parts = (
                f"{name if names.count(name) == 1 else key}={run.settings.get(key)}"
                for name, key in zip(names, varied.values(), strict=True)
            )
            groups[" ".join([model, *parts])].append(run)
    return groups


def _read(folder: Path) -> Run:
    try:
        metrics = _upgraded(json.loads(read_text(folder / "metrics.json")))
        config = yaml.safe_load(read_text(folder / "config.yaml"))
        protocol, root = metrics["protocol"], config["data"].get("root")
        return Run(
            TASKS[protocol["task"]],
            protocol["data"] + (f" in {root}" if root else ""),
            protocol["model"],
            config.get("seed", 0),
            dict(_flattened(config)),
            {name: dict(scores) for name, scores in metrics["videos"].items()},
            {name: Counts(**counts) for name, counts in metrics.get("counts", {}).items()},
            metrics.get("validation", {}).get("objective"),
        )
    except (ValueError, LookupError, TypeError, AttributeError, yaml.YAMLError) as error:
        raise ScenedetError(f"{folder} is not as a run left it: {error!r:.100}") from error


def _upgraded(metrics: dict[str, Any]) -> dict[str, Any]:
    """Version 0.2.0 stored neither its task nor its counts, which follow from its scores."""
    if "task" in metrics["protocol"]:
        return metrics
    has_stories = "true_stories" in metrics["mean"] | metrics.get("validation", {})
    metrics["protocol"]["task"], metrics["counts"] = (STORIES if has_stories else SCENES).name, {}
    for name, scores in metrics["videos"].items() if has_stories else ():
        true, predicted = scores["true_stories"] - 1, scores["stories"] - 1
        hits = scores["recall"] * true, scores["precision"] * predicted
        matched = scores["f1_strict"] * (true + predicted) / 2
        metrics["counts"][name] = Counts(*map(round, (true, predicted, *hits, matched)))._asdict()
    return metrics


def _flattened(config: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in config.items():
        if (name := f"{prefix}{key}") in _SAME_EXPERIMENT:
            continue
        if isinstance(value, dict):
            yield from _flattened(value, f"{name}.")
        else:
            yield name, f"{value:.6g}" if isinstance(value, float) else str(value)


def _in_job_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), str(path))
