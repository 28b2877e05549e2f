"""The frames of a generated newscast. Each shot is drawn once, and then only panned or mouthed."""

import zlib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scenedet.data.generated.newscast import sets
from scenedet.data.generated.newscast.people import person
from scenedet.data.generated.newscast.script import Channel, Line, View

Camera = Callable[[int, bool], Image.Image]
"""A shot's picture, given the frame's number in it and whether someone is speaking."""

BLACK_SECONDS, GRADUAL_SECONDS, TEXT_DELAY_SECONDS = 0.6, 1.2, 0.4
_PAN_ROOM, _PAN_SECONDS = 1.3, 12


def frames(
    channel: Channel, lines: list[Line], edges: NDArray, size: sets.Size, rate: int
) -> Iterator[NDArray]:
    """`edges` has the frame at which each line's pictures start, and the frame count."""
    logo = sets.logo(channel, size)
    corner = (np.multiply(channel.logo_corner, size) - np.divide(logo.size, 2)).astype(int).tolist()
    view = lines[0].views[0]
    camera, shot_start, last = _camera(view, channel, size, rate), 0, None
    for line, (start, end) in zip(lines, pairwise(edges.tolist()), strict=True):
        cuts = shot_starts(line, start, end)
        banner = line.screen_text and sets.lower_third(line.screen_text, channel, size)
        outgoing = last
        for frame in range(start, end):
            if frame in cuts:
                view, shot_start = cuts[frame], frame
                camera = _camera(view, channel, size, rate)
            seconds = (frame - start) / rate
            picture = camera(frame - shot_start, seconds > line.pause / 2)
            if outgoing:
                picture = _joined(outgoing, picture, line.transition, seconds + 0.5 / rate)
            last, picture = picture, picture.copy()
            if line.transition == "black" and seconds < BLACK_SECONDS:
                picture.paste(0, (0, 0, *size))
            else:
                if view.logo:
                    picture.paste(logo, corner)
                if banner and seconds >= TEXT_DELAY_SECONDS:
                    picture.paste(banner, (size[0] // 20, size[1] * 4 // 5))
            yield np.asarray(picture)


def shot_starts(line: Line, start: int, end: int) -> dict[int, View]:
    """A line's views share its frames evenly."""
    return {start + (end - start) * k // len(line.views): v for k, v in enumerate(line.views)}


def _joined(old: Image.Image, new: Image.Image, transition: str, seconds: float) -> Image.Image:
    done = seconds / GRADUAL_SECONDS
    if done >= 1 or transition not in ("dissolve", "wipe"):
        return new
    if transition == "dissolve":
        return Image.blend(old, new, done)
    wiped = old.copy()
    wiped.paste(new.crop((0, 0, round(done * new.width), new.height)))
    return wiped


def _camera(view: View, channel: Channel, size: sets.Size, rate: int) -> Camera:
    rng, (width, height) = np.random.default_rng(view.take), size
    if view.kind == "footage":
        wide = sets.scenery(view, (round(width * _PAN_ROOM), height))
        room = wide.width - width
        speed, start = rng.choice([0, 1, 2]) * room / _PAN_SECONDS / rate, rng.choice([0, room])

        def panned(frame: int, _speaking: bool) -> Image.Image:
            left = abs(int(start) - min(round(frame * speed), room))
            return wide.crop((left, 0, left + width, height))

        return panned
    if view.kind in ("chart", "advert"):
        still = sets.chart(view, channel, size) if view.kind == "chart" else sets.advert(view, size)
        return lambda _frame, _speaking: still
    poses = _anchor(view, channel, size) if view.kind == "anchor" else _guest(view, size)
    return lambda _frame, speaking: poses[int(speaking and rng.random() < 0.5)]


def _anchor(view: View, channel: Channel, size: sets.Size) -> list[Image.Image]:
    studio, (width, height) = sets.studio(channel, size), size
    if view.take % 3:  # an inset over the shoulder
        inset = Image.new("RGB", (width * 3 // 10 + 2, height * 7 // 20 + 2), "white")
        inset.paste(sets.scenery(view, size).resize((inset.width - 2, inset.height - 2)), (1, 1))
        studio.paste(
            inset, (round(width * (0.63 if channel.anchor_x < 0.5 else 0.06)), height // 4)
        )
    poses = _before(studio, _presenter(channel, height * 4 // 5), channel.anchor_x, 0.92)
    desk = sets.desk(channel, size)
    for pose in poses:
        pose.paste(desk, (0, height - desk.height))
    return poses


@cache
def _presenter(channel: Channel, side: int) -> list[Image.Image]:
    return person(zlib.crc32(channel.name.encode()), side, long_hair="+f" in channel.voice)


def _guest(view: View, size: sets.Size) -> list[Image.Image]:
    figure = person(view.place, size[1] * 9 // 10, long_hair=view.place % 2 == 0)
    return _before(sets.scenery(view, size), figure, 0.3 + view.take % 5 / 10, 1)


def _before(
    background: Image.Image, figure: list[Image.Image], x: float, bottom: float
) -> list[Image.Image]:
    poses = [background.copy() for _ in figure]
    for pose, sprite in zip(poses, figure, strict=True):
        corner = (
            round(x * pose.width - sprite.width / 2),
            round(bottom * pose.height - sprite.height),
        )
        pose.paste(sprite, corner, sprite)
    return poses
