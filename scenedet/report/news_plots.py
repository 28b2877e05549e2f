"""The figures of the news experiments, after Dumont and Quénot's Figures 6 to 12."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from scenedet.features.news.context import NO_CONTEXT, REPRESENTATIONS, parsed

_BLUE, _PALE, _ORANGE = "#2b6a99", "#a9cbe4", "#c2571a"
_INDICES = ("cluster", "speaker")
_PANELS_ACROSS = 4


def bars_figure(scores: Mapping[str, tuple[float, float]], title: str) -> Figure:
    """Each entry has a score and its spread. The first is the one to compare with."""
    figure = Figure((6.5, 0.3 * len(scores) + 1.1), layout="constrained")
    axes = figure.subplots()
    means, spreads = np.array([*scores.values()]).T
    bars = axes.barh([*scores], means, xerr=spreads, color=[_BLUE, *[_PALE] * (len(means) - 1)])
    axes.bar_label(bars, fmt="%.2f", padding=3)
    axes.axvline(means[0], color=_BLUE, linewidth=0.8, linestyle=":", zorder=0)
    axes.set(xlabel="strict F1 (± spread over seeds)", xlim=(0, 1.08), title=title)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def curves_figure(curves: Mapping[str, NDArray]) -> Figure:
    """Each curve has rows of recall and precision."""
    figure = Figure((5.5, 5), layout="constrained")
    axes = figure.subplots()
    for name, points in curves.items():
        axes.plot(*points.reshape(-1, 2).T, marker=".", label=name)
    axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02))
    axes.legend(loc="lower left", frameon=False)
    return figure


def context_figure(scores: Mapping[str, Mapping[str, float]]) -> Figure:
    """A panel a feature: the search's score against the window, for each representation."""
    rows = max(-(-len(scores) // _PANELS_ACROSS), 1)
    figure = Figure((11, 2.2 * rows + 0.6), layout="constrained")
    for index, (feature, each) in enumerate(scores.items(), 1):
        shared = figure.axes[0] if figure.axes else None
        axes = figure.add_subplot(rows, _PANELS_ACROSS, index, sharey=shared, title=feature)
        axes.axhline(each[NO_CONTEXT], color="grey", linestyle=":", label="no context")
        found = {parsed(name): score for name, score in each.items() if name != NO_CONTEXT}
        for wanted in REPRESENTATIONS:
            line = {2 * reach + 1: s for (kind, reach), s in found.items() if kind == wanted}
            axes.plot([*map(str, line)], [*line.values()], marker=".", label=wanted)
        if index == 1:
            figure.legend(loc="outside upper center", ncols=4, frameon=False)
    figure.supxlabel("window in seconds")
    figure.supylabel("average precision on held-out seconds")
    return figure


def matrix_figure(scores: Mapping[str, Mapping[str, float]]) -> Figure:
    """Strict F1 by what was trained on, then by what was tested on."""
    figure = Figure((5, 4), layout="constrained")
    axes = figure.subplots()
    matrix = np.array([[*row.values()] for row in scores.values()])
    tested = next(iter(scores.values()))
    axes.imshow(matrix, "Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), score in np.ndenumerate(matrix):
        colour = "white" if score > 0.55 else "black"
        axes.text(column, row, f"{score:.2f}", color=colour, ha="center", va="center")
    axes.set_xticks(range(len(tested)), tested, parse_math=False)
    axes.set_yticks(range(len(scores)), scores, parse_math=False)
    axes.set(xlabel="tested on", ylabel="trained on", title="Strict F1 across channels")
    return figure


def strip_figure(series: Mapping[str, NDArray], boundary_seconds: NDArray, title: str) -> Figure:
    """A row a feature, darker for more, with a colour for each cluster or speaker."""
    figure = Figure((11, 0.3 * len(series) + 1), layout="constrained")
    axes, seconds = figure.subplots(), max(map(len, series.values()))
    for row, (name, values) in enumerate(series.items()):
        extent = (0, len(values), row + 0.42, row - 0.42)
        colours, top = ("Set3", 12) if name in _INDICES else ("Greys", values.max() or 1)
        shown = values % top if name in _INDICES else values
        axes.imshow([shown], colours, vmin=0, vmax=top, extent=extent, interpolation="nearest")
    axes.vlines(boundary_seconds, -1, len(series), _ORANGE, linewidth=0.8)
    axes.set_yticks(range(len(series)), [name.replace("_", " ") for name in series])
    axes.set(xlim=(0, seconds), ylim=(len(series) - 0.3, -0.7), xlabel="seconds", aspect="auto")
    axes.set_title(f"{title}: the lines are the true boundaries", parse_math=False)
    return figure
