"""Drawn backgrounds and graphics for generated newscasts."""

from functools import cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scenedet.data.generated.newscast.script import Channel, View

Size = tuple[int, int]
_SKIES = ((96, 156, 222), (232, 164, 112), (150, 160, 174), (52, 62, 116), (150, 204, 222))
_GROUNDS = {
    "hills": (84, 128, 62),
    "sea": (40, 96, 140),
    "city": (98, 100, 112),
    "pitch": (52, 140, 66),
}


class _Canvas:
    """Drawing in shares of the width and height."""

    def __init__(self, size: Size, top: Any, bottom: Any) -> None:
        column = np.linspace(top, bottom, size[1]).clip(0, 255).astype(np.uint8)
        self.image = Image.fromarray(column[:, None]).resize(size, Image.Resampling.NEAREST)
        self._draw, self._size = ImageDraw.Draw(self.image), np.array(size)

    def shape(self, kind: str, points: Any, colour: Any) -> None:
        """A rectangle or ellipse by two corners, or a polygon."""
        pixels = (np.reshape(points, (-1, 2)) * self._size).ravel().tolist()
        getattr(self._draw, kind)(pixels, tuple(np.clip(colour, 0, 255).astype(int).tolist()))

    def text(self, x: float, y: float, words: str, height: float, anchor: str = "mm") -> None:
        font = _font(round(height * self._size[1]))
        self._draw.text((x * self._size[0], y * self._size[1]), words, "white", font, anchor)


def scenery(view: View, size: Size) -> Image.Image:
    """The views of one place share their sky and light."""
    light, rng = np.random.default_rng(view.place), np.random.default_rng(view.take)
    sky = light.choice(_SKIES) + light.normal(0, 12, 3) + rng.normal(0, 7, 3)
    ground = (_GROUNDS[view.scenery] + light.normal(0, 14, 3)) * rng.uniform(0.75, 1.25)
    canvas, horizon = _Canvas(size, sky * 0.85, sky + 110), rng.uniform(0.25, 0.65)
    for x, y, radius in rng.uniform(
        (0, 0, 0.04), (1, horizon * 0.7, 0.12), (rng.integers(2, 6), 3)
    ):
        canvas.shape("ellipse", (x - radius, y, x + radius, y + radius * 0.7), sky + 70)
    for depth in (0.45, 0.75, 1.0):
        colour, top = depth * ground + (1 - depth) * sky, horizon + (depth - 0.5) * (1 - horizon)
        {"city": _buildings, "pitch": _pitch}.get(view.scenery, _land)(canvas, rng, colour, top)
    for x, y in rng.uniform((0, horizon + 0.15), (1, 1), (rng.integers(3, 9), 2)):
        _prop(canvas, view.scenery, x, y, 0.25 * y * y, rng.uniform(30, 240, 3))
    return canvas.image


def _land(canvas: _Canvas, rng: np.random.Generator, colour: Any, top: float) -> None:
    x = np.linspace(0, 1, 40)
    waves = [np.sin(x * rng.uniform(3, 7) * k + rng.uniform(0, 7)) * 0.05 / k for k in (1, 3)]
    y = top + np.sum(waves, 0)
    canvas.shape("polygon", [*zip(x, y, strict=True), (1, 1), (0, 1)], colour)


def _buildings(canvas: _Canvas, rng: np.random.Generator, colour: Any, top: float) -> None:
    left = -0.05
    while left < 1:
        right, roof = left + rng.uniform(0.06, 0.16), min(top + rng.uniform(-0.25, 0.1), 0.95)
        wall = colour * rng.uniform(0.7, 1.2)
        canvas.shape("rectangle", (left, roof, right, 1), wall)
        for y in np.arange(roof + 0.04, min(roof + 0.3, 1), 0.08):
            canvas.shape("rectangle", (left + 0.015, y, right - 0.015, y + 0.025), wall + 28)
        left = right + rng.uniform(0, 0.04)


