"""Figures. They are built without pyplot, so they need no display and hold no global state."""

from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from numpy.typing import NDArray

from scenedet.grouping.spectral import FLOOR
from scenedet.metrics.ranking import calibration_error, reliability


def similarity_figure(similarity: NDArray, true_starts: NDArray, title: str) -> Figure:
    """Baraldi et al.'s Figure 2: the matrix W, with white lines at the true scene boundaries."""
    figure = Figure((6, 5), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(similarity + FLOOR, norm=LogNorm(FLOOR, 1)), label="similarity")
    for start in true_starts[(true_starts > 0) & (true_starts < len(similarity))]:
        axes.axhline(start - 0.5, color="white", linewidth=0.8)
        axes.axvline(start - 0.5, color="white", linewidth=0.8)
    axes.set(title=title, xlabel="shot", ylabel="shot")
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
