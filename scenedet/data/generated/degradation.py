"""What light, layout, grading, cameras and codecs do to a whole film, across its cuts."""

import numpy as np
from numpy.typing import NDArray

from scenedet.data.generated.layers import (
    averaged,
    blurred,
    colour,
    log_uniform,
    pasted,
    pattern,
    per_frame,
)
from scenedet.media.frames import planes

_RGB_TO_YUV = np.array([[65.5, 128.6, 25], [-37.8, -74.2, 112], [112, -93.8, -18.2]], "f") / 255
_PLAIN_CONTRAST, _MOST_PLAIN_SHARE = 2, 0.06


def recorded(rng: np.random.Generator, film: NDArray, shown: NDArray) -> NDArray:
    """The thumbnails of the frames `shown`. `film` is changed."""
    if rng.random() < 0.2:
        film *= film / 255
    if rng.random() < 0.3:
        film *= log_uniform(rng, 0.1, 1)
    if rng.random() < 0.1:
        film[:] = film.mean(1, keepdims=True)
    # On a plain card, another light would be another picture.
    can_be_lit = (film.std((2, 3)).max(1) < _PLAIN_CONTRAST).mean() < _MOST_PLAIN_SHARE
    if rng.random() < 0.13 * can_be_lit:
        _coloured_lights(rng, film[_stretch(rng, film)])
    film = _laid_out(rng, film)
    count = len(film)
    luma = _RGB_TO_YUV[0] @ film.reshape(count, 3, -1) + 16
    chroma = _RGB_TO_YUV[1:] @ averaged(film, 2).reshape(count, 3, -1) + 128
    thumbnails = np.concatenate([luma, chroma.reshape(count, -1)], 1)
    for chance, light in ((0.1, _flicker), (0.1, _strobe), (0.07, _turning_hues)):
        if rng.random() < chance * can_be_lit:
            light(rng, *planes(thumbnails[_stretch(rng, film)]))
    if rng.random() < 0.5:
        thumbnails = thumbnails.clip(16, 235)
    thumbnails += _noise(rng, thumbnails, rng.choice([0, 0.1, 0.3, 1.5]))
    if rng.random() < 0.08:  # A change of rate that blends each frame with its nearer neighbour.
        phase = (np.arange(count) * rng.uniform(0.04, 0.4) % 1 - 0.5).astype(np.float32) * 0.9
        others = thumbnails.take(np.arange(count) + np.sign(phase).astype(int), 0, mode="clip")
        thumbnails += (others - thumbnails) * np.abs(phase)[:, None]
    thumbnails = thumbnails[shown]
    if rng.random() < 0.6:  # A codec's errors build up, and each keyframe makes others.
        groups = np.arange(len(shown)) // rng.integers(12, 150)
        errors = _noise(rng, thumbnails[: groups[-1] + 1], rng.choice([0.2, 0.6, 1.5]))
        thumbnails += np.take(errors, groups, 0)
        thumbnails += _noise(rng, thumbnails, rng.choice([0, 0.05, 0.2]))
    if rng.random() < 0.45:
        _pulsing(rng, planes(thumbnails)[0])
    return thumbnails.clip(0, 255)


def shown_frames(rng: np.random.Generator, count: int, hold: int) -> NDArray:
    """Each picture held for `hold` frames, and at times a change of rate that repeats more."""
    repeat = rng.choice([1, 25 / 24, 1.2, 1.25, 2], p=[0.8, 0.04, 0.05, 0.08, 0.03])
    frames = np.arange(0, count - 1, 1 / repeat if hold == 1 else 1).astype(int)
    return frames // hold * hold


def _pulsing(rng: np.random.Generator, luma: NDArray) -> None:
    """At a low bit rate, fine detail wears away until a keyframe restores it."""
    groups, age = np.divmod(np.arange(len(luma)), period := rng.integers(20, 60))
    detail = luma - blurred(luma, 0.7)
    errors = rng.normal(rng.normal(0, 0.3), 1, (groups[-1] + 1, *luma.shape[1:])).astype("f")
    wear = per_frame(age / period * rng.uniform(0.05, 0.4))[:, 0]
    luma += wear * errors[groups] * (detail + 2 * np.sign(detail)).clip(-15, 15)


