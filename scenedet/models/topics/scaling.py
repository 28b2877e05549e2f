"""Standardise the measures, reduce the states to their main directions, and look up the phrases."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from scenedet.features.text.multilingual import SIZE, STATES
from scenedet.models.topics.inputs import MEASURES, Inputs

_DIRECTIONS = (64, 64, 32) * STATES[0]  # of the mean, the opening and the close, for each layer
STATE_COLUMNS = sum(_DIRECTIONS)
PHRASES = 1 << 15
SCALING_SHAPES = {
    "measure_scaling": (2, MEASURES),
    "state_directions": (SIZE, STATE_COLUMNS),
    "known_phrases": (PHRASES,),
}
_LEAST_PROGRAMMES = 8
_MOST_DEVIATIONS, _MOST_PROGRAMMES, _MOST_SENTENCES = 6, 200, 100


def fitted_scaling(programmes: Sequence[Inputs]) -> dict[str, NDArray]:
    """From an even sample of the sentences."""
    sample = programmes[:: len(programmes) // _MOST_PROGRAMMES + 1]
    measures = np.vstack([each.measures for each in sample])
    parts = np.vstack(
        [_parts(each.states)[:: len(each.states) // _MOST_SENTENCES + 1] for each in sample]
    )
    directions = []
    for rows, count in zip(parts.swapaxes(0, 1), _DIRECTIONS, strict=True):
        variances, vectors = np.linalg.eigh(rows.T @ rows / len(rows))
        variances = variances[-count:].clip(1e-4)
        # Halfway to white: the weak directions count for more, but not as much as the strong.
        directions.append(vectors[:, -count:] / (variances * variances.mean()) ** 0.25)
    return {
        "measure_scaling": np.array([measures.mean(0), measures.std(0) + 0.01], np.float32),
        "state_directions": np.hstack(directions, dtype=np.float32),
        "known_phrases": _common_phrases(programmes),
    }


def _common_phrases(programmes: Sequence[Inputs]) -> NDArray[np.uint32]:
    """Sorted, after one or more zeros. A rarer phrase would only let the network learn by heart."""
    uses = np.concatenate([np.unique(each.phrases[each.phrases > 0]) for each in programmes])
    phrases, counts = np.unique(uses, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[: PHRASES - 1]
    kept = np.sort(phrases[commonest[counts[commonest] >= _LEAST_PROGRAMMES]])
    return np.pad(kept, (PHRASES - len(kept), 0))


def scaled(inputs: Inputs, scaling: Mapping[str, NDArray]) -> Inputs:
    """A phrase becomes its row in the network's table, or 0 if it is unknown."""
    mean, spread = scaling["measure_scaling"]
    measures = ((inputs.measures - mean) / spread).clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)
    directions = np.split(scaling["state_directions"], np.cumsum(_DIRECTIONS)[:-1], 1)
    states = map(np.matmul, _parts(inputs.states).swapaxes(0, 1), directions, strict=True)
    known = scaling["known_phrases"]
    rows = np.searchsorted(known, inputs.phrases).clip(max=PHRASES - 1)
    phrases = np.where(known[rows] == inputs.phrases, rows, 0).astype(np.int32)
    return Inputs(measures, inputs.pace, np.hstack([*states]), phrases)


def _parts(states: NDArray) -> NDArray:
    """The opening and the close less the sentence's subject, and all less the programme's mean.

    That mean holds most of what tells the language, the show and the speaker.
    """
    parts = states.astype(np.float32)
    parts[:, :, 1:] -= parts[:, :, :1]
    parts -= parts.mean(0)
    return parts.reshape(len(parts), -1, SIZE)
