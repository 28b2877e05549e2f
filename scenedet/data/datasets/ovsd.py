"""IBM's Open Video Scene Detection set, and any other with scenes as frame ranges, such as RAI."""

import re
from dataclasses import dataclass

from scenedet.data.datasets.tables import Spans, file_named, files_by_stem, read_spans
from scenedet.data.scene_corpus import SceneCorpus


@dataclass
class Ovsd(SceneCorpus):
    """A film without a file in `shots/` has its shots detected."""

    name = "ovsd"
    labelled_in_shots = False
    how_to_get = (
        "Get the Open Video Scene Detection data set from IBM Research and lay it out as "
        "scenes/FILM_scenes.txt, with videos/FILM.mp4 or with shots/FILM.txt and "
        "features/NAME/FILM.npy."
    )

    def find_names(self) -> list[str]:
        stems = files_by_stem(self.root / "scenes", ".txt")
        return [*{re.sub("(?i)_scenes$", "", stem) for stem in stems}]

    def shot_spans(self, name: str) -> Spans | None:
        path = file_named(self.root / "shots", f"{name}.txt")
        return read_spans(path) if path.exists() else None

    def scene_ends(self, name: str, spans: Spans | None, frames: int) -> list[list[int]]:
        path = file_named(self.root / "scenes", f"{name}.txt")
        scenes = read_spans(
            path if path.exists() else file_named(path.parent, f"{name}_scenes.txt")
        )
        scenes.check_within(frames, name)
        return [[end for _, end in scenes]]
