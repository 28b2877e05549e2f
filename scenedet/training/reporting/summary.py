"""Means, spreads and paired tests over runs. The video is the unit: seeds are averaged first."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scenedet.metrics.stories import pooled
from scenedet.training.reporting.runs import Run


class Spread(NamedTuple):
    """`over_seeds` is None with one seed, or where the seeds were not tested on the same videos."""

    mean: float
    over_videos: float
    over_seeds: float | None


class Paired(NamedTuple):
    """Of one model less another, on the videos of both. `p` is two-sided."""

    videos: int
    difference: float
    margin: float | None  # half of the 95% interval, from Student's t
    wins: int
    losses: int
    p: float


def by_video(runs: Sequence[Run], score: str) -> dict[str, float]:
    values = defaultdict(list)
    for videos in _by_seed(runs, score):
        for name, run in videos.items():
            values[name].append(run.videos[name][score])
    return {name: float(np.mean(each)) for name, each in values.items()}


def spread(runs: Sequence[Run], score: str) -> Spread | None:
    """Scores that count boundaries are pooled over the videos, as in `metrics.json`."""
    if not (values := list(by_video(runs, score).values())):
        return None
    seeds = _by_seed(runs, score)
    if runs[0].task.is_spoken and score in pooled([]).scores():
        counts = [pooled(run.counts[name] for name, run in videos.items()) for videos in seeds]
        mean, means = pooled(counts).scores()[score], [each.scores()[score] for each in counts]
    else:
        means = [float(np.mean([run.videos[n][score] for n, run in v.items()])) for v in seeds]
        mean = float(np.mean(values))
    comparable = len(seeds) > 1 and all(len(videos) == len(values) for videos in seeds)
    return Spread(mean, float(np.std(values)), float(np.std(means)) if comparable else None)


def paired(first: dict[str, float], second: dict[str, float]) -> Paired | None:
    """Wilcoxon's signed-rank test. None if they share no video."""
    from scipy import stats

    gaps = np.array([first[name] - second[name] for name in first if name in second])
    if not (count := len(gaps)):
        return None
    margin = float(stats.t.ppf(0.975, count - 1) * stats.sem(gaps)) if count > 1 else None
    p = float(stats.wilcoxon(gaps[gaps != 0]).pvalue) if np.count_nonzero(gaps) > 1 else 1.0
    return Paired(count, float(gaps.mean()), margin, int(sum(gaps > 0)), int(sum(gaps < 0)), p)


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected for their number, so that many comparisons find no more by chance than one."""
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return raised.clip(max=1)[np.argsort(order)].tolist()


def _by_seed(runs: Sequence[Run], score: str) -> list[dict[str, Run]]:
    """For each seed, the run that scored each video. One that was run twice counts once."""
    seeds: dict[int, dict[str, Run]] = defaultdict(dict)
    for run in runs:
        seeds[run.seed] |= {n: run for n, s in run.videos.items() if s.get(score) is not None}
    return [videos for videos in seeds.values() if videos]
