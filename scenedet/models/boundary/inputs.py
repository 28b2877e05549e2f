"""What the boundary model sees: how alike nearby shots are, and how long they last.

It never sees an embedding itself. Each similarity is measured against that of distant shots in the
same video, so weights that were learned with one network work with another.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.models.base import unit_rows
from scenedet.models.boundary.context import CONTEXTS

REACH = 10  # each shot is compared with this many after it
_DISTANT_SHOTS = 30
_USUAL_SHOT_SECONDS = 5.5


class Inputs(NamedTuple):
    """`pairs` is (shots, REACH, pair inputs) and `shots` is (shots, shot inputs).

    `exists` is (shots, REACH, 1), and 0 for pairs that reach past the end.
    """

    pairs: NDArray
    exists: NDArray
    shots: NDArray


def boundary_inputs(
    arrays: Mapping[str, NDArray], seconds: NDArray, channels: Sequence[str]
) -> Inputs:
    """`seconds` are the shots' durations."""
    count = len(seconds)
    ahead = np.arange(count)[:, None] + np.arange(1, REACH + 1)
    partner = ahead.clip(max=count - 1)
    distant = np.triu(np.ones((count, count), bool), max(min(_DISTANT_SHOTS, count // 3), 1))
    pairs: list[NDArray] = []
    shots: list[NDArray] = []
    length = log_lengths(seconds)
    scores: list[NDArray] = []
    for channel in (name for name in channels if name not in CONTEXTS):
        if channel == "duration":
            middles = np.exp(length).cumsum() - np.exp(length) / 2
            shots.append(length)
            pairs.append(np.log(middles[partner] - middles[:, None] + 0.1) - 1.5)
            continue
        feature = feature_for(channel, arrays)
        similarity = (
            CHANNELS[channel][feature](arrays[feature]) if feature else np.zeros((count, count))
        )
        near, usual = np.take_along_axis(similarity, partner, 1), similarity[distant]
        scores.append(((similarity - usual.mean()) / (usual.std() + 0.01)).clip(-4, 6))
        pairs.append(np.take_along_axis(scores[-1], partner, 1))
        if channel == "embedding":  # A repeated camera set-up stands out in the ratio of distances.
            pairs.append(-np.log((1 - near).clip(0) / (1.001 - np.median(usual)) + 0.05))
        if channel in ("embedding", "colour", "hue"):  # An ordinary shot is like many by chance.
            ordinary = similarity.mean(1)
            shots.append((ordinary - ordinary.mean()) / (ordinary.std() + 1e-3))
    overall = np.mean(scores or [np.zeros((count, count))], 0)
    shots += [
        row for name in channels if name in CONTEXTS for row in CONTEXTS[name](overall, length)
    ]
    # In a short video even distant shots may share a scene, so the network is told the length.
    shots.append(np.full(count, 5 / count**0.5))
    own = np.stack(shots, 1, dtype=np.float32)
    pairs.append(np.broadcast_to(np.log(np.arange(1, REACH + 1)) - 1.3, ahead.shape))
    joined = np.stack(pairs, 2), own[:, None].repeat(REACH, 1), own[partner]
    exists = (ahead < count)[..., None].astype(np.float32)
    return Inputs(np.concatenate(joined, 2, dtype=np.float32), exists, own)


def feature_for(channel: str, arrays: Container[str]) -> str | None:
    return next((feature for feature in CHANNELS[channel] if feature in arrays), None)


def log_lengths(seconds: NDArray) -> NDArray:
    """Not against this video's pace: fast cutting makes no more scenes."""
    return np.log(seconds.clip(0.3, 90) / _USUAL_SHOT_SECONDS)


def _cosine(rows: NDArray) -> NDArray:
    unit = unit_rows(rows)
    return unit @ unit.T


def _whitened(rows: NDArray, shrinkage: float) -> NDArray:
    """Cosines after damping the directions in which this video varies most."""
    centred = (rows - rows.mean(0)).astype(float)
    if centred.shape[1] > len(rows):  # The same geometry in fewer dimensions.
        centred = np.transpose(np.linalg.qr(centred.T, "r"))
    scatter = centred.T @ centred
    scatter += np.eye(len(scatter)) * (shrinkage * scatter.trace() + 1e-6)
    return _cosine((centred @ np.linalg.cholesky(np.linalg.inv(scatter))).astype(np.float32))


def _rooted(embedding: NDArray) -> NDArray:
    """Square roots keep a few strong activations from deciding every comparison."""
    return unit_rows(np.sign(embedding) * np.sqrt(np.abs(embedding)))


def _embedding(rows: NDArray) -> NDArray:
    return _cosine(_rooted(rows))


def _whitened_embedding(rows: NDArray) -> NDArray:
    return _whitened(_rooted(rows), 0.01)


def _blur(count: int, width: float, *, circular: bool = False) -> NDArray:
    apart = np.abs(np.arange(count) - np.arange(count)[:, None])
    apart = np.minimum(apart, count - apart) if circular else apart
    weights = np.exp(-0.5 * (np.arange(count) / width).clip(max=6) ** 2, dtype=np.float32)[apart]
    return weights / weights.sum(0)


def _neighbourhoods(embedding: NDArray) -> NDArray:
    """Two shots are alike if the shots that resemble them lie in the same parts of the video."""
    similarity = _whitened_embedding(embedding).clip(0) ** 2
    np.fill_diagonal(similarity, 0)
    profiles = similarity @ _blur(len(similarity), 2)
    return _cosine(profiles - profiles.mean(0))


def _hue(histograms: NDArray) -> NDArray:
    hues = histograms[:, :180]
    return _cosine(np.sqrt(hues @ _blur(hues.shape[1], 2, circular=True)))


def _whitened_hue(histograms: NDArray) -> NDArray:
    return _whitened_colour(histograms[:, :180])


def _colour(histograms: NDArray) -> NDArray:
    return _cosine(np.sqrt(histograms))


def _whitened_colour(histograms: NDArray) -> NDArray:
    return _whitened(histograms**0.25, 0.02)


def _standardised(rows: NDArray) -> NDArray:
    return _cosine((rows - rows.mean(0)) / (rows.std(0) + 0.1))


CHANNELS: dict[str, dict[str, Callable[[NDArray], NDArray]]] = {
    "embedding": {"embedding": _embedding},
    "whitened": {"embedding": _whitened_embedding},
    "neighbourhoods": {"embedding": _neighbourhoods},
    "colour": {"palette": _colour, "hue": _hue, "rgb": _colour, "embedding": _embedding},
    "whitened_colour": {
        "palette": _whitened_colour,
        "hue": _whitened_hue,
        "rgb": _whitened_colour,
        "embedding": _whitened_embedding,
    },
    "hue": {"hue": _hue, "embedding": _embedding},
    "whitened_hue": {"hue": _whitened_hue, "embedding": _whitened_embedding},
    "audio": {"audio": _standardised, "embedding": _embedding},
    "words": {"words": _cosine, "embedding": _embedding},
}
"""Each similarity: the features that it reads, best first, and the way from rows to a matrix.

The embedding stands in where nothing else can, as zeros would say that all shots are strangers.
"""
