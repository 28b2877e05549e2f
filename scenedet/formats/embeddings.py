"""A result's embeddings as a NumPy archive, for search."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.files import PathLike
from scenedet.timeline import Segmentation


@dataclass(frozen=True, eq=False)
class Embeddings:
    """A row of `vectors` for each segment. Only those of one `model` can be compared.

    Rows have unit length, so a dot product is a cosine. A segment without words has zeros.
    """

    model: str
    source: str
    vectors: NDArray[np.float32]
    starts: NDArray
    ends: NDArray
    titles: list[str]

    @classmethod
    def of(cls, result: Segmentation) -> Self:
        rows = [segment.embedding for segment in result.segments if segment.embedding is not None]
        if not result.embedding_model or len(rows) < len(result.segments):
            raise ScenedetError(
                f"the {result.task} of {result.source} have no embeddings: "
                "`scenes`, `stories` and `chapters` make them as they detect"
            )
        starts, ends = np.array([(segment.start, segment.end) for segment in result.segments]).T
        vectors = unit_length(np.array(rows, np.float32))
        return cls(result.embedding_model, result.source, vectors, starts, ends, result.titles)

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, **vars(self))


def load_embeddings(path: PathLike) -> Embeddings:
    """Read the `.npz` file that `-o` or `export` wrote."""
    try:
        with np.load(path, allow_pickle=False) as archive:
            arrays = {spec.name: archive[spec.name] for spec in fields(Embeddings)}
    except OSError as error:
        raise ScenedetError(f"cannot read {path}: {error.strerror or error}") from error
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
        raise ScenedetError(f"{path} is not a file of scenedet's embeddings") from error
    texts = {name: arrays[name].tolist() for name in ("model", "source", "titles")}
    return Embeddings(**arrays | texts)


def unit_length(rows: NDArray) -> NDArray:
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-9)
