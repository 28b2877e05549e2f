"""Score detected shot transitions against labelled ones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from scenedet.timeline import Transition

TOLERANCE_FRAMES = 2


@dataclass(frozen=True)
class Matches:
    """The labels that were hit, with the detection that hit each, and what is left of both."""

    hits: list[tuple[Transition, int]]
    misses: list[Transition]
    false_alarms: list[int]

    @classmethod
    def of(cls, labels: Sequence[Transition], detected_frames: Iterable[int]) -> Self:
        """A detection within two frames of a label's span hits it.

        Further detections in a gradual span, and all in one of kind `unsure`, count neither way.

        >>> labels = [Transition("cut", 10, 10), Transition("fade", 40, 60)]
        >>> Matches.of(labels, [11, 25, 45, 55]).f1
        0.8
        """
        hit: dict[int, int] = {}
        false_alarms = []
        for frame in detected_frames:
            near = [
                index
                for index, label in enumerate(labels)
                if frame - label.start_frame >= -TOLERANCE_FRAMES
                and frame - max(label.end_frame - 1, label.start_frame) <= TOLERANCE_FRAMES
            ]
            if free := [i for i in near if i not in hit and labels[i].kind != "unsure"]:
                hit[free[0]] = frame
            elif all(labels[index].kind == "cut" for index in near):
                false_alarms.append(frame)
        misses = [t for index, t in enumerate(labels) if index not in hit and t.kind != "unsure"]
        return cls([(labels[index], frame) for index, frame in hit.items()], misses, false_alarms)

    @property
    def f1(self) -> float:
        return f1(len(self.hits), len(self.misses) + len(self.false_alarms))


def f1(hits: int, errors: int) -> float:
    return 2 * hits / (2 * hits + errors) if hits or errors else 1.0
