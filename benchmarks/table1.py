"""Table 1 and Figure 2 of Baraldi et al. (2015), for every method.

    python -m benchmarks.table1 [--out DIR] [OVERRIDE]...

Overrides go to every run: `data.root=DIR`, `data.shots=detected`, `backbone=resnet50`. The
boundary model takes the shipped recipe if `SCENEDET_DATA` has `tv_drama`.
"""

import argparse
import os
from pathlib import Path

import numpy as np
from omegaconf import DictConfig, OmegaConf

from benchmarks.runs import markdown, run_all
from scenedet.data.scene_corpus import SceneCorpus
from scenedet.files import write_text
from scenedet.models.spectral import SpectralSegmenter
from scenedet.models.store import load_model
from scenedet.report.plots import similarity_figure
from scenedet.training.configs import build

# Heading, and the paper's M_iou and F_co with detected shots and with true ones.
METHODS = {
    "periodic": ("each minute", None, None),
    "longest_shots": ("longest shots", None, None),
    "transition_graph": ("STG", (0.41, 0.54), None),
    "colour_alignment": ("colour + NW", (0.33, 0.45), (0.39, 0.55)),
    "colour_spectral": ("colour + SC", (0.46, 0.52), (0.47, 0.50)),
    "sequential": ("sequential", None, None),
    "siamese": ("Siamese", (0.48, 0.62), (0.51, 0.62)),
    "shuffled": ("Siamese, shuffled", None, None),
    "boundary": ("boundary", None, None),
}
_FIGURE_SHOTS = 80


def main(out: Path, overrides: list[str], siamese: list[str]) -> None:
    runs = {name: [f"model={name}"] for name in METHODS}
    runs["siamese"] += siamese
    runs["shuffled"] = ["model=siamese", "data.shuffle_features=true"]
    if (Path(os.environ.get("SCENEDET_DATA", "data")) / "tv_drama").is_dir():
        runs["boundary"] = ["experiment=scenes"]
    common = ["data=planet_earth", "fold=all", *overrides]
    results = run_all("train.py", {name: [*common, *runs[name]] for name in reversed(runs)}, out)

    config = OmegaConf.load(out / "siamese" / "config.yaml")
    assert isinstance(config, DictConfig)
    corpus: SceneCorpus = build(config.data)
    model = load_model(out / "siamese" / "fold_0").segmenter
    assert isinstance(model, SpectralSegmenter)
    videos = [corpus.load(name, model.needs) for name in corpus.names]

    text = ""
    for column, (metric, title) in enumerate((("m_iou", "M_iou"), ("f_co", "F_co"))):
        people = [
            np.mean(
                [video.compare(other).metrics()[metric] for other in video.opinions[1:]] or np.nan
            )
            for video in videos
        ]
        rows = [
            [video.name, *(results[m]["videos"][video.name][metric] for m in METHODS), agreement]
            for video, agreement in zip(videos, people, strict=True)
        ]
        rows.append(["**mean**", *(results[m]["mean"][metric] for m in METHODS), np.mean(people)])
        for name, at in (("paper, detected shots", 0), ("paper, true shots", 1)):
            paper = (scores[at] for _, *scores in METHODS.values())
            rows.append([name, *(f"{pair[column]:.2f}" if pair else "" for pair in paper), ""])
        text += (
            markdown([title, *(m[0] for m in METHODS.values()), "other annotators"], rows) + "\n"
        )
    means: list[list[object]] = [
        [title, *(results[m]["mean"][s] for s in ("m_iou", "f_co")), *map(_pair, papers)]
        for m, (title, *papers) in METHODS.items()
        if m not in ("periodic", "longest_shots", "boundary")
    ]
    text += markdown(["method", "M_iou", "F_co", "paper, detected shots", "true shots"], means)
    write_text(out / "table1.md", text)
    print(text)

    first = videos[0]
    similarity = model.similarity(first.features, model.evidence(first.features))
    starts = np.flatnonzero(np.diff(first.scenes)) + 1
    detail = similarity[:_FIGURE_SHOTS, :_FIGURE_SHOTS]
    similarity_figure(detail, starts, f"{first.name}, held out").savefig(out / "figure2.png")


def _pair(scores: tuple[float, float] | None) -> str:
    return "{:.2f}/{:.2f}".format(*scores) if scores else ""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*")
    parser.add_argument("--out", type=Path, default=Path("outputs/table1"))
    parser.add_argument(
        "--siamese", action="append", default=[], metavar="OVERRIDE", help="for that run alone"
    )
    main(**vars(parser.parse_args()))
