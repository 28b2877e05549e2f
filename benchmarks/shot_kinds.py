"""Hard kinds of video with known transitions, made from labelled clips by FFmpeg and Pillow.

None of this code makes training footage.
"""

import subprocess
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import cycle, islice, pairwise
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from scenedet.media.write.video import write_video
from scenedet.media.write.xfade import joined
from scenedet.timeline import Transition

Film = tuple[NDArray | list[NDArray], list[Transition]]
_SIZE, _RATE = (320, 180), 24
_H264 = "-c:v libx264 -preset veryfast"
_WORDS = [
    "the",
    "river",
    "model",
    "gives",
    "each",
    "result",
    "a",
    "small",
    "number",
    "of",
    "clear",
    "steps",
    "within",
    "our",
    "plan",
]
_FILTERS = {
    "cuts as filmed": "null",
    "on a 9:16 canvas": "scale=180:102,pad=180:320:0:109",
    "in a box": "scale=224:126,pad=320:180:90:10:navy",
    "flicker": "hue=s=0,eq=brightness='0.16*(random(0)-0.5)':eval=frame",
    "strobe": "eq=brightness='if(lt(mod(n,6),2),0.45,-0.3)':eval=frame",
    "stage lights": "hue=h='120*floor(n/8)':s=2,eq=brightness='-0.2*mod(floor(n/8),2)':eval=frame",
    "held drawings": "framestep=4,fps=24",
    "darkened to 20%": "colorlevels=romax=0.2:gomax=0.2:bomax=0.2,format=yuv420p",
}
_JOINS = {
    "dissolves and fades": ["fade", "fadeblack", "fade", "fadewhite"],
    "wipes": ["wipeleft", "wipedown", "wiperight", "radial"],
    "pushes": ["slideleft", "slideup", "slideright", "slidedown"],
    "irises": ["circleopen", "circleclose"],
}
_COPIES = {
    **{f"{rate} fps": f"-vf fps={rate} {_H264}" for rate in (30, 50, 60)},
    "MPEG-2": "-c:v mpeg2video -q:v 5",
    "VP9": "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -b:v 300k",
}


