"""Gather sweeps into means and spreads, with a paired test between models."""

import argparse
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from scenedet.errors import ScenedetError, one_line_errors
from scenedet.report.table import aligned
from scenedet.training.reporting.runs import Run, by_settings, read_runs
from scenedet.training.reporting.summary import Spread, by_video, holm, paired, spread

_MOST_GROUPS_IN_ALL_PAIRS = 5


def gather(folders: Iterable[Path], score: str | None = None, against: str | None = None) -> str:
    """Two tables for each data set. `against` is the name of the row that others are tested on."""
    runs, parts = read_runs(folders), []
    for data, task in dict.fromkeys((run.data, run.task) for run in runs):
        alike = [run for run in runs if (run.data, run.task) == (data, task)]
        groups, keys = by_settings(alike), {k for r in alike for v in r.videos.values() for k in v}
        legend = f"{'pooled' if task.is_spoken else 'mean'} ± spread over videos [over seeds]"
        parts.append(f"{data}: {legend}\n{_means(groups, [k for k in task.scores if k in keys])}")
        if not keys:
            continue
        tested = score or task.objective[0]
        if tested not in keys:
            raise ScenedetError(f"{data} has no score {tested}: choose {', '.join(sorted(keys))}")
        if against and against not in groups:
            raise ScenedetError(f"{data} has no row '{against}': choose {', '.join(groups)}")
        if tests := _tests(groups, tested, against):
            parts.append(f"{tested}, paired by video: Wilcoxon's test, Holm's correction\n{tests}")
    return "\n\n".join(parts)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("scenedet-gather", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR", help="sweeps or runs")
    parser.add_argument("--score", help="the one to test: m_iou or f1_strict, unless given")
    parser.add_argument("--against", metavar="ROW", help="test each row against this one alone")
    with one_line_errors():
        print(gather(**vars(parser.parse_args(arguments))))


def _means(groups: dict[str, list[Run]], scores: list[str]) -> str:
    rows: list[list[object]] = [["", "runs", "videos", *scores, "validation"]]
    for name, runs in groups.items():
        videos = {video for run in runs for video in run.videos}
        cells = [_cell(spread(runs, score)) for score in scores]
        validation = [run.validation for run in runs if run.validation is not None]
        rows.append(
            [name, len(runs), len(videos), *cells, np.mean(validation) if validation else "-"]
        )
    return aligned(rows, names_first=True)


def _cell(score: Spread | None) -> str:
    if score is None:
        return "-"
    seeds = "" if score.over_seeds is None else f" [{score.over_seeds:.3f}]"
    return f"{score.mean:.3f} ± {score.over_videos:.3f}{seeds}"


def _tests(groups: dict[str, list[Run]], score: str, against: str | None) -> str:
    videos = {name: by_video(runs, score) for name, runs in groups.items()}
    if against or len(groups) > _MOST_GROUPS_IN_ALL_PAIRS:
        against = against or next(iter(groups))
        pairs = [(against, name) for name in groups if name != against]
    else:
        pairs = list(combinations(groups, 2))
    tests = {f"{b} less {a}": test for a, b in pairs if (test := paired(videos[b], videos[a]))}
    rows: list[list[object]] = [["", "videos", "difference", "95% interval", "wins:losses", "p"]]
    for (name, test), p in zip(tests.items(), holm([t.p for t in tests.values()]), strict=True):
        margin = "-" if test.margin is None else f"± {test.margin:.3f}"
        record = f"{test.wins}:{test.losses}"
        rows.append([name, test.videos, f"{test.difference:+.3f}", margin, record, f"{p:.2g}"])
    return aligned(rows, names_first=True) if tests else ""


if __name__ == "__main__":
    main()
