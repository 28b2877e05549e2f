"""The shipped scene model's scores, and how far its confidence can be trusted.

    SCENEDET_DATA=DIR python -m benchmarks.boundary [--out DIR] [OVERRIDE]...

Overrides, such as `seed=1` or `model.batches.films=0`, train another model and score that.
"""

import argparse
import os
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.runs import markdown, run_all
from scenedet.data.datasets.ovsd import Ovsd
from scenedet.data.datasets.planet_earth import PlanetEarth
from scenedet.data.scene_corpus import SceneCorpus
from scenedet.features.video import Needs
from scenedet.formats import json_file
from scenedet.models.boundary.model import Boundary
from scenedet.models.store import load_model
from scenedet.report.plots import reliability_figure
from scenedet.tasks import SCENES

BLIND = ("periodic", "longest_shots")
PRICES, FIRMNESSES, EVEN_LOGITS = (0.29, 0.31, 0.33, 0.35), (0.15, 0.35, 0.6), (0.0, 0.2)


def summary(name: str, videos: list[dict[str, float]]) -> list[str]:
    """Each score's mean and its spread over the videos."""
    columns = (np.array([video[score] for video in videos]) for score in ("m_iou", "f_co", "ap"))
    found, true = (sum(video[key] for video in videos) for key in ("scenes", "true_scenes"))
    return [name, *(f"{c.mean():.3f}±{c.std():.2f}" for c in columns), f"{found:.0f}/{true:.0f}"]


def leaving_each_out(corpus: SceneCorpus, checkpoints: list[str]) -> list[dict[str, float]]:
    """Each video's scores, by its own checkpoint, under the settings that do best on the others."""
    tried = []
    for name, checkpoint in zip(corpus.names, checkpoints, strict=True):
        model = load_model(checkpoint).segmenter
        assert isinstance(model, Boundary)
        video, each = corpus.load(name, model.needs), []
        for model.even_logit in EVEN_LOGITS:
            evidence = model.evidence(video.features)
            for model.price, model.firmness in product(PRICES, FIRMNESSES):
                each.append(video.compare(model.segment(video.features, evidence)).metrics())
        tried.append(each)
    merit = np.array([[scores["m_iou"] + scores["f_co"] for scores in each] for each in tried])
    return [each[best] for each, best in zip(tried, (merit.sum(0) - merit).argmax(1), strict=True)]


def judged(corpus: SceneCorpus, run: Path) -> tuple[NDArray, NDArray]:
    """For each boundary of a run, whether a scene changes at or next to it, and its confidence."""
    rows = []
    for name in corpus.names:
        result = json_file.read(run / "predictions" / f"{name}.json")
        is_near = np.convolve(corpus.load(name, Needs()).is_boundary, np.ones(3))[1:-1] > 0
        at_cut = dict(zip((shot.start for shot in result.shots[1:]), is_near, strict=False))
        rows += [(at_cut[s.start], s.confidence) for s in result.segments if s.start in at_cut]
    is_right, confidence = np.array(rows).T
    return is_right > 0, confidence


def trust(name: str, is_right: NDArray, confidence: NDArray) -> list[str]:
    checked = np.argsort(confidence)[: len(confidence) // 3]
    caught = (~is_right[checked]).sum() / (~is_right).sum()
    shares = confidence.mean(), is_right.mean(), (confidence < SCENES.doubtful_below).mean(), caught
    return [name, *(f"{share:.0%}" for share in shares)]


def main(out: Path, overrides: list[str]) -> None:
    recipe = ["experiment=scenes", *overrides]
    runs = {"boundary": [*recipe, "fold=all"]}
    runs |= {"whole": [*recipe, "fold=none"]} if overrides else {}
    checkpoint = str(out / "whole") if overrides else "scenes"
    earth = run_all("train.py", runs, out)
    earth |= run_all("evaluate.py", {m: ["data=planet_earth", f"model={m}"] for m in BLIND}, out)
    runs = {m: ["data=ovsd", f"model={m}"] for m in BLIND}
    runs["boundary"] = ["data=ovsd", f"checkpoint='{checkpoint}'"]
    films = run_all("evaluate.py", runs, out / "ovsd")

    data = Path(os.environ.get("SCENEDET_DATA", "data"))
    episodes, ovsd, boundaries = PlanetEarth(data / "planet_earth"), Ovsd(data / "ovsd"), {}
    folds = [str(out / "boundary" / f"fold_{fold}") for fold in range(len(episodes.names))]
    for title, corpus, results, run, checkpoints in (
        ("Planet Earth", episodes, earth, out, folds),
        ("OVSD", ovsd, films, out / "ovsd", [checkpoint] * len(ovsd.names)),
    ):
        rows = [summary(m, [*results[m]["videos"].values()]) for m in (*BLIND, "boundary")]
        rows.append(summary("settings from the others", leaving_each_out(corpus, checkpoints)))
        print(markdown([title, "M_iou", "F_co", "AP", "found/true"], rows))
        boundaries[title] = judged(corpus, run / "boundary")
    heading = ["", "mean confidence", "right", "doubtful", "errors in the least confident third"]
    print(markdown(heading, (trust(name, *each) for name, each in boundaries.items())))
    figure = reliability_figure(boundaries)
    figure.axes[0].set(xlabel="confidence", ylabel="share that is right (± standard error)")
    figure.savefig(out / "reliability.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*")
    parser.add_argument("--out", type=Path, default=Path("outputs/boundary"))
    main(**vars(parser.parse_args()))
