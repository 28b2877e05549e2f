"""MovieNet-318, with its published split."""

import json
from dataclasses import dataclass
from functools import cached_property

from scenedet.data.datasets.tables import Spans, file_named, files_by_stem, read_rows, read_spans
from scenedet.data.folds import Split
from scenedet.data.scene_corpus import SceneCorpus
from scenedet.errors import ScenedetError
from scenedet.features.cache import file_identity
from scenedet.features.picture.descriptors import PictureFeatures
from scenedet.features.video import Needs, VideoFeatures
from scenedet.files import read_text
from scenedet.media.keyframes import read_image


@dataclass
class MovieNet(SceneCorpus):
    """Pictures are `keyframes_folder/ID/shot_0003_img_{0,1,2}.jpg`."""

    frame_rate: float = 24
    keyframes_folder: str = "240P"

    name = "movienet"
    labelled_in_shots = True
    how_to_get = (
        "Get MovieNet's scene labels from movienet.github.io and lay them out as label318/ID.txt, "
        "shot_movie318/ID.txt and meta/split318.json, with keyframes in 240P/ID/ or with "
        "features/NAME/ID.npy."
    )

    def find_names(self) -> list[str]:
        return list(files_by_stem(self.root / "label318", ".txt"))

    @property
    def folds(self) -> int:
        return 1

    @property
    def test_names(self) -> list[str]:
        return self._published.test

    def split(self, fold: int | None, seed: int) -> Split:
        split = self._published
        return Split(split.training + split.test, split.validation, []) if fold is None else split

    def shot_spans(self, name: str) -> Spans:
        return read_spans(file_named(self.root / "shot_movie318", f"{name}.txt"), columns=5)

    def scene_ends(self, name: str, spans: Spans | None, frames: int) -> list[list[int]]:
        """A row is a shot, and 1 if a scene ends with it. So is -1, as in the published code."""
        assert spans
        path, last_shots = file_named(self.root / "label318", f"{name}.txt"), {len(spans) - 1}
        for number, (shot, label, *_) in read_rows(path, 2):
            if not 0 <= shot < len(spans) or label not in (-1, 0, 1):
                raise ScenedetError(
                    f"{path}, line {number}: expected a shot below {len(spans)}, then 0, 1 or -1"
                )
            if label:
                last_shots.add(shot)
        return [[spans[shot][1] for shot in sorted(last_shots)]]

    def from_pixels(self, name: str, needs: Needs, spans: Spans | None) -> VideoFeatures:
        folder = self.root / self.keyframes_folder / name
        if spans is None:
            return super().from_pixels(name, needs, spans)
        if not folder.is_dir():
            raise self.missing(name, needs, f"{self.keyframes_folder}/{name}/", True)
        self.check_extractable(needs)
        count = needs.network.frames_per_shot
        chosen = [1, *(int(3 * (part + 0.5) / count) for part in range(count))]
        files = [
            [folder / f"shot_{shot:04}_img_{image}.jpg" for image in chosen]
            for shot in range(len(spans))
        ]
        pictures = PictureFeatures(needs, tuple(file_identity(row[0]) for row in files))
        arrays = pictures.cached() or pictures.extract(
            (read_image(middle), [*map(read_image, others)]) for middle, *others in files
        )
        return VideoFeatures(
            self.timed(name, spans), arrays, pictures.embedding_name, pictures.keyframes
        )

    @cached_property
    def _published(self) -> Split:
        path = self.root / "meta" / "split318.json"
        try:
            parts = json.loads(read_text(path))
            return Split(*(sorted(map(str, parts[part])) for part in ("train", "val", "test")))
        except json.JSONDecodeError as error:
            raise ScenedetError(f"{path}, line {error.lineno}: {error.msg}") from error
        except (ValueError, KeyError, TypeError) as error:
            raise ScenedetError(f"{path} should hold the lists train, val and test") from error
