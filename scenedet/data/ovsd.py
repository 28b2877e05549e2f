"""IBM's Open Video Scene Detection set, and any other with scenes as frame ranges, such as RAI."""

from dataclasses import dataclass

from scenedet.data.corpus import Corpus, Spans
from scenedet.data.tables import read_spans


@dataclass
class Ovsd(Corpus):
    """A film without a file in `shots/` has its shots detected."""

    name = "ovsd"
    labelled_in_shots = False
    how_to_get = (
        "Get the Open Video Scene Detection data set from IBM Research and lay it out as "
        "scenes/FILM_scenes.txt, with videos/FILM.mp4 or with shots/FILM.txt and "
        "features/NAME/FILM.npy."
    )

    def find_names(self) -> list[str]:
        return [path.stem.removesuffix("_scenes") for path in self.root.glob("scenes/*.txt")]

    def shot_spans(self, name: str) -> Spans | None:
        path = self.root / "shots" / f"{name}.txt"
        return read_spans(path) if path.exists() else None

    def scene_ends(self, name: str, spans: Spans | None) -> list[list[int]]:
        path = self.root / "scenes" / f"{name}.txt"
        path = path if path.exists() else path.with_stem(f"{name}_scenes")
        return [[end for _, end in read_spans(path)]]
