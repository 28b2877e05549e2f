"""The boundary model's scores over three seeds, its ablation and its reliability plot.

SCENEDET_DATA=DIR python -m benchmarks.boundary [--out DIR]
"""

import argparse
import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.runs import Metrics, markdown, run_all
from scenedet.data.datasets.ovsd import Ovsd
from scenedet.data.datasets.planet_earth import PlanetEarth
from scenedet.data.scene_corpus import SceneCorpus
from scenedet.features.video import Needs
from scenedet.files import write_text
from scenedet.formats import json_file
from scenedet.metrics.scenes import Comparison
from scenedet.models.boundary.model import Boundary
from scenedet.report.plots import reliability_figure

SEEDS = (0, 1, 2)
SCORES = ("m_iou", "f_co", "ap")
DESIGN_EPISODES = 6  # The design was chosen on the first six. The others were scored afterwards.
BLIND = ("periodic", "longest_shots")


def _without(*channels: str) -> list[str]:
    kept = ",".join(name for name in Boundary().channels if name not in channels)
    return [f"model.segmenter.channels=[{kept}]"]


ABLATIONS = {
    "no_durations": _without("duration"),
    "no_hue": _without("hue", "whitened_hue"),
    "no_embedding": _without("embedding", "whitened", "neighbourhoods"),
    "no_neighbourhoods": _without("neighbourhoods"),
    "no_augmentation": ["model.batches.variants=0"],
    "no_pair_loss": ["model.learner.pair_weight=0"],
    "one_member": ["model.segmenter.members=1"],
    "shuffled_features": ["data.shuffle_features=true"],
}


def summary(name: str, runs: list[Metrics], videos: slice = slice(None)) -> list[str]:
    """Each score as mean ± its spread over videos, and in brackets its spread over seeds."""
    cells = []
    for score in SCORES:
        values = np.array([[v[score] for v in run["videos"].values()][videos] for run in runs])
        seeds = f" [{values.mean(1).std():.3f}]" if len(runs) > 1 else ""
        cells.append(f"{values.mean():.3f} ± {values.mean(0).std():.3f}{seeds}")
    counts = [
        [[v["scenes"], v["true_scenes"]] for v in run["videos"].values()][videos] for run in runs
    ]
    return [name, *cells, "{:.1f} / {:.1f}".format(*np.mean(counts, (0, 1)))]


def comparisons(corpus: SceneCorpus, run: Path, threshold: float | None = None) -> list[Comparison]:
    """A run's predictions, or its scores under a plain threshold, against the labels."""
    compared = []
    for name in corpus.names:
        found = json_file.read(run / "predictions" / f"{name}.json")
        if threshold:
            found = found.grouped(
                i for i, s in enumerate(found.shots) if (s.score or 0) > threshold
            )
        compared.append(corpus.load(name, Needs()).compare(found))
    return compared


def pooled(compared: list[Comparison]) -> tuple[NDArray, NDArray]:
    return np.concatenate([c.is_boundary for c in compared]), np.concatenate(
        [c.scores for c in compared]
    )


def main(out: Path) -> None:
    base = ["model=boundary", "data=planet_earth"]
    variants = {f"seed_{seed}": [f"seed={seed}"] for seed in SEEDS} | ABLATIONS
    whole = ["fold=none", "data.validation_videos=0"]
    runs = {name: [*base, "fold=all", *rest] for name, rest in variants.items()}
    runs |= {f"whole_{name}": [*base, *whole, *rest] for name, rest in variants.items()}
    earth = run_all("train.py", runs, out)
    runs = {name: ["data=ovsd", f"checkpoint='{out}/whole_{name}'"] for name in variants}
    runs["shipped"] = ["data=ovsd", "checkpoint=scenes"]
    films = run_all(
        "evaluate.py", runs | {m: ["data=ovsd", f"model={m}"] for m in BLIND}, out / "ovsd"
    )
    earth |= run_all("evaluate.py", {m: [base[1], f"model={m}"] for m in BLIND}, out)

    heading = ["M_iou", "F_co", "AP", "scenes found / true"]
    text = ""
    for title, results in (("Planet Earth", earth), ("OVSD", films)):
        seeds = [results[f"seed_{seed}"] for seed in SEEDS]
        rows = [*(summary(name, [results[name]]) for name in BLIND), summary("**boundary**", seeds)]
        if results is earth:
            rows.append(summary("episodes 1 to 6", seeds, slice(DESIGN_EPISODES)))
            rows.append(summary("episodes 7 to 11", seeds, slice(DESIGN_EPISODES, None)))
        else:
            rows.append(summary("the shipped weights", [results["shipped"]]))
        text += markdown([title, *heading], rows) + "\n"

    data = Path(os.environ.get("SCENEDET_DATA", "data"))
    held_out = {
        "Planet Earth, held out": (PlanetEarth(data / "planet_earth"), out / "seed_0"),
        "OVSD films": (Ovsd(data / "ovsd"), out / "ovsd" / "seed_0"),
    }
    table: list[list[object]] = [
        [name, *(results[name]["mean"][s] for results in (earth, films) for s in SCORES)]
        for name in ("seed_0", *ABLATIONS)
    ]
    cut = [
        [c.metrics() for c in comparisons(*source, threshold=0.3)] for source in held_out.values()
    ]
    table.append(
        ["threshold of 0.3", *(np.mean([v[s] for v in videos]) for videos in cut for s in SCORES)]
    )
    text += markdown(["ablation", "M_iou", "F_co", "AP", "OVSD M_iou", "F_co", "AP"], table)
    write_text(out / "boundary.md", text)
    print(text)
    cuts = {name: pooled(comparisons(*source)) for name, source in held_out.items()}
    reliability_figure(cuts).savefig(out / "reliability.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("outputs/boundary"))
    main(**vars(parser.parse_args()))
