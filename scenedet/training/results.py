"""The predictions and `metrics.json` of a run."""

import json
import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from scenedet import __version__
from scenedet.data.corpus import Corpus
from scenedet.data.labelled import LabelledVideo
from scenedet.files import write_text
from scenedet.formats import output
from scenedet.metrics.ranking import average_precision, calibration_error
from scenedet.metrics.scenes import Comparison
from scenedet.models.base import Segmenter
from scenedet.models.store import kind_of
from scenedet.report.table import aligned
from scenedet.timeline import Segmentation

_SHOWN = ("m_iou", "f_co", "ap", "scenes", "true_scenes")


class Results:
    """Collects each test video's comparison with its labels."""

    def __init__(self, folder: Path, corpus: Corpus, **protocol: Any) -> None:
        self._folder = folder
        self._comparisons: dict[str, Comparison] = {}
        settings = {
            k: v for k, v in vars(corpus).items() if k not in ("root", "names") and k[0] != "_"
        }
        self._protocol = {"version": __version__, "data": corpus.name, **settings, **protocol}

    def predict(self, segmenter: Segmenter, video: LabelledVideo) -> None:
        made_by = {"version": __version__, "model": kind_of(segmenter)}
        prediction = replace(segmenter.segment(video.features), made_by=made_by)
        path = self._folder / "predictions" / f"{video.name}.json"
        output.check_target(path)
        output.write(prediction, path)
        self._protocol["features"] = video.features.embedding_name or sorted(video.features.arrays)
        self.add(video, prediction)

    def add(self, video: LabelledVideo, prediction: Segmentation) -> None:
        self._comparisons[video.name] = video.compare(prediction)

    def finish(self) -> dict[str, Any]:
        """Write and return the content of `metrics.json`. A score that is undefined is null."""
        videos = {name: comparison.metrics() for name, comparison in self._comparisons.items()}
        mean, spread = {}, {}
        for key in next(iter(videos.values()), {}):
            values = [v[key] for v in videos.values() if not math.isnan(v[key])] or [math.nan]
            mean[key], spread[key] = float(np.mean(values)), float(np.std(values))
        if videos:
            cuts = [(c.is_boundary, c.scores) for c in self._comparisons.values()]
            truth, scores = map(np.concatenate, zip(*cuts, strict=True))
            mean["pooled_ap"] = average_precision(truth, scores)
            mean["calibration_error"] = (
                calibration_error(truth, scores.clip(0, 1)) if len(truth) else math.nan
            )
        metrics = {"mean": mean, "std": spread, "videos": videos, "protocol": self._protocol}
        metrics = json.loads(json.dumps(metrics), parse_constant=lambda _: None)
        write_text(self._folder / "metrics.json", json.dumps(metrics, indent=2) + "\n")
        return metrics


def score_table(metrics: dict[str, Any]) -> str:
    def cells(scores: dict[str, Any]) -> list[object]:
        return [f"{scores[k]:.3g}" if "scenes" in k else scores[k] for k in _SHOWN]

    rows = [[name, *cells(scores)] for name, scores in metrics["videos"].items()]
    return aligned([["video", *_SHOWN], *rows, ["mean", *cells(metrics["mean"])]], names_first=True)
