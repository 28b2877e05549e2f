"""What a user may ask of a segmentation."""

import math
from dataclasses import dataclass

from scenedet.errors import ScenedetError


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Wishes for the number and length of scenes. With none, the content sets both.

    `detail` scales the number of scenes: 0.5 asks for about half as many, 2 for about twice.
    The others are kept exactly, or refused where no segmentation can keep them.
    """

    detail: float = 1.0
    count: int | None = None
    min_count: int | None = None
    max_count: int | None = None
    min_seconds: float | None = None
    max_seconds: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not 0 < value < math.inf:
                raise ScenedetError(f"{name} must be above 0, not {value}")
            if name.endswith("count") and value is not None and value != int(value):
                raise ScenedetError(f"{name} must be a whole number, not {value}")
        if self.fewest > self.most or self.shortest > self.longest:
            raise ScenedetError(f"these limits contradict each other: {self}")
        if self.longest < 1:
            raise ScenedetError(f"max_seconds must be at least 1, not {self.max_seconds}")

    def __str__(self) -> str:
        return ", ".join(f"{name}={value:g}" for name, value in self.given().items())

    def given(self) -> dict[str, float]:
        defaults = vars(Limits())
        return {name: value for name, value in vars(self).items() if value != defaults[name]}

    def kept_by(self, scene_seconds: list[float]) -> bool:
        """Whether scenes of these lengths, found without limits, can stay as they are."""
        return (
            self.detail == 1
            and self.fewest <= len(scene_seconds) <= self.most
            and self.shortest <= min(scene_seconds) <= max(scene_seconds) <= self.longest
        )

    @property
    def fewest(self) -> int:
        return int(max(self.count or 1, self.min_count or 1))

    @property
    def most(self) -> float:
        return min(self.count or math.inf, self.max_count or math.inf)

    @property
    def shortest(self) -> float:
        return self.min_seconds or 0.0

    @property
    def longest(self) -> float:
        return self.max_seconds or math.inf


NO_LIMITS = Limits()
