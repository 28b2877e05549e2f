"""How often each news feature is right, second by second.

    python -m benchmarks.news_features BIG_BUCK_BUNNY [--programmes N]

The film is dressed as news with overlays. The generated newscasts are of a seed of their own.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from benchmarks.material.news_truth import Truth, dressed_as_news, of_newscast
from benchmarks.runs import markdown
from scenedet.data.datasets.demo_news import DemoNews
from scenedet.features.news.signals import PICTURE_SIGNALS, programme_signals


def precision_recall(pairs: list[tuple[Truth, Truth]], name: str) -> tuple[float, float]:
    """Pooled over pairs of signals and their truth. A value over 0.5 is a yes."""
    found = np.concatenate([signals[name][: len(truth[name])] > 0.5 for signals, truth in pairs])
    true = np.concatenate([truth[name] for _, truth in pairs])
    hits = (found & (true == 1)).sum()
    return hits / max((found & ~np.isnan(true)).sum(), 1), hits / (true == 1).sum()


def speaker_accuracy(found: NDArray, true: NDArray) -> float:
    """The share of seconds that are right, with speakers and voices paired one to one."""
    known = ~np.isnan(true)
    shared = np.zeros((int(true[known].max()) + 1, found.max() + 2))
    np.add.at(shared, (true[known].astype(int), found[known] + 1), 1)
    return shared[linear_sum_assignment(-shared)].sum() / known.sum()


def main(film: Path, programmes: int) -> None:
    with TemporaryDirectory() as folder:
        truth = dressed_as_news(film, path := Path(folder, "dressed.mp4"), minutes=7)
        dressed = [(programme_signals(path)[0], truth)]
        demo = DemoNews(Path(folder, "demo"), programmes=programmes, test_programmes=0, seed=7)
        generated = [
            (programme_signals(demo.video(index))[0], of_newscast(demo.newscast(index)))
            for index in range(programmes)
        ]

    def cell(pairs: list[tuple[Truth, Truth]], name: str) -> str:
        return (
            "{:.2f} / {:.2f}".format(*precision_recall(pairs, name)) if name in pairs[0][1] else ""
        )

    names = [name for name in (*PICTURE_SIGNALS, "silence") if name in truth | generated[0][1]]
    rows = [[f"`{name}`", cell(dressed, name), cell(generated, name)] for name in names]
    right = np.mean(
        [speaker_accuracy(found["speaker"], true["speaker"]) for found, true in generated]
    )
    rows.append(["`speaker`, share of seconds right", "", f"{right:.2f}"])
    print(markdown(["precision / recall", "film dressed as news", "generated newscasts"], rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path)
    parser.add_argument("--programmes", type=int, default=4)
    main(**vars(parser.parse_args()))
