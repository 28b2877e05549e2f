"""Our own story model: a temporal network over the paper's features and over the text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.programme import Programme
from scenedet.models.base import check_weights
from scenedet.models.fusion import PAPER_FEATURES, Fusion
from scenedet.models.news_net.inputs import (
    FIRST_COLUMNS,
    SECOND_COLUMNS,
    SENTENCE_COLUMNS,
    STATE_SIZE,
    TEXT_FEATURES,
    Inputs,
    net_inputs,
)
from scenedet.models.news_net.network import story_logits, weight_shapes
from scenedet.models.settings import within
from scenedet.timeline import Segmentation

_SCALED = {"measures": sum(SENTENCE_COLUMNS.values()), "states": STATE_SIZE}
_MOST_DEVIATIONS = 6
_POOLED_SECONDS = 2


@dataclass
class NewsNet(Fusion):
    """An ensemble of `members` networks, each with `width` channels over a second's `columns`."""

    features: Sequence[str] = (*PAPER_FEATURES, *TEXT_FEATURES)
    members: int = within(3, 1, 16)
    width: int = within(16, 1, 128)
    columns: Sequence[str] = tuple(FIRST_COLUMNS)

    offered = (*PAPER_FEATURES, *TEXT_FEATURES)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.columns = tuple(self.columns)
        if not self.columns or {*self.columns} - SECOND_COLUMNS.keys():
            raise ScenedetError(f"columns must be among {', '.join(SECOND_COLUMNS)}")
        self.weights: dict[str, NDArray] = {}
        self._scaling: dict[str, NDArray] = {}

    def prepare(
        self, programmes: Sequence[Programme], truths: Sequence[Segmentation], seed: int
    ) -> None:
        super().prepare(programmes, truths, seed)
        if self._scaling:
            return
        sums = {name: np.zeros((3, size)) for name, size in _SCALED.items()}
        for inputs in (net_inputs(self, programme, self.columns) for programme in programmes):
            for name, total in sums.items():
                rows = getattr(inputs, name).astype(np.float32)
                total += [(rows**power).sum(0) for power in range(3)]
        for name, (count, total, squares) in sums.items():
            mean = total / count.clip(1)
            spread = np.sqrt((squares / count.clip(1) - mean**2).clip(0))
            # What never varied in training must not count later.
            factor = np.where(spread > 1e-3, 1 / spread.clip(1e-3), 0)
            self._scaling[f"{name}_scaling"] = np.array([mean, factor], np.float32)

    def inputs(self, programme: Programme) -> Inputs:
        inputs, scaled = net_inputs(self, programme, self.columns), {}
        for name in _SCALED:
            mean, factor = self._scaling[f"{name}_scaling"]
            rows = (getattr(inputs, name) - mean) * factor
            scaled[name] = rows.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)
        return inputs._replace(**scaled)

    def evidence(self, programme: Programme) -> NDArray:
        """Doubt between neighbouring seconds is no doubt that a story starts: the best gets all."""
        logits = story_logits(self.weights, self.inputs(programme))
        each = (0.5 + np.tanh(logits / 2, dtype=float) / 2).mean(0)
        near = sliding_window_view(np.pad(each, _POOLED_SECONDS), 2 * _POOLED_SECONDS + 1)
        return np.where(each == near.max(1), 1 - (1 - near).prod(1), each)

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return weight_shapes(self.members, self.width, len(self.columns))

    def tensors(self) -> dict[str, NDArray]:
        return super().tensors() | self._scaling | self.weights

    def restore(self, tensors: Mapping[str, NDArray]) -> None:
        super().restore(tensors)
        scaling = {f"{name}_scaling": (2, size) for name, size in _SCALED.items()}
        own = {name: tensor for name, tensor in tensors.items() if name != "transition_words"}
        check_weights(own, self.shapes() | scaling)
        self._scaling = {name: own.pop(name) for name in scaling}
        self.weights = own
