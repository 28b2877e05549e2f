"""BBC Planet Earth, as labelled by AImageLab."""

from dataclasses import dataclass
from pathlib import Path

from scenedet.data.datasets.tables import Spans, file_named, files_by_stem, read_rows, read_spans
from scenedet.data.scene_corpus import SceneCorpus
from scenedet.errors import ScenedetError


@dataclass
class PlanetEarth(SceneCorpus):
    """`annotator` gives the truth. Models that learn from mean labels see the others too."""

    annotator: int = 0

    name = "planet_earth"
    labelled_in_shots = True
    how_to_get = (
        "Get the BBC Planet Earth data set from AImageLab (aimagelab.ing.unimore.it) and lay it "
        "out as annotations/shots/EPISODE.txt and annotations/scenes/annotator_0/EPISODE.txt, with "
        "videos/EPISODE.mp4 or features/NAME/EPISODE.npy."
    )

    def find_names(self) -> list[str]:
        return list(files_by_stem(self.root / "annotations" / "shots", ".txt"))

    def video_stems(self, name: str) -> list[str]:
        return [name, f"bbc_{name[:2]}"]

    def shot_spans(self, name: str) -> Spans:
        return read_spans(file_named(self.root / "annotations" / "shots", f"{name}.txt"))

    def scene_ends(self, name: str, spans: Spans | None, frames: int) -> list[list[int]]:
        assert spans
        folder = self.root / "annotations" / "scenes"
        truth = file_named(folder / f"annotator_{self.annotator}", f"{name}.txt")
        files = [file_named(other, truth.name) for other in sorted(folder.glob("annotator_*"))]
        others = [path for path in files if path != truth and path.exists()]
        return [_ends(path, spans) for path in (truth, *others)]


def _ends(path: Path, spans: Spans) -> list[int]:
    """The file lists each scene's first shot, and ends with the number of shots."""
    first_shots = {len(spans)}
    for number, row in read_rows(path):
        if bad := [shot for shot in row if not 0 <= shot <= len(spans)]:
            raise ScenedetError(f"{path}, line {number}: no shot {bad[0]} among {len(spans)}")
        first_shots.update(row)
    return [spans[shot - 1][1] for shot in sorted(first_shots - {0})]
