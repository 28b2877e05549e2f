"""All that a run leaves behind but its model: provenance, predictions and `metrics.json`."""

import json
import math
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from omegaconf import DictConfig

from scenedet.data.either import DataSet, Labelled
from scenedet.features.cache import digest
from scenedet.features.video import VideoFeatures
from scenedet.files import write_text
from scenedet.formats import output
from scenedet.models.base import Model
from scenedet.models.kinds import kind_of
from scenedet.report.table import aligned
from scenedet.timeline import Segmentation
from scenedet.training.reporting.dashboards import Dashboard
from scenedet.training.reporting.provenance import begin_run
from scenedet.version import __version__

SCORES = {"scenes": ("m_iou", "f_co", "ap"), "stories": ("precision", "recall", "f1", "f1_strict")}
_COUNTS = ("scenes", "true_scenes", "stories", "true_stories")
_OF_RANKING = ("ap", "pooled_ap", "calibration_error")


class Results:
    """Collects each test video's comparison with its labels, in the block that it opens."""

    def __init__(
        self, config: DictConfig, corpus: DataSet, dashboard: Dashboard, **protocol: Any
    ) -> None:
        self._config, self._folder, self._dashboard = config, Path(config.output_dir), dashboard
        self._comparisons: dict[str, Any] = {}
        self._validation: list[Any] = []
        self._fingerprints: dict[str, str] = {}
        self._unranked: set[str] = set()
        settings = {
            k: v for k, v in vars(corpus).items() if k not in ("root", "names") and k[0] != "_"
        }
        if "seed" in settings:
            settings["data_seed"] = settings.pop("seed")
        self._protocol = {"version": __version__, "data": corpus.name, **settings, **protocol}

    def __enter__(self) -> Self:
        begin_run(self._config, self._folder)
        self._dashboard.open()
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._dashboard.close(failed=failure is not None)

    def note_data(self, videos: Iterable[Labelled]) -> None:
        for video in videos:
            if video.name not in self._fingerprints:
                self._fingerprints[video.name] = video.fingerprint()

    def add_validation(self, comparisons: list[Any]) -> None:
        self._validation += comparisons

    def predict(self, segmenter: Model, video: Labelled) -> None:
        made_by = {"version": __version__, "model": kind_of(segmenter)}
        prediction = replace(segmenter.segment(video.features), made_by=made_by)
        path = self._folder / "predictions" / f"{video.name}.json"
        output.check_target(path)
        output.write(prediction, path)
        if isinstance(features := video.features, VideoFeatures):
            self._protocol["features"] = features.embedding_name or sorted(features.arrays)
        else:
            self._protocol["features"] = [*features.signals, *["words"] * bool(features.transcript)]
        self.add(video, prediction, segmenter)

    def add(
        self, video: Labelled, prediction: Segmentation, segmenter: Model | None = None
    ) -> None:
        self.note_data([video])
        self._comparisons[video.name] = video.compare(prediction)
        if all(shot.score is None for shot in prediction.shots[1:]):
            self._unranked.add(video.name)
        self._dashboard.show(video, prediction, segmenter)

    def finish(self) -> dict[str, Any]:
        """Write and return the content of `metrics.json`. A score that is undefined is null."""
        videos = {name: self._overall([name], each=True) for name in self._comparisons}
        spread = {
            key: float(np.std([v[key] for v in videos.values() if not math.isnan(v[key])] or [0]))
            for key in next(iter(videos.values()), {})
        }
        metrics: dict[str, Any] = {
            "mean": self._overall([*videos]),
            "std": spread,
            "videos": videos,
        }
        if each := self._validation:
            metrics["validation"] = {"objective": each[0].objective(each), **each[0].overall(each)}
        fingerprint = digest(sorted(self._fingerprints.items()))
        metrics["protocol"] = self._protocol | {"data_fingerprint": fingerprint}
        metrics = json.loads(json.dumps(metrics, default=str), parse_constant=lambda _: None)
        write_text(self._folder / "metrics.json", json.dumps(metrics, indent=2) + "\n")
        self._dashboard.summarise(metrics)
        return metrics

    def _overall(self, names: list[str], each: bool = False) -> dict[str, float]:
        """Scores of ranking are over the videos whose prediction scores its shots."""

        def scores(names: list[str]) -> dict[str, float]:
            found = [self._comparisons[name] for name in names]
            return {} if not found else found[0].metrics() if each else found[0].overall(found)

        all_of, ranked = scores(names), scores([n for n in names if n not in self._unranked])
        return all_of | {key: ranked.get(key, math.nan) for key in _OF_RANKING if key in all_of}


def score_table(metrics: dict[str, Any]) -> str:
    shown = [
        key for key in (*SCORES["scenes"], *SCORES["stories"], *_COUNTS) if key in metrics["mean"]
    ]

    def cells(scores: dict[str, Any]) -> list[object]:
        values = ("-" if scores[key] is None else scores[key] for key in shown)
        return [f"{v:.3g}" if key in _COUNTS else v for key, v in zip(shown, values, strict=True)]

    rows = [[name, *cells(scores)] for name, scores in metrics["videos"].items()]
    last = ["pooled" if "f1" in shown else "mean", *cells(metrics["mean"])]
    return aligned([["video", *shown], *rows, last], names_first=True)