def _noise(rng: np.random.Generator, like: NDArray, most: float) -> NDArray | float:
    if not most:
        return 0.0
    pool = rng.standard_normal(1 << 15, np.float32) * np.float32(most * rng.random())
    rows = np.lib.stride_tricks.sliding_window_view(pool, like.shape[1])
    return rows[rng.integers(len(rows), size=len(like))]


def _stretch(rng: np.random.Generator, film: NDArray) -> slice:
    start = rng.integers(len(film) // 2)
    return slice(None) if rng.random() < 0.5 else slice(start, start + len(film) // 2)


def _laid_out(rng: np.random.Generator, film: NDArray) -> NDArray:
    """A frame around the picture that the detector has not cropped, a logo or a ticker."""
    ground = np.zeros_like(film[0])
    if rng.random() < 0.12:
        width, height = rng.permutation(
            [rng.uniform(0.45, 1), rng.choice([1, rng.uniform(0.7, 1)])]
        )
        plain = ground + (colour(rng) + 10 * pattern(rng, 2)) * rng.choice([0, 1])
        film = pasted(plain, film, [(1 - width) / 2, (1 - height) / 2, width, height])
    if rng.random() < 0.15:
        film[:, :, -rng.integers(1, 5) :, : rng.integers(3, 33)] = colour(rng)
    return film


def _beats(rng: np.random.Generator, frames: int) -> NDArray:
    """For each frame, how often the lights have changed: to a rhythm, or by chance."""
    period = log_uniform(rng, 3, 30)
    if rng.random() < 0.5:
        return (np.arange(frames) / round(period)).astype(int)
    return np.cumsum(rng.random(frames) < 1 / period)


def _coloured_lights(rng: np.random.Generator, film: NDArray) -> None:
    depth, unevenness = rng.uniform(0.2, 0.9), rng.uniform(0, 0.25)
    lamps = [
        np.exp(depth * colour(rng, -1.5, 0.7) + unevenness * pattern(rng, 3)) for _ in range(5)
    ]
    film *= np.stack(lamps)[_beats(rng, len(film)) % rng.integers(2, 6)]
    film.clip(0, 255, out=film)


def _turning_hues(rng: np.random.Generator, luma: NDArray, chroma: NDArray) -> None:
    beats = _beats(rng, len(luma))
    angles = per_frame(rng.uniform(0, 2 * np.pi, beats[-1] + 1)[beats])
    centred = (chroma - 128) * rng.uniform(0.8, 2.2)
    across = centred[:, ::-1] * np.array([-1, 1], "f")[:, None, None]
    chroma[:] = 128 + centred * np.cos(angles) + across * np.sin(angles)
    luma += per_frame(rng.uniform(-1, 0.5, beats[-1] + 1)[beats] * rng.uniform(0, 70))[:, 0]


def _flicker(rng: np.random.Generator, luma: NDArray, chroma: NDArray) -> None:
    """Old film, or lamps that beat against the shutter."""
    change = per_frame(rng.uniform(-1, 1, len(luma)) * rng.uniform(0.03, 0.3))[:, 0]
    luma += change * (luma - 16 if rng.random() < 0.5 else 120)
    if rng.random() < 0.6:
        chroma[:] = 128


def _strobe(rng: np.random.Generator, luma: NDArray, _: NDArray) -> None:
    period = int(rng.integers(2, 13))
    is_on = np.arange(len(luma)) % period < rng.integers(1, min(period, 4))
    if rng.random() < 0.25:
        is_on = rng.random(len(luma)) < 1 / period
    if rng.random() < 0.5:
        luma += per_frame(np.where(is_on, rng.uniform(20, 130), -rng.uniform(0, 90)))[:, 0]
    else:
        gains = np.where(is_on, rng.uniform(1, 3), log_uniform(rng, 0.1, 1))
        luma[:] = 16 + (luma - 16) * per_frame(gains)[:, 0]
