"""Pictures of what a model makes of one labelled video, for dashboards and notebooks."""

from typing import cast

import numpy as np
from matplotlib.figure import Figure

from scenedet.data.labelled import Labelled, LabelledVideo
from scenedet.metrics.stories import boundary_seconds
from scenedet.models.base import Model, comparable
from scenedet.models.spectral import SpectralSegmenter
from scenedet.report.plots import similarity_figure, timelines_figure
from scenedet.timeline import Segmentation

_MOST_UNITS = 120  # Past this, the lines would hide the matrix.
_BLOCK_SECONDS = 10


def timeline_view(video: Labelled, prediction: Segmentation) -> Figure:
    scores = video.compare(prediction).metrics()
    shown = (f"{key} {scores[key]:.2f}" for key in video.task.objective)
    return timelines_figure(video.truth, prediction, f"{video.name}: {', '.join(shown)}")


def similarity_view(video: Labelled, model: Model | None = None) -> Figure | None:
    """The model's own matrix if it has one, or else that of its input. None without either."""
    return (
        _of_words(video) if video.task.is_spoken else _of_shots(cast(LabelledVideo, video), model)
    )


def _of_shots(video: LabelledVideo, model: Model | None) -> Figure | None:
    features, starts = video.features, np.flatnonzero(np.diff(video.scenes)) + 1
    if isinstance(model, SpectralSegmenter) and len(features) > 1:
        whole = model.similarity(features, model.evidence(features))
        title = f"{video.name}: the model's similarities"
        return similarity_figure(whole[:_MOST_UNITS, :_MOST_UNITS], starts, title)
    if not features.arrays:
        return None
    cosines = [rows[:_MOST_UNITS] @ rows[:_MOST_UNITS].T for rows in comparable(features)]
    title = f"{video.name}: the features' similarities"
    return similarity_figure(np.mean(cosines, 0), starts, title, logarithmic=False)


def _of_words(video: Labelled) -> Figure | None:
    from sklearn.feature_extraction.text import TfidfVectorizer

    if not (transcript := video.features.transcript):
        return None
    edges = range(0, len(video.features), _BLOCK_SECONDS)[:_MOST_UNITS]
    texts = [transcript.text_between(start, start + _BLOCK_SECONDS) for start in edges]
    if not any(map(str.split, texts)):
        return None
    rows = TfidfVectorizer(token_pattern=r"\w+|\S").fit_transform(texts)
    starts = boundary_seconds(video.truth) / _BLOCK_SECONDS
    title, unit = f"{video.name}: the words' similarities", f"block of {_BLOCK_SECONDS} seconds"
    return similarity_figure((rows @ rows.T).toarray(), starts, title, unit, logarithmic=False)
