"""Generated still pictures, from which generated footage is filmed."""

import string

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont


def palette(rng: np.random.Generator) -> NDArray:
    """Eight related RGB colours."""
    base = rng.uniform(50, 190) + rng.normal(0, 35, 3) * rng.random()
    spread = rng.normal(0, rng.uniform(15, 70), (8, 1)) + rng.normal(0, rng.uniform(2, 40), (8, 3))
    return (base + spread).clip(0, 255)


def clouds(rng: np.random.Generator, size: int, roughness: float) -> NDArray:
    """Noise of unit variance whose amplitude falls with frequency to the power `roughness`."""
    frequency = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size))
    frequency[0, 0] = np.inf
    noise = np.fft.irfft2(np.fft.rfft2(rng.normal(size=(size, size))) / frequency**roughness)
    return (noise / noise.std()).astype(np.float32)


def texture(rng: np.random.Generator, colours: NDArray, size: int = 192) -> NDArray:
    """Overlapping shapes under uneven light, which has the statistics of photographs."""
    image = Image.new("RGB", (size, size), _pick(rng, colours))
    draw = ImageDraw.Draw(image)
    if rng.random() < 0.4:
        draw.rectangle((0, rng.uniform(0.35, 0.65) * size, size, size), _pick(rng, colours))
    shapes = int(np.exp(rng.uniform(1.5, 6)))
    for radius in np.sort(size * 0.4 * rng.uniform(0.03, 1, shapes) ** 2.5)[::-1] + 1:
        centre, half = rng.uniform(0, size, 2), radius * np.exp(rng.normal(0, 0.5, 2))
        shape = draw.ellipse if rng.random() < 0.6 else draw.rectangle
        shape([*(centre - half), *(centre + half)], _pick(rng, colours))
    light = 1 + rng.uniform(0.03, 0.4) * clouds(rng, size, rng.uniform(1.0, 2.2))
    return (np.asarray(image, np.float32) * light[..., None]).clip(0, 255)


def lettering(
    rng: np.random.Generator, width: int, height: int, *, is_title: bool = False
) -> NDArray:
    """Lines of made-up words, as a mask from 0 to 1. A title's are few, large and bold."""
    image = Image.new("L", (width, height))
    size = int(height / rng.uniform(1.2, 3) if is_title else width / rng.uniform(13, 45)) + 1
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(size)
    top, spacing, letters = (
        size // 2,
        rng.uniform(1.1, 2.5),
        rng.integers(6, 12 if is_title else 50),
    )
    while top < height - size // 2:
        line = "".join(rng.choice([*string.ascii_letters, *"     "], rng.integers(4, letters)))
        draw.text((width / 2, top), line, 255, font, "mm", stroke_width=is_title * size // 12)
        top += (
            size if is_title else int(size * spacing * rng.choice([1, 2, 4], p=[0.75, 0.15, 0.1]))
        )
    return np.asarray(image, np.float32) / 255


def _pick(rng: np.random.Generator, colours: NDArray) -> tuple[int, ...]:
    colour, shift = colours[rng.integers(len(colours))].tolist(), rng.normal(0, 8)
    return tuple(int(min(max(c + shift, 0), 255)) for c in colour)
