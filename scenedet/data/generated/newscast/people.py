"""Drawn people for generated newscasts, shaded enough for the face detector."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

_SIZE = 200  # of the square in which the coordinates below are given
_SKINS = ((236, 194, 164), (214, 164, 126), (182, 130, 94), (148, 102, 72))
_HAIRS = ((38, 28, 24), (84, 54, 32), (122, 86, 44), (96, 96, 100))
_CLOTHES = ((36, 42, 62), (58, 58, 64), (30, 84, 92), (104, 44, 62), (70, 84, 52))


def person(seed: int, side: int, *, long_hair: bool) -> list[Image.Image]:
    """Head and shoulders on a clear square: with the mouth shut, and with it open."""
    rng = np.random.default_rng(seed)
    skin, hair, clothes = (tuple(rng.choice(c).tolist()) for c in (_SKINS, _HAIRS, _CLOTHES))

    def shade(share: float) -> tuple[int, ...]:
        return tuple(min(int(value * share), 255) for value in skin)

    figure = Image.new("RGBA", (_SIZE, _SIZE), (*hair, 0))
    draw = ImageDraw.Draw(figure)
    draw.rounded_rectangle((59, 8, 141, 128 if long_hair else 78), 40, hair)
    draw.rounded_rectangle((22, 130, 178, 260), 44, clothes)
    draw.polygon([(78, 126), (122, 126), (112, 200), (88, 200)], (236, 238, 242))
    draw.rounded_rectangle((85, 96, 115, 138), 14, shade(0.78))
    if not long_hair:
        draw.polygon([(94, 138), (106, 138), (103, 148), (108, 200), (92, 200), (97, 148)], "brown")
    for lapel in ([(78, 127), (68, 156), (88, 196)], [(122, 127), (132, 156), (112, 196)]):
        draw.polygon(lapel, tuple(value + 18 for value in clothes))

    # Light from the front: the brow, cheeks and nose are bright, and the eyes lie in shadow.
    light = Image.new("RGB", figure.size, shade(0.74))
    lit = ImageDraw.Draw(light)
    lit.ellipse((70, 22, 130, 114), shade(0.97))
    for x in (85, 115):
        lit.ellipse((x - 12, 53, x + 12, 69), shade(0.62))
        lit.ellipse((x - 10, 72, x + 10, 86), shade(1.08))
    lit.ellipse((78, 30, 122, 48), shade(1.08))
    lit.rectangle((97, 48, 103, 80), shade(1.14))
    lit.ellipse((90, 82, 110, 89), shade(0.62))
    lit.ellipse((90, 103, 110, 107), shade(0.8))
    head = Image.new("L", figure.size)
    ImageDraw.Draw(head).ellipse((64, 20, 136, 120), 255)
    figure.paste(light.filter(ImageFilter.BoxBlur(3)), mask=head)
    draw.chord((63, 10, 137, 58), 175, 360, hair)
    for x in (85, 115):
        draw.arc((x - 12, 51, x + 12, 63), 210, 330, hair, 3)
        draw.ellipse((x - 8, 59, x + 8, 66), (214, 208, 202), shade(0.35))
        draw.ellipse((x - 4, 59, x + 4, 66), (44, 32, 28))

    poses = []
    for gap in (0, 2):
        draw.ellipse((87, 94, 113, 101 + gap), (shade(0.78)[0], *shade(0.5)[1:]))
        draw.ellipse((89, 97 - gap // 2, 111, 98 + gap), (64, 26, 28))
        poses.append(figure.resize((side, side), Image.Resampling.BILINEAR))
    return poses
