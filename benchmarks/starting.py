"""What `init=scenes` gains from three films, and keeps of the shipped model.

SCENEDET_DATA=DIR python -m benchmarks.starting
"""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.runs import markdown, run_all
from scenedet.data.datasets.ovsd import Ovsd
from scenedet.data.datasets.planet_earth import PlanetEarth
from scenedet.models.store import load_model

_FILMS = 3  # the first by name


def main() -> None:
    data = Path(os.environ.get("SCENEDET_DATA", "data"))
    ovsd, earth = Ovsd(data / "ovsd"), PlanetEarth(data / "planet_earth")
    with TemporaryDirectory() as folder:
        out = Path(folder)
        shutil.copytree(ovsd.root, out / "few", ignore=shutil.ignore_patterns("videos"))
        for name in ovsd.names[_FILMS:]:
            (out / "few" / "scenes" / f"{name}_scenes.txt").unlink()
        few = ["data=ovsd", f"data.root='{out}/few'", "fold=none", "data.validation_videos=0"]
        run_all("train.py", {"tuned": [*few, "init=scenes"], "new": [*few, "model=boundary"]}, out)
        models = {
            "the shipped model": load_model("scenes").segmenter,
            "`init=scenes`": load_model(out / "tuned").segmenter,
            "from nothing": load_model(out / "new").segmenter,
        }
    rows = []
    for name, model in models.items():
        row: list[object] = [name]
        for corpus, names in ((ovsd, ovsd.names[_FILMS:]), (earth, earth.names)):
            videos = [corpus.load(video, model.needs) for video in names]
            each = [video.compare(model.segment(video.features)) for video in videos]
            row += [each[0].overall(each)[score] for score in ("m_iou", "f_co", "ap")]
        rows.append(row)
    heading = ["", "other films: M_iou", "F_co", "AP", "Planet Earth: M_iou", "F_co", "AP"]
    print(markdown(heading, rows))


if __name__ == "__main__":
    main()
