"""Figures. They are built without pyplot, so they need no display and hold no global state."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from numpy.typing import NDArray

from scenedet.grouping.spectral import FLOOR
from scenedet.metrics.overlap import f_co, m_iou
from scenedet.metrics.ranking import calibration_error, reliability
from scenedet.timeline import Segmentation

_SHADES = (("#c2571a", "#f2b894"), ("#2b6a99", "#a9cbe4"))  # for predicted and for true


def similarity_figure(
    similarity: NDArray,
    true_starts: NDArray,
    title: str,
    unit: str = "shot",
    *,
    logarithmic: bool = True,
) -> Figure:
    """Baraldi et al.'s Figure 2: the matrix W, with white lines at the true scene boundaries."""
    figure = Figure((6, 5), layout="constrained")
    axes = figure.subplots()
    others = similarity[~np.eye(len(similarity), dtype=bool)]  # The diagonal would set the scale.
    norm = LogNorm(FLOOR, 1) if logarithmic else Normalize(vmax=others.max(initial=FLOOR))
    figure.colorbar(axes.imshow(similarity + FLOOR, norm=norm), label="similarity")
    for start in true_starts[(true_starts > 0) & (true_starts < len(similarity))]:
        axes.axhline(start - 0.5, color="white", linewidth=0.8)
        axes.axvline(start - 0.5, color="white", linewidth=0.8)
    axes.set(xlabel=unit, ylabel=unit)
    axes.set_title(title, parse_math=False, wrap=True)
    return figure


def timelines_figure(truth: Segmentation, prediction: Segmentation, title: str) -> Figure:
    """The true segments above the predicted ones, and under both the score of each boundary."""
    figure = Figure((10, 2.8), layout="constrained")
    bars, stems = figure.subplots(2, sharex=True, height_ratios=(1.2, 1))
    for row, result in enumerate((prediction, truth)):
        spans = [(segment.start / 60, segment.duration / 60) for segment in result.segments]
        bars.broken_barh(spans, (row - 0.42, 0.84), facecolors=_SHADES[row])
    bars.set_yticks([0, 1], ["predicted", "true"])
    bars.set_title(title, parse_math=False)
    scored = [(s.start, s.score) for s in prediction.shots[1:] if s.score is not None]
    scored = scored or [(s.start, s.confidence) for s in prediction.segments[1:]]
    seconds, scores = np.reshape(scored, (-1, 2)).T
    stems.vlines([s.start / 60 for s in truth.segments[1:]], 0, 1, _SHADES[1][1], linewidth=2.5)
    stems.vlines(seconds / 60, 0, scores, _SHADES[0][0], linewidth=1)
    stems.set(xlabel="minutes", ylabel="score", xlim=(0, truth.duration / 60), ylim=(0, 1))
    return figure


def measures_figure(true_edges: Sequence[int], cases: Mapping[str, Sequence[int]]) -> Figure:
    """As Baraldi et al.'s Figure 3: M_iou and F_co of each case. Edges count equally long shots."""
    rows = {"truth": true_edges, **cases}
    figure = Figure((9, 0.55 * len(rows) + 0.3), layout="constrained")
    axes, shots = figure.subplots(), true_edges[-1]
    for row, edges in enumerate(rows.values()):
        axes.hlines(row, 0, shots, "silver")
        axes.vlines(range(shots + 1), row - 0.12, row + 0.12, "silver")
        axes.vlines(edges, row - 0.32, row + 0.32, "black", linewidth=2)
        if row:
            scores = m_iou(true_edges, edges), f_co(true_edges, edges)
            text = "$M_{{iou}}$ {:.2f}    $F_{{co}}$ {:.2f}".format(*scores)
            axes.text(shots * 1.02, row, text, verticalalignment="center")
    axes.set(xticks=[], ylim=(len(rows) - 0.5, -0.5), frame_on=False)
    axes.set_yticks(range(len(rows)), rows)
    axes.tick_params(length=0)
    return figure


def reliability_figure(cuts: dict[str, tuple[NDArray, NDArray]]) -> Figure:
    """Stated against observed probability. Each entry has the cuts' labels and their scores."""
    figure = Figure((5.5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color="grey", label="perfectly calibrated")
    for name, (is_boundary, scores) in cuts.items():
        stated, observed, count = reliability(is_boundary, scores)
        error = (observed * (1 - observed) / count) ** 0.5
        label = f"{name} (mean gap {calibration_error(is_boundary, scores):.3f})"
        axes.errorbar(stated, observed, error, marker="o", capsize=2, label=label)
    axes.set(
        xlabel="stated probability that a scene starts at the cut",
        ylabel="share of such cuts where one does (± standard error)",
        xlim=(0, 1),
        ylim=(0, 1.02),
    )
    axes.legend(loc="upper left", frameon=False)
    return figure
