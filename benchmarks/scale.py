"""Time and memory of scoring and grouping as the shots grow, on generated features.

python -m benchmarks.scale
"""

import resource
import time
from fractions import Fraction

import numpy as np

from benchmarks.runs import markdown
from scenedet.features.video import VideoFeatures
from scenedet.grouping.limits import Limits
from scenedet.grouping.overlap import best_overlap
from scenedet.models.store import load_model
from scenedet.timeline import Segmentation, even_shots


def generated(shots: int) -> VideoFeatures:
    rng = np.random.default_rng(0)
    scene = (rng.random(shots) < 0.1).cumsum()
    arrays = {
        name: rng.random((scene[-1] + 1, size), np.float32)[scene]
        + rng.random((shots, size), np.float32)
        for name, size in (("embedding", 512), ("hue", 256))
    }
    edges = [0, *rng.integers(25, 200, shots).cumsum()]
    return VideoFeatures(
        Segmentation.of_shots("made", Fraction(25), even_shots(edges, 25)), arrays, "made"
    )


def main() -> None:
    model, rows = load_model("scenes").segmenter, []
    for shots in (2_000, 20_000, 100_000):
        video, start = generated(shots), time.perf_counter()
        scores = np.array([shot.score for shot in model.segment(video).shots[1:]])
        middle = time.perf_counter()
        best_overlap(video.edge_seconds, scores, Limits(count=shots // 20))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        figures = middle - start, time.perf_counter() - middle, peak
        rows.append([f"{shots:,}", *(f"{figure:.2f}" for figure in figures)])
    print(markdown(["shots", "scoring and grouping, s", "regrouping to a count, s", "GB"], rows))


if __name__ == "__main__":
    main()
