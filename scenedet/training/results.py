"""The predictions and `metrics.json` of a run."""

import json
import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from scenedet import __version__
from scenedet.data.either import DataSet, Labelled
from scenedet.features.video import VideoFeatures
from scenedet.files import write_text
from scenedet.formats import output
from scenedet.models.base import Model
from scenedet.models.store import kind_of
from scenedet.report.table import aligned
from scenedet.timeline import Segmentation

_SCORES = ("m_iou", "f_co", "ap", "precision", "recall", "f1", "f1_strict")
_COUNTS = ("scenes", "true_scenes", "stories", "true_stories")


class Results:
    """Collects each test video's comparison with its labels."""

    def __init__(self, folder: Path, corpus: DataSet, **protocol: Any) -> None:
        self._folder = folder
        self._comparisons: dict[str, Any] = {}
        settings = {
            k: v for k, v in vars(corpus).items() if k not in ("root", "names") and k[0] != "_"
        }
        self._protocol = {"version": __version__, "data": corpus.name, **settings, **protocol}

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
        self.add(video, prediction)

    def add(self, video: Labelled, prediction: Segmentation) -> None:
        self._comparisons[video.name] = video.compare(prediction)

    def finish(self) -> dict[str, Any]:
        """Write and return the content of `metrics.json`. A score that is undefined is null."""
        videos = {name: comparison.metrics() for name, comparison in self._comparisons.items()}
        comparisons = list(self._comparisons.values())
        mean = comparisons[0].overall(comparisons) if comparisons else {}
        spread = {
            key: float(np.std([v[key] for v in videos.values() if not math.isnan(v[key])] or [0]))
            for key in next(iter(videos.values()), {})
        }
        metrics = {"mean": mean, "std": spread, "videos": videos, "protocol": self._protocol}
        metrics = json.loads(json.dumps(metrics), parse_constant=lambda _: None)
        write_text(self._folder / "metrics.json", json.dumps(metrics, indent=2) + "\n")
        return metrics


def score_table(metrics: dict[str, Any]) -> str:
    shown = [key for key in (*_SCORES, *_COUNTS) if key in metrics["mean"]]

    def cells(scores: dict[str, Any]) -> list[object]:
        return [f"{scores[key]:.3g}" if key in _COUNTS else scores[key] for key in shown]

    rows = [[name, *cells(scores)] for name, scores in metrics["videos"].items()]
    last = ["pooled" if "f1" in shown else "mean", *cells(metrics["mean"])]
    return aligned([["video", *shown], *rows, last], names_first=True)