def _pitch(canvas: _Canvas, rng: np.random.Generator, colour: Any, top: float) -> None:
    slope = rng.uniform(-0.08, 0.08)
    for drop, paint in ((0, colour + 90), (0.012, colour * rng.uniform(0.8, 1.1))):
        corners = [(0, top + drop - slope), (1, top + drop + slope), (1, 1), (0, 1)]
        canvas.shape("polygon", corners, paint)


def _prop(canvas: _Canvas, scenery: str, x: float, y: float, size: float, paint: Any) -> None:
    """A tree, a boat or a person, standing at x and y."""

    def part(kind: str, points: list[float], colour: Any) -> None:
        canvas.shape(kind, np.reshape(points, (-1, 2)) * (size / 2, size) + (x, y), colour)

    if scenery == "hills":
        part("rectangle", [-0.05, -0.3, 0.05, 0], (70, 48, 32))
        part("polygon", [-0.35, -0.2, 0.35, -0.2, 0, -1.2], (20, 60, 30) + paint / 8)
    elif scenery == "sea":
        part("polygon", [-0.6, -0.2, 0.6, -0.2, 0.4, 0, -0.4, 0], paint)
        part("polygon", [-0.3, -0.25, 0.4, -0.25, -0.1, -1], (240, 240, 232))
    else:
        part("rectangle", [-0.09, -0.4, 0.09, 0], (36, 38, 50))
        part("rectangle", [-0.14, -0.78, 0.14, -0.4], paint)
        part("ellipse", [-0.09, -0.98, 0.09, -0.78], (206, 160, 126))


def studio(channel: Channel, size: Size) -> Image.Image:
    colour = np.array(channel.colour)
    canvas, rng = _Canvas(size, colour * 0.55, colour + 60), np.random.default_rng(channel.colour)
    _buildings(canvas, rng, colour * 0.6 + 12, 0.6)
    for x in (0.02, 0.26, 0.74, 0.98):
        canvas.shape("rectangle", (x - 0.006, 0, x + 0.006, 1), colour * 0.8 + 50)
    return canvas.image


def desk(channel: Channel, size: Size) -> Image.Image:
    canvas = _Canvas((size[0], size[1] // 8), (214, 220, 230), (96, 104, 122))
    canvas.shape("rectangle", (0, 0.45, 1, 0.62), channel.colour)
    return canvas.image


def chart(view: View, channel: Channel, size: Size) -> Image.Image:
    rng = np.random.default_rng(view.take)
    canvas = _Canvas(size, (236, 238, 242), (176, 184, 198))
    for left in np.arange(0.14, 0.85, 0.125):
        canvas.shape("rectangle", (left, rng.uniform(0.2, 0.7), left + 0.09, 0.85), channel.colour)
    return canvas.image


def advert(view: View, size: Size) -> Image.Image:
    rng = np.random.default_rng(view.take)
    colour = rng.permutation([210, 40, rng.uniform(40, 170)])
    canvas = _Canvas(size, colour, colour * 0.45)
    for x, y, radius in rng.uniform((0, 0, 0.03), (1, 1, 0.12), (9, 3)):
        canvas.shape(
            "ellipse", (x - radius, y - radius * 1.8, x + radius, y + radius * 1.8), colour + 30
        )
    canvas.text(0.5, 0.5, view.title, 0.15)
    return canvas.image


def logo(channel: Channel, size: Size) -> Image.Image:
    canvas = _Canvas((size[0] // 11, size[1] // 8), channel.colour, np.array(channel.colour) / 2)
    canvas.shape("rectangle", (0, 0.88, 1, 1), (250, 200, 60))
    canvas.text(0.5, 0.44, f"{channel.name[0].upper()}1", 0.72)
    return canvas.image


def lower_third(words: str, channel: Channel, size: Size) -> Image.Image:
    canvas = _Canvas(
        (size[0] * 9 // 10, size[1] // 8), channel.colour, np.array(channel.colour) / 2
    )
    canvas.shape("rectangle", (0, 0, 0.015, 1), (250, 200, 60))
    canvas.text(0.04, 0.5, words, 0.6, "lm")
    return canvas.image


@cache
def _font(pixels: int) -> Any:
    return ImageFont.load_default(pixels)
