"""Videos whose every frame shows its own number, with a beep at each of `archive.CUTS`."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from scenedet.media.video import VideoReader
from scenedet.timeline import Segmentation, Shot
from tests.archive import CUTS

BITS = 8


def pictures(frames, turns=0):
    """Bars for the number's bits, and a band along the top that tells which way is up."""
    bits = np.arange(len(frames))[:, None] >> np.arange(BITS) & 1
    grey = np.repeat(40 + 170 * bits, 20, 1)[:, None].repeat(96, 1)
    grey[:, :16] = 125
    return np.rot90(grey[..., None].repeat(3, 3), -turns, (1, 2))


def number_of(rgb):
    height, width, _ = rgb.shape
    assert abs(rgb[: height // 8].mean() - 125) < 25, "the picture is not upright"
    levels = rgb[height * 2 // 3, (2 * np.arange(BITS) + 1) * width // (2 * BITS), 1]
    return int((levels > 125) @ 2 ** np.arange(BITS))


def write(form, path, turns=0):
    return replace(form, pictures=lambda frames: pictures(frames, turns)).write(path)


def result_of(path, cuts=CUTS):
    """Shots at the given frames, timed as detection times them."""
    reader = VideoReader(path)
    for _ in reader.blocks():
        pass
    timing = reader.timing()
    seconds = timing.edge_seconds.tolist()
    spans = pairwise([0, *cuts, len(seconds) - 1])
    shots = [Shot(seconds[a], seconds[b], a, b) for a, b in spans]
    return Segmentation.of_shots(path.name, timing.frame_rate, shots), timing.edge_seconds
