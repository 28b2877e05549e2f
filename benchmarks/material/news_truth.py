"""Programmes in which the truth about each feature is known, as 1, 0 or NaN for each second."""

from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from skimage.data import astronaut

from scenedet.data.generated.newscast import picture
from scenedet.data.generated.newscast.video import Newscast
from scenedet.data.generated.newscast.words import PLACES, TOPICS
from scenedet.media.audio import SAMPLE_RATE, sound_blocks
from scenedet.media.write.video import write_video

Truth = dict[str, NDArray]
_SIZE, _RATE = (640, 360), 2
_FILM_FROM_SECONDS = 30  # after Big Buck Bunny's own titles
_QUIET = 10 ** (-55 / 20)  # where the film itself is as quiet, silence counts neither way
# The seconds of each minute in which the film is covered or changed.
_MINUTE = {
    "anchor": range(8),
    "banner": range(2, 8),
    "bare_text": range(20, 26),
    "adverts": range(39, 58),
    "black": range(39, 40),
    "bars": range(55, 57),
    "plain": range(57, 58),
    "silence": (12, 39, 57),
}
_BAR_COLOURS = ((1, 1, 1), (1, 1, 0), (0, 1, 1), (0, 1, 0), (1, 0, 1), (1, 0, 0), (0, 0, 1))


def of_newscast(newscast: Newscast) -> Truth:
    """From the script. `speaker` is a voice's number, and NaN under music."""
    rate, edges = newscast.frame_rate, newscast.edges.tolist()
    names = "cut", "gradual", "face", "anchor", "junk", "logo", "screen_text", "silence", "speaker"
    of = {name: np.zeros(edges[-1] + -edges[-1] % rate) for name in names}
    for line, (start, end) in zip(newscast.lines, pairwise(edges), strict=True):
        for frame, view in picture.shot_starts(line, start, end).items():
            of["cut"][frame] = frame > 0
            of["anchor"][frame:], of["logo"][frame:] = view.kind == "anchor", view.logo
            of["face"][frame:] = view.kind in ("anchor", "guest")
            of["screen_text"][frame:] = bool(view.title)
        if line.screen_text:
            of["screen_text"][start + round(picture.TEXT_DELAY_SECONDS * rate) : end] = 1
        if line.transition == "black":
            lit = start + round(picture.BLACK_SECONDS * rate)
            of["junk"][start:lit], of["cut"][lit] = 1, 1
            for name in ("face", "anchor", "logo", "screen_text"):
                of[name][start:lit] = np.nan
        elif line.transition != "cut" and start:
            changing = slice(start, start + round(picture.GRADUAL_SECONDS * rate))
            of["gradual"][changing], of["cut"][start] = 1, 0
            of["face"][changing] = of["anchor"][changing] = np.nan

    voices = sorted({line.voice for line in newscast.lines})
    of["speaker"][:], spoken_until = np.nan, 0.0
    for line, said, start in zip(newscast.lines, newscast.said, newscast.starts, strict=True):
        if start - spoken_until > 0.6:
            of["silence"][round(spoken_until * rate) : round(start * rate)] = 1
        spoken_until = start + len(said) / SAMPLE_RATE
        if line.music is None:
            of["speaker"][round(start * rate) : round(spoken_until * rate)] = voices.index(
                line.voice
            )
    of["silence"][round(spoken_until * rate) :] = np.nan

    truth = {}
    for name, frames in of.items():
        low, high = frames.reshape(-1, rate).min(1), frames.reshape(-1, rate).max(1)
        is_event = name in ("cut", "gradual", "junk")
        truth[name] = high if is_event else np.where(low == high, high, np.nan)
    return truth


def dressed_as_news(film: Path, path: Path, minutes: int) -> Truth:
    """Big Buck Bunny with a photograph as anchor, a translucent logo, captions, junk and pauses."""
    count = 60 * minutes
    when = {name: np.isin(np.arange(count) % 60, seconds) for name, seconds in _MINUTE.items()}
    sound = np.stack(
        [*islice(sound_blocks(film, SAMPLE_RATE), _FILM_FROM_SECONDS + count)][-count:]
    )
    is_quiet = sound.reshape(count, 4, -1).std(2).min(1) < _QUIET
    hiss = np.random.default_rng(0).normal(0, 3e-4, sound.shape)
    sound = (sound * ~when["silence"][:, None] + hiss).ravel().astype(np.float32)
    options = {"preset": "veryfast", "crf": "26", "threads": "1"}
    frames = _dressed_frames(film, when)
    write_video(path, frames, _RATE, options=options, sound=sound)
    truth = {name: when[name] for name in ("anchor", "black", "bars")} | {
        "silence": np.where(is_quiet & ~when["silence"], np.nan, when["silence"]),
        "face": when["anchor"],
        "junk": when["black"] | when["bars"] | when["plain"],
        "logo": ~when["adverts"],
        "screen_text": when["banner"] | when["bare_text"],
    }
    return {name: seconds.astype(float) for name, seconds in truth.items()}


def colour_bars(size: tuple[int, int]) -> Image.Image:
    """Seven bars at 75%, over a dark strip."""
    card = Image.fromarray(191 * np.array([_BAR_COLOURS] * 2 + [[(0, 0, 0)] * 7], np.uint8))
    return card.resize(size, Image.Resampling.NEAREST)


def _dressed_frames(film: Path, when: dict[str, NDArray]) -> Iterator[NDArray]:
    photograph, logo = Image.fromarray(astronaut()), Image.new("L", _SIZE)
    ImageDraw.Draw(logo).text(
        (575, 40), "TV5", 150, ImageFont.load_default(30), "mm", stroke_width=1
    )
    with av.open(film) as container:
        step = round(float(container.streams.video[0].guessed_rate or 24)) // _RATE
        kept = islice(container.decode(video=0), _FILM_FROM_SECONDS * _RATE * step, None, step)
        for index, frame in enumerate(islice(kept, len(when["anchor"]) * _RATE)):
            second = index // _RATE
            now = {name for name, seconds in when.items() if seconds[second]}
            image = frame.to_image().resize(_SIZE)
            if "anchor" in now:  # The camera is never twice in the same place.
                left = second // 60 * 4 + index % 3
                image = photograph.resize(_SIZE, box=(left, 0, left + 470, 264))
            elif "bars" in now:
                image = colour_bars(_SIZE)
            elif now & {"black", "plain"}:
                image.paste((20, 60, 200) if "plain" in now else 0, (0, 0, *_SIZE))
            if "adverts" not in now:
                image.paste("white", mask=logo)
            _caption(ImageDraw.Draw(image), now, second // 60)
            yield np.asarray(image)


def _caption(draw: ImageDraw.ImageDraw, now: set[str], minute: int) -> None:
    place, font = PLACES[minute % len(PLACES)], ImageFont.load_default(16 + minute % 4 * 4)
    if "banner" in now:
        draw.rectangle((30, 285, 610, 325), (16, 40, 110))
        draw.text(
            (44, 305), TOPICS[minute].headline.format(place=place.upper()), "white", font, "lm"
        )
    if "bare_text" in now:
        words = f"Earlier today in {place}"
        draw.text((44, 310), words, "white", font, "lm", stroke_width=1, stroke_fill="black")
