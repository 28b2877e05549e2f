"""Which network describes a picture, and how the picture is given to it."""

from dataclasses import dataclass, replace
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.features.cache import digest, file_identity
from scenedet.features.hub import WEIGHTS_FILE, model_identity

RANDOM = "random"


@dataclass(frozen=True)
class Backbone:
    """`name` is `alexnet`, `caffenet` or a timm network.

    `weights` is None for the network's published ones, a file, the name of one of torchvision's,
    or `random`. A picture is squashed to the size, or with `crop` cut to it. A shot's embedding is
    the mean over `frames_per_shot` evenly spread pictures.
    """

    name: str = "timm/vit_small_patch14_dinov2.lvd142m"
    weights: str | None = None
    width: int = 168
    height: int = 98
    frames_per_shot: int = 2
    crop: bool = False

    def __post_init__(self) -> None:
        # timm reads a colon or a slash as a place to load from, which a saved model may not choose.
        if {":", "/", "\\"} & set(self.name.removeprefix("timm/")):
            raise ScenedetError(f"'{self.name}' is not alexnet, caffenet or a timm network")
        if not (16 <= min(self.size) <= max(self.size) <= 1024 and 1 <= self.frames_per_shot <= 16):
            raise ScenedetError(
                "a backbone takes 1 to 16 frames a shot, of 16 to 1024 pixels a side"
            )
        if self.weights_file:  # A saved model must find it from any folder.
            object.__setattr__(self, "weights", str(self.weights_file.expanduser().absolute()))

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def weights_file(self) -> Path | None:
        return Path(self.weights) if self.weights and Path(self.weights).suffix else None

    @property
    def label(self) -> str:
        """The name of the features. Features of two different names are not interchangeable."""
        weights = f"[{Path(self.weights).name}]" if self.weights else ""
        shape = f"{self.width}x{self.height}{'crop' if self.crop else ''}x{self.frames_per_shot}"
        return f"{self.name.removeprefix('timm/')}{weights}@{shape}"

    @property
    def graph_name(self) -> str:
        """The name under which the package may ship the network's graph."""
        return f"{self.name.removeprefix('timm/')}@{self.width}x{self.height}"

    @property
    def network_key(self) -> str:
        """Changes whenever the network's output for a picture might."""
        name = self.name.removeprefix("timm/")
        weights = file_identity(self.weights_file) if self.weights_file else self.weights
        if weights is None and "." in name:  # With its tag, a name is also that of a repository.
            weights = model_identity(f"timm/{name}", WEIGHTS_FILE)
        return digest(name, weights, self.size)


SMALL = Backbone(width=98, height=56)
"""The default network on smaller pictures. It groups shots as well, in a third of the time."""
SKIMMING = replace(SMALL, frames_per_shot=1)
