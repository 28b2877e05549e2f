"""The footage that training takes are filmed from: real videos, and drawn places."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenedet.data.generated.footage import Location, film
from scenedet.data.generated.layers import log_uniform
from scenedet.data.generated.takes import Stock
from scenedet.data.generated.textures import palette
from scenedet.formats.labels.transitions import read_transitions
from scenedet.media.decode.container import open_video

_REAL_SIZE, _DRAWN_SIZE = (192, 108), (64, 36)
_LEAST_FRAMES, _MOST_FRAMES, _MOST_SHOTS = 16, 120, 100
_CLEAR_FRAMES = 2


def real_stock(video: Path) -> Stock:
    """The stretches between the transitions that are listed beside the video."""
    labels = video.with_suffix(".transitions.csv")
    transitions = read_transitions(labels) or [] if labels.exists() else []
    with open_video(video) as (container, stream):
        stride = max(round(float(stream.average_rate or 25) / 27), 1)
        edges = [(0, 0), *((t.start_frame, t.end_frame) for t in transitions), (stream.frames, 0)]
        spans = [
            range(first, min(first + stride * _MOST_FRAMES, end - _CLEAR_FRAMES), stride)
            for (_, start), (end, _) in pairwise(edges)
            for first in range(start + _CLEAR_FRAMES, end, 3 * stride * _MOST_FRAMES)
        ]
        spans = [span for span in spans if len(span) >= _LEAST_FRAMES][:_MOST_SHOTS]
        shots = [np.zeros((len(span), *_REAL_SIZE[::-1], 4), np.uint8) for span in spans]
        places = {
            f: row
            for span, shot in zip(spans, shots, strict=True)
            for f, row in zip(span, shot, strict=True)
        }
        for index, frame in enumerate(container.decode(stream)):
            if index in places:
                small = frame.reformat(*_REAL_SIZE, "rgba", interpolation="POINT", threads=1)
                places[index][:] = small.to_ndarray()
    return Stock(shots, 1 if transitions else 0.5, 0.3)


def drawn_stock(real: Sequence[Stock], shots: int = 500) -> Stock:
    """Figures before backdrops, in all manner of motion. Half are cut out of real pictures."""
    rng, filmed = np.random.default_rng(0), []

    def still(size: int) -> NDArray:
        stock = real[int(rng.integers(len(real)))]
        picture = stock.shots[int(rng.integers(len(stock.shots)))][0, ..., :3].astype(np.float32)
        rows, columns = (np.arange(size) * side // size for side in picture.shape[:2])
        return picture[rows][:, columns]

    for index in range(shots):
        if index % 2 == 0:
            place = Location.make(rng, palette(rng))
            if real and rng.random() < 0.5:
                alphas = [figure[..., 3:] for figure in place.figures]
                place = Location(still(192), [np.dstack([still(len(a)) * a, a]) for a in alphas])
        take = film(rng, place, 90, _DRAWN_SIZE, log_uniform(rng, 0.08, 2.5)).clip(0, 255)
        filmed.append(np.zeros((*take.shape[:3], 4), np.uint8))
        filmed[-1][..., :3] = take + 0.5
    return Stock(filmed, 1.5, 0.9)
