"""Generated camera takes, with the motion and light that a cut detector must not fall for."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from scenedet.data.generated.motion import path, ramp
from scenedet.data.generated.textures import clouds, palette, texture


@dataclass(frozen=True)
class Location:
    """A backdrop, and figures with an alpha channel to move before it."""

    backdrop: NDArray
    figures: list[NDArray]

    @classmethod
    def make(cls, rng: np.random.Generator, colours: NDArray) -> Location:
        figures = []
        for _ in range(3):
            distance = np.hypot(*np.mgrid[-1:1:64j, -1:1:64j])
            alpha = (6 * (0.6 - distance + 0.15 * clouds(rng, 64, 2))).clip(0, 1) * (
                distance < 0.95
            )
            skin = texture(rng, colours if rng.random() < 0.5 else palette(rng), 64)
            figures.append(np.dstack([skin * alpha[..., None], alpha]).astype(np.float32))
        return cls(texture(rng, colours), figures)


def film(
    rng: np.random.Generator,
    place: Location,
    frames: int,
    size: tuple[int, int],
    energy: float,
    *,
    calm: bool = False,
) -> NDArray:
    """One take as (frames, height, width, 3) floats. `energy` is 1 for brisk motion.

    A `calm` take never has the sweeping movements that others get by chance.
    """
    # Hand-held and close, so that the whole picture is replaced.
    restless = rng.random() < 0.15 and not calm
    pace = rng.uniform(1.5, 4) if restless else energy * np.exp(rng.normal(0, 0.5))
    camera = pace * (rng.random() < 0.7)
    centre = rng.normal(0, 0.22, 2) + path(rng, frames, 0.012 * camera)
    if rng.random() < 0.15 and not calm:  # a steady pan or tilt
        centre += np.outer(np.arange(frames) - frames / 2, rng.normal(0, 0.012, 2))
    if rng.random() < 0.25 * min(pace, 1):  # a whip pan or a jolt
        centre += np.outer(ramp(rng, frames, rng.uniform(1, 7)), rng.normal(0, [0.6, 0.25]))
    zoom, roll = (path(rng, frames, 0.006 * camera) * [1, 0.5]).T
    scale = np.exp(rng.uniform(-1.8, -0.4) + zoom.clip(-1, 1))
    grid = _grid(size, centre, scale, roll)
    take = _sample(place.backdrop, grid, "reflection")
    if rng.random() < 0.5:  # detail finer than the samples, which flickers as it moves
        grain = rng.normal(1, rng.uniform(0, 0.25), (128, 128, 1)).astype(np.float32)
        take *= _sample(grain, grid * rng.uniform(2, 10), "reflection")

    for figure in place.figures[: rng.integers(restless, 4)]:
        centre = rng.normal(0, [0.6, 0.25]) + path(rng, frames, 0.03 * pace)
        grow, turn = path(rng, frames, 0.02 * pace).T
        scale = np.exp(rng.uniform(-0.3, 1.3) - restless * rng.uniform(0, 1) + grow.clip(-0.8, 1))
        if rng.random() < 0.15 * min(pace, 1) + 0.03:  # passes close to the lens, or comes in
            passage = ramp(rng, frames, rng.uniform(2, 12)) - rng.choice([0, 0.5, 1])
            centre += np.outer(passage, rng.permutation([rng.choice([-5, 5]), rng.normal()]))
            scale = np.full(frames, rng.uniform(0.5, 1.6))
        grid = _grid(size, centre, scale, turn)
        limbs = torch.from_numpy(path(rng, frames, 0.02 * pace)).float()[:, None, None]
        layer = _sample(figure, grid + limbs.clamp(-0.4, 0.4) * (3 * grid.flip(3)).sin(), "zeros")
        take = take * (1 - layer[:, 3:]) + layer[:, :3]
    if rng.random() < 0.3:  # motion blur
        take[1:] = take[1:].lerp(take[:-1], rng.uniform(0.1, 0.5))
    return take.permute(0, 2, 3, 1).numpy()


def _grid(size: tuple[int, int], centre: NDArray, scale: NDArray, roll: NDArray) -> torch.Tensor:
    """Where each pixel of each frame looks, as (frames, height, width, 2) from -1 to 1."""
    width, height = size
    pixels = np.linspace(-1, 1, width) + 1j * np.linspace(-1, 1, height)[:, None] * height / width
    turned, shift = (scale * np.exp(1j * roll)).astype("F"), (centre @ [1, 1j]).astype("F")
    places = pixels.astype("F") * turned[:, None, None] + shift[:, None, None]
    return torch.view_as_real(torch.from_numpy(places))


def _sample(image: NDArray, grid: torch.Tensor, edge: str) -> torch.Tensor:
    source = torch.from_numpy(image).permute(2, 0, 1).contiguous().expand(len(grid), -1, -1, -1)
    return torch.nn.functional.grid_sample(source, grid, padding_mode=edge, align_corners=False)