class Kinds:
    """`parts` are videos at 24 frames a second, their transitions, and the frames to use."""

    def __init__(self, parts: list[tuple[Path, list[Transition], range]], folder: Path) -> None:
        self._parts, self._folder = parts, folder
        self._edges, position = [], 0
        for _, transitions, frames in parts:
            inside = (t.start_frame for t in transitions if t.start_frame in frames[1:])
            self._edges += [position + frame - frames.start for frame in (frames.start, *inside)]
            position += len(frames)
        self._edges.append(position)

    def videos(self) -> Iterator[tuple[str, Path, list[Transition]]]:
        """Each kind's name, video and truth. A video that is in the folder is not made again."""
        plain, _ = self._written("plain", lambda: (self._frames, []))
        for name, filters in _FILTERS.items():
            held = 4 if "framestep" in filters else 1
            truth = _cuts([-(-cut // held) * held for cut in self._edges[1:-1]])
            yield name, self._converted(plain, name, f"-vf {filters} {_H264}"), truth
        makers: dict[str, Callable[[], Film]] = {
            "jump cuts": self._jump_cuts,
            "passers-by": self._passers_by,
            "slides": _slides,
            "short dissolves, similar pictures": self._similar,
            **{name: partial(self._joined, names) for name, names in _JOINS.items()},
        }
        for name, make in makers.items():
            yield name, *self._written(name, make)

    def copies(self) -> Iterator[tuple[str, Path, list[Transition], int]]:
        """One film with transitions of all kinds, then its copies, each with its frame rate."""
        names = [names[turn % len(names)] for turn in range(4) for names in _JOINS.values()]
        video, truth = self._written("mixed", partial(self._joined, names))
        yield "24 fps, H.264", video, truth, _RATE
        for name, options in _COPIES.items():
            rate = int(name.split()[0]) if "fps" in name else _RATE
            yield name, self._converted(video, name, options), truth, rate

    @cached_property
    def _frames(self) -> NDArray:
        pictures = []
        for video, _, frames in self._parts:
            with av.open(video) as container:
                decoded = islice(container.decode(video=0), frames.start, frames.stop)
                pictures += [f.reformat(*_SIZE, "rgb24", threads=1).to_ndarray() for f in decoded]
        return np.stack(pictures)

    def _takes(self, least: int) -> list[NDArray]:
        return [self._frames[a + 1 : b - 1] for a, b in pairwise(self._edges) if b - a >= least + 2]

    def _joined(self, names: list[str]) -> Film:
        takes = [take[:66] for take in self._takes(60)]
        order = np.random.default_rng(len(names[0])).permutation(len(takes))
        return joined(
            (takes[i] for i in order), zip(cycle(names), cycle([24, 12, 18]), strict=False)
        )

    def _similar(self) -> Film:
        """Each shot dissolves into a closer view of a later moment of itself."""
        takes = []
        for take in self._takes(70):
            closer = [Image.fromarray(p).resize(_SIZE, box=(60, 10, 300, 145)) for p in take[-32:]]
            takes += [take[:32], np.array(closer)]
        return joined(takes, cycle([("fade", 6), ("fade", 8)]))

    def _jump_cuts(self) -> Film:
        """A second is cut out of each shot in which people move before a steady camera."""
        pieces = []
        for take in self._takes(84):
            middle = len(take) // 2
            before, after = take[middle - 42 : middle - 12], take[middle + 12 : middle + 42]
            moved = (np.abs(after[0].astype(int) - before[-1]).mean(2) > 20).mean()
            pieces += [before, after] * bool(0.03 < moved < 0.4)
        return np.concatenate(pieces), _cuts(np.cumsum([*map(len, pieces)])[:-1])

    def _passers_by(self) -> Film:
        """A dark, blurred figure as tall as the frame crosses each shot."""
        takes, pictures = [take[:60] for take in self._takes(60)], []
        for number, take in enumerate(takes):
            width, frames = (120, 200, 300)[number % 3], (12, 20, 30, 40)[number % 4]
            skin = Image.fromarray(takes[number - 5][0] // 2).resize((width, 260))
            outline = Image.new("L", skin.size)
            ImageDraw.Draw(outline).ellipse((8, 0, width - 8, 330), 255)
            outline = outline.filter(ImageFilter.GaussianBlur(3))
            for index, picture in enumerate(take):
                left = np.interp(index, [10, 10 + frames], [-width, _SIZE[0]][:: (-1) ** number])
                image = Image.fromarray(picture)
                image.paste(skin, (int(left), round(4 * np.sin(index / 2)) - 30), outline)
                pictures.append(np.asarray(image))
        return pictures, _cuts(range(60, len(pictures), 60))

    def _written(self, name: str, make: Callable[[], Film]) -> tuple[Path, list[Transition]]:
        video, truth = self._folder / f"{_stem(name)}.mp4", self._folder / f"{_stem(name)}.npy"
        if not truth.exists():
            pictures, transitions = make()
            write_video(video, pictures, _RATE, options={"preset": "veryfast", "crf": "21"})
            np.save(truth, [(t.start_frame, t.end_frame) for t in transitions])
        spans = np.load(truth).tolist()
        return video, [Transition("cut" if a == b else "gradual", a, b) for a, b in spans]

    def _converted(self, video: Path, name: str, options: str) -> Path:
        if not (path := self._folder / f"{_stem(name)}.mkv").exists():
            command = ["ffmpeg", "-v", "error", "-i", str(video), *options.split(), str(path)]
            subprocess.run(command, check=True)
        return path


def _slides() -> Film:
    """Three designs on which only the text changes, with a pointer, typing and scrolling."""
    rng, pictures = np.random.default_rng(0), list[np.ndarray]()
    for number in range(24):
        paper, ink, size = [("white", "black", 18), ("#123", "white", 24), ("#eed", "#333", 14)][
            number // 8
        ]
        font, is_long = ImageFont.load_default(size), number % 8 == 5
        page = Image.new("RGB", (640, 720), paper)
        draw = ImageDraw.Draw(page)
        draw.text((40, 24), "Quarterly review", ink, ImageFont.load_default(32))
        lines = [
            " ".join(rng.choice(_WORDS, rng.integers(4, 9))) for _ in range(24 if is_long else 5)
        ]
        draw.multiline_text((50, 100), "\n".join(lines), ink, font, spacing=size * 3 // 4)
        for index in range(48):
            top = int(np.interp(index, [12, 36], [0, 200])) * is_long
            image = page.crop((0, top, 640, top + 360))
            draw = ImageDraw.Draw(image)
            if number % 4 == 2:
                draw.text((50, 320), lines[0][: index // 2], ink, font)
            x, y = 320 + 200 * np.sin(len(pictures) / 17), 200 + 90 * np.cos(len(pictures) / 11)
            draw.polygon([(x, y), (x, y + 16), (x + 11, y + 11)], "white", "black")
            pictures.append(np.asarray(image))
    return pictures, _cuts(range(48, len(pictures), 48))


def _cuts(frames: range | list[int] | NDArray) -> list[Transition]:
    return [Transition("cut", int(frame), int(frame)) for frame in frames]


def _stem(name: str) -> str:
    return "".join(letter if letter.isalnum() else "_" for letter in name)
