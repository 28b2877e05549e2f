"""Films and magazines for the boundary model, cut anew from the shots of a labelled video.

Each scene of the video serves as a place, and its shots as the camera set-ups there.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scenedet.data.datamodules.augmentation import Reel
from scenedet.data.datasets.rhythms import Rhythm
from scenedet.features.picture.colour import HISTOGRAMS

_NEW_VIEW, _CAMEO = (0.6, 0.9), (0.4, 0.8)  # how much of a picture changes
_ESTABLISHING, _INSERT, _MOVING_ON = 0.6, 0.03, 0.2  # chances
_DISAGREEMENT = 0.15


class _Take(NamedTuple):
    """A shot of the video, with the share of its picture that is changed."""

    shot: int
    change: float = 0.0


class _Style(NamedTuple):
    """How often a set-up returns and how changed, and how often one of an earlier scene does."""

    returns: float
    change: NDArray
    cameos: float


def as_film(reel: Reel, rhythms: Sequence[Rhythm], rng: Generator, most_shots: int) -> Reel:
    """The shot lengths and scenes of a real film, with set-ups that return as in dialogue."""
    is_plain = rng.random() < 0.3  # as a stronger network would see it
    change = np.array((0.05, 0.5) if is_plain else (0.2, 0.8)) * rng.uniform(0.5, 1.1)
    style = _Style(rng.uniform(0, 0.5), change, rng.uniform(0, 0.3))
    places, odd = cycle(_places(reel, rng)), _oddest_first(reel)
    lengths = _paced(rhythms[int(rng.integers(len(rhythms)))], rng)
    scenes: list[list[_Take]] = []
    for seconds in lengths:
        takes = _filmed(len(seconds), places, scenes[-1] if scenes else [], style, rng)
        if rng.random() < _ESTABLISHING:
            takes[0] = _Take(odd[rng.integers(len(odd), size=4).min()])
        for at in np.flatnonzero(rng.random(len(takes)) < _INSERT):
            takes[at] = _Take(rng.choice(odd))
        scenes.append(takes)
    arrays = _pictured(reel, scenes, 0.6 if is_plain else 0.2, rng)
    film = Reel(arrays, np.concatenate(lengths), _as_people_mark(lengths, rng))
    return film.take(np.arange(min(len(film.seconds), most_shots)))


def as_magazine(reel: Reel, rng: Generator) -> Reel:
    """Short items, some with an interview, and a studio to which the programme returns."""
    places = _places(reel, rng)
    studio, links = rng.choice(places[0], 3), rng.uniform(0.2, 1)
    shots, pace = _log_uniform(rng, 40, 300), _log_uniform(rng, 0.4, 1.1)
    scenes: list[list[_Take]] = []
    lengths: list[NDArray] = []
    for place in places[1:] or places:
        if rng.random() < links:
            cameras = np.resize(rng.permutation(studio), rng.geometric(0.35))
            scenes.append([_Take(shot, rng.uniform(0.05, 0.4)) for shot in cameras])
            lengths.append(rng.lognormal(2, 0.7, len(cameras)))
        item = [_Take(shot) for shot in place[: rng.integers(4, 20)]]
        guest = rng.choice(place)
        for _ in range(rng.integers(4) * rng.integers(2)):
            item.insert(rng.integers(len(item)) + 1, _Take(guest, rng.uniform(0.05, 0.4)))
        scenes.append(item)
        lengths.append(rng.choice(reel.seconds, len(item)) * pace * rng.lognormal(0, 0.3))
        if sum(map(len, scenes)) >= shots:
            break
    return Reel(_pictured(reel, scenes, 0.5, rng), np.concatenate(lengths), _owners(scenes)[None])


def _paced(rhythm: Rhythm, rng: Generator) -> list[NDArray]:
    """Scenes in a row, at another pace, and cut short in the middle, more so in a short film."""
    shots = _log_uniform(rng, 60, 450)
    pace = np.exp(rng.uniform(-0.2, 0.2 + 1.8 * rng.random()))
    kept = min(1, rng.uniform(0.5, 1) * (shots / 300) ** 0.45)
    contrast, first = rng.uniform(1, 1.25), rng.integers(len(rhythm))
    lengths: list[NDArray] = []
    while sum(map(len, lengths)) < shots:
        scene = rhythm[(first + len(lengths)) % len(rhythm)]
        count = max(1, round(len(scene) * kept))
        scene = np.concatenate([scene[: (count + 1) // 2], scene[len(scene) - count // 2 :]])
        own_pace = pace * rng.lognormal(rng.normal(0, 0.25), 0.25, count)
        lengths.append(4 * (scene / 4) ** contrast * own_pace)
    return lengths


def _filmed(
    count: int, places: Iterator[NDArray], before: list[_Take], style: _Style, rng: Generator
) -> list[_Take]:
    """One scene. It may move on to a second place, and show someone from the scene `before`."""
    returns = np.clip(rng.normal(style.returns, 0.25), 0, 0.9)
    unseen = list(next(places))
    takes = [_Take(unseen.pop(0))]
    while len(takes) < count:
        recent = list(dict.fromkeys(take.shot for take in takes[:0:-1]))[1:6]
        if not unseen and count - len(takes) > 2 and rng.random() < _MOVING_ON:
            unseen = list(next(places))
        if recent and rng.random() < returns:
            back = min(rng.geometric(0.6), len(recent)) - 1
            takes.append(_Take(recent[back], rng.uniform(*style.change)))
        elif before and rng.random() < style.cameos:
            takes.append(_Take(before[rng.integers(len(before))].shot, rng.uniform(*_CAMEO)))
        elif unseen:
            takes.append(_Take(unseen.pop(0)))
        else:
            takes.append(_Take(takes[rng.integers(len(takes))].shot, rng.uniform(*_NEW_VIEW)))
    return takes


def _pictured(
    reel: Reel, scenes: list[list[_Take]], likeness: float, rng: Generator
) -> dict[str, NDArray]:
    """The takes' features. Each scene leans, by up to `likeness`, to the look of one of them."""
    shot, change = (np.array(each) for each in zip(*(t for s in scenes for t in s), strict=True))
    owner, other = _owners(scenes), rng.integers(len(reel.seconds), size=len(shot))
    model = np.array([scene[rng.integers(len(scene))].shot for scene in scenes])[owner]
    lean = rng.uniform(0.3, 1.7, (len(scenes), 1))
    arrays = {}
    for name, rows in reel.arrays.items():
        if name in HISTOGRAMS:
            mixed = rows[shot] + change[:, None] ** 2 * (rows[other] - rows[shot])
            mixed += (lean * rng.uniform(0, 0.7)).clip(max=0.9)[owner] * (rows[model] - mixed)
            arrays[name] = mixed + rng.uniform(0, 0.5) * (rng.choice(rows) - mixed)  # a grade
        else:  # Numbers are swapped and not blended, as a blend would look like every other.
            half = rows[:, rng.permutation(rows.shape[1])[: rows.shape[1] // 2 + 1]]
            leans = rng.random((len(scenes), half.shape[1])) < lean * rng.uniform(0, likeness)
            mixed = np.where(leans[owner], half[model], half[shot])
            changes = rng.random(mixed.shape) < 0.8 * change[:, None]
            arrays[name] = np.where(changes, half[other], mixed)
    return {name: rows.astype(np.float32) for name, rows in arrays.items()}


def _as_people_mark(scenes: list[NDArray], rng: Generator) -> NDArray:
    """People pass over some changes and mark others a shot off. Exact labels teach false trust."""
    starts = np.flatnonzero(np.diff(_owners(scenes))) + 1
    starts = starts[rng.random(len(starts)) > _DISAGREEMENT]
    starts += rng.choice([-1, 1], len(starts)) * (rng.random(len(starts)) < _DISAGREEMENT)
    return np.searchsorted(np.sort(starts), np.arange(sum(map(len, scenes))), "right")[None]


def _places(reel: Reel, rng: Generator) -> list[NDArray]:
    """The shots of each scene that most annotators see: in order, so that they are akin, or not."""
    starts = np.flatnonzero((np.diff(reel.scenes) != 0).mean(0) >= 0.5) + 1
    places = np.split(np.arange(len(reel.seconds)), starts)
    order = np.roll(range(len(places)), rng.integers(len(places)))
    return [places[at] for at in (order if rng.random() < 0.4 else rng.permutation(order))]


def _oddest_first(reel: Reel) -> NDArray:
    rows = np.sqrt(np.abs(reel.arrays.get("embedding", reel.seconds[:, None])))
    return np.argsort(rows @ rows.mean(0) / np.linalg.norm(rows, axis=1).clip(1e-6))


def _owners(scenes: Sequence[Sequence[object] | NDArray]) -> NDArray:
    return np.repeat(range(len(scenes)), [*map(len, scenes)])


def _log_uniform(rng: Generator, least: float, most: float) -> float:
    return float(np.exp(rng.uniform(np.log(least), np.log(most))))
