"""What `init=` makes of three films, scored on the other seven, for three choices of the three.

SCENEDET_DATA=DIR python -m benchmarks.starting
"""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from hydra import compose, initialize_config_dir

from benchmarks.runs import ROOT, markdown
from scenedet.data.datasets.ovsd import Ovsd
from scenedet.models.base import Model
from scenedet.models.boundary.model import Boundary
from scenedet.models.store import SavedModel, load_model, save_model
from scenedet.training.adapting import with_shift
from scenedet.training.train import train

STARTS = {"the shipped model": 0, "too many scenes": 2, "too few scenes": -2}  # added to each logit
_CHOICES = 3
_SCALE_ALONE = ["data.validation_videos=0"]  # No new weights are kept.


def trained(start: Path, data: Path, overrides: list[str]) -> Model:
    out = data / start.name
    run = [f"init='{start}'", f"data.root='{data}'", f"output_dir='{out}'", *overrides]
    with initialize_config_dir(str(ROOT / "conf"), version_base="1.3"):
        train(compose("train", ["model=boundary", "data=ovsd", "fold=none", *run]))
    return load_model(out).segmenter


def main() -> None:
    ovsd = Ovsd(Path(os.environ.get("SCENEDET_DATA", "data")) / "ovsd")
    shipped = load_model("scenes").segmenter
    assert isinstance(shipped, Boundary)
    videos = [ovsd.load(name, shipped.needs) for name in ovsd.names]
    choices = [ovsd.names[first::_CHOICES][:3] for first in range(_CHOICES)]

    def scores(model: Model, seen: list[str]) -> list[float]:
        each = [v.compare(model.segment(v.features)) for v in videos if v.name not in seen]
        return [each[0].overall(each)[score] for score in ("m_iou", "f_co")]

    rows = []
    with TemporaryDirectory() as folder:
        out = Path(folder)
        for number, names in enumerate(choices):
            shutil.copytree(ovsd.root, out / str(number), ignore=shutil.ignore_patterns("videos"))
            for name in set(ovsd.names) - set(names):
                (out / str(number) / "scenes" / f"{name}_scenes.txt").unlink()
        for title, shift in STARTS.items():
            start, place = with_shift(shipped, shift), out / f"shift{shift}"
            save_model(SavedModel(start), place)
            before = np.array([scores(start, names) for names in choices])
            extra = _SCALE_ALONE if shift else []
            tuned = (trained(place, out / str(number), extra) for number in range(_CHOICES))
            after = np.array([*map(scores, tuned, choices, strict=True)])
            rows.append([title, *before.mean(0), *after.mean(0), *(after - before).min(0)])
    heading = [
        "start",
        "before: M_iou",
        "F_co",
        "after: M_iou",
        "F_co",
        "least gain: M_iou",
        "F_co",
    ]
    print(markdown(heading, rows))


if __name__ == "__main__":
    main()
