"""All that a run leaves behind but its model: provenance, predictions and `metrics.json`."""

import json
import logging
import math
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from omegaconf import DictConfig

from scenedet.data.corpus import Corpus
from scenedet.data.labelled import Labelled
from scenedet.features.cache import digest
from scenedet.features.video import Needs
from scenedet.files import write_text
from scenedet.formats import json_file
from scenedet.formats.output import Output
from scenedet.models.base import Model
from scenedet.models.kinds import class_of, kind_of
from scenedet.report.table import aligned
from scenedet.tasks import TASKS
from scenedet.timeline import Segmentation
from scenedet.training.reporting.dashboards import Dashboard
from scenedet.training.reporting.provenance import begin_run
from scenedet.version import __version__

log = logging.getLogger(__name__)
_OF_RANKING = ("ap", "pooled_ap", "calibration_error")


class Results:
    """Collects each test video's comparison with its labels, in the block that it opens.

    The task's blind baselines are scored on the same videos, at their default settings.
    """

    def __init__(
        self, config: DictConfig, corpus: Corpus, dashboard: Dashboard, needs: Needs, **notes: Any
    ) -> None:
        self._config, self._folder, self._dashboard = config, Path(config.output_dir), dashboard
        self._task, self._needs = corpus.task, needs
        self.validation: list[Any] = []
        self._comparisons: dict[str, Any] = {}
        self._baselines: dict[str, list[Any]] = {kind: [] for kind in corpus.task.baselines}
        self._fingerprints: dict[str, str] = {}
        self._unranked: set[str] = set()
        self._protocol: dict[str, Any] = {"version": __version__, "data": corpus.name}
        for name in (spec.name for spec in fields(corpus) if spec.name != "root"):
            self._protocol["data_seed" if name == "seed" else name] = getattr(corpus, name)
        self._protocol |= {"task": corpus.task.name, "features": [], **notes}

    def __enter__(self) -> Self:
        begin_run(self._config, self._folder)
        self._dashboard.open()
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._dashboard.close(failed=failure is not None)

    def note_data(self, videos: list[Labelled]) -> None:
        self._fingerprints |= {video.name: video.fingerprint for video in videos}
        known = self._protocol["features"]
        read = (name for video in videos for name in video.feature_names(self._needs))
        if new := [name for name in dict.fromkeys(read) if name not in known]:
            known += new
            log.info("features in use: %s", ", ".join(known))

    def predict(self, segmenter: Model, video: Labelled) -> None:
        made_by = {"version": __version__, "model": kind_of(segmenter)}
        prediction = replace(segmenter.segment(video.features), made_by=made_by)
        path = self._folder / "predictions" / f"{video.name}.json"
        Output(path).write_text(json_file.dumps(prediction))
        self.add(video, prediction, segmenter)

    def add(self, video: Labelled, prediction: Segmentation, model: Model | None = None) -> None:
        self.note_data([video])
        self._comparisons[video.name] = video.compare(prediction)
        if all(shot.score is None for shot in prediction.shots[1:]):
            self._unranked.add(video.name)
        for kind, comparisons in self._baselines.items():
            comparisons.append(video.compare(class_of(kind)().segment(video.features)))
        self._dashboard.show(video, prediction, model)

    def finish(self) -> dict[str, Any]:
        """Write and return the content of `metrics.json`. A score that is undefined is null."""
        tested = self._comparisons
        videos = {
            name: _ranked(one.metrics(), {}) if name in self._unranked else one.metrics()
            for name, one in tested.items()
        }
        mean = _overall([*tested.values()])
        if self._unranked:
            mean = _ranked(mean, _overall([tested[n] for n in tested if n not in self._unranked]))
        spread = {
            key: float(np.std([v[key] for v in videos.values() if not math.isnan(v[key])] or [0]))
            for key in next(iter(videos.values()), {})
        }
        metrics: dict[str, Any] = {"mean": mean, "std": spread, "videos": videos}
        if self._task.is_spoken:
            metrics["counts"] = {name: one.counts()._asdict() for name, one in tested.items()}
        metrics["baselines"] = {kind: _overall(each) for kind, each in self._baselines.items()}
        if each := self.validation:
            metrics["validation"] = {"objective": each[0].objective(each), **_overall(each)}
        fingerprint = digest(sorted(self._fingerprints.items()))
        metrics["protocol"] = self._protocol | {"data_fingerprint": fingerprint}
        metrics = json.loads(json.dumps(metrics, default=str), parse_constant=lambda _: None)
        write_text(self._folder / "metrics.json", json.dumps(metrics, indent=2) + "\n")
        self._dashboard.summarise(metrics)
        return metrics


def score_table(metrics: dict[str, Any]) -> str:
    """Each video's scores, their mean, and the blind baselines. One that wins is pointed out."""
    task, mean = TASKS[metrics["protocol"]["task"]], metrics["mean"]
    counts = task.name, f"true_{task.name}"
    named = [*metrics["videos"].items(), ("pooled" if task.is_spoken else "mean", mean)]
    named += [(f"blind: {kind}", scores) for kind, scores in metrics["baselines"].items()]
    rows: list[list[object]] = [["video", *task.scores, *counts]]
    for name, scores in named:
        cells = ("-" if scores.get(key) is None else scores[key] for key in task.scores)
        rows.append([name, *cells, *(f"{scores.get(key, 0):.3g}" for key in counts)])
    lines = [aligned(rows, names_first=True)]
    for kind, blind in metrics["baselines"].items():
        if wins := [key for key in task.objective if mean and blind[key] > mean[key]]:
            lines.append(f"{kind} ignores the content, and has the higher {' and '.join(wins)}")
    return "\n".join(lines)


def _overall(comparisons: list[Any]) -> dict[str, float]:
    return comparisons[0].overall(comparisons) if comparisons else {}


def _ranked(scores: dict[str, float], ranked: dict[str, float]) -> dict[str, float]:
    """Scores of ranking come from `ranked`: the videos whose prediction scores its shots."""
    return scores | {key: ranked.get(key, math.nan) for key in _OF_RANKING if key in scores}
