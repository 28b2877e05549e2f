"""The running order of a generated newscast: who says what, over which pictures.

Every cue of a new story is drawn by chance, more often at a story's start than inside it, and
apart from the other cues. So none can be trusted, and they tell more together than alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scenedet.data.generated.newscast.words import ADVERTS, ANY_STORY, NUMBERS, PLACES, TOPICS

Colour = tuple[int, int, int]


class Odds(NamedTuple):
    """The chance of a cue at the first sentence of a story, and at each later one."""

    opening: float
    inside: float


@dataclass(frozen=True)
class Channel:
    """A look, and habits. `gradual` names the transition that the channel uses."""

    name: str
    colour: Colour
    logo_corner: tuple[float, float]
    anchor_x: float
    voice: str
    openers: tuple[str, ...]
    closers: tuple[str, ...]
    gradual: str
    caption_lag: float
    in_one_shot: float
    anchor_shot: Odds
    anchor_voice: Odds
    headline: Odds
    effect: Odds
    black: Odds
    pause: Odds
    opener: Odds
    closer: Odds


CHANNELS = (
    Channel(
        "north", (22, 62, 140), (0.9, 0.12), 0.38, "en-us+m3",
        ("In other news,", "Also tonight,", "Turning now to {place},"),
        ("North News, {place}.", "More on that later."),
        "dissolve", caption_lag=1.0, in_one_shot=0.2,
        anchor_shot=Odds(0.7, 0.1), anchor_voice=Odds(0.8, 0.12), headline=Odds(0.4, 0.12),
        effect=Odds(0.2, 0.06), black=Odds(0.12, 0.02), pause=Odds(0.6, 0.1),
        opener=Odds(0.35, 0.06), closer=Odds(0.45, 0.04),
    ),
    Channel(
        "coast", (150, 28, 40), (0.1, 0.12), 0.6, "en+f4",
        ("Meanwhile,", "Next,", "And this just in,"),
        ("Back to the studio.", "We will keep you posted."),
        "wipe", caption_lag=2.0, in_one_shot=0.12,
        anchor_shot=Odds(0.45, 0.12), anchor_voice=Odds(0.65, 0.15), headline=Odds(0.7, 0.1),
        effect=Odds(0.5, 0.06), black=Odds(0.04, 0.02), pause=Odds(0.4, 0.08),
        opener=Odds(0.55, 0.06), closer=Odds(0.25, 0.04),
    ),
)  # fmt: skip
VOICES = (
    "en-us+f2",
    "en+m1",
    "en-us+Annie",
    "en+m7",
    "en-us+Andy",
    "en+f5",
    "en-us+m2",
    "en+linda",
)


class View(NamedTuple):
    """A shot. `place` gives its colours, and `take` all else about it."""

    kind: str  # anchor, guest, footage, chart or advert
    scenery: str
    place: int
    take: int
    title: str = ""
    logo: bool = True


@dataclass
class Line:
    """A sentence. With no `views`, the shot before it goes on."""

    text: str
    voice: str
    pause: float
    views: tuple[View, ...] = ()
    transition: str = "cut"
    screen_text: str = ""
    opens: str = ""  # story or adverts
    music: int | None = None
    subtitled: bool = True


def running_order(
    rng: np.random.Generator, channel: Channel, stories: int, breaks: int
) -> list[Line]:
    writer = _Writer(rng, channel)
    lines: list[Line] = []
    breaks_after = rng.choice(stories - 1, breaks, replace=False)
    # Of two stories or more, at least one starts inside a shot.
    joined = rng.random(stories) < channel.in_one_shot
    joined[rng.permutation(np.setdiff1d(range(stories - 1), breaks_after))[:1]] = True
    for story in range(stories):
        lines += writer.story(stays_on_anchor=bool(joined[story]) and story not in breaks_after)
        if story in breaks_after:
            lines += writer.adverts()
    return lines


class _Writer:
    def __init__(self, rng: np.random.Generator, channel: Channel) -> None:
        self._rng, self._channel = rng, channel
        self._topic, self._place = self._pick(TOPICS), self._seed()
        self._shown, self._voice, self._stays = "", channel.voice, False

    def story(self, *, stays_on_anchor: bool) -> Iterator[Line]:
        rng, channel = self._rng, self._channel
        if self._chance(0.8):  # Otherwise it is a second story on the same topic.
            self._topic = self._pick(TOPICS)
        town, count = self._pick(PLACES), min(4 + rng.geometric(0.36), 14)
        own, common = (list(rng.permutation(s)) for s in (self._topic.sentences, ANY_STORY))
        reporter, guest = map(str, rng.choice(VOICES, 2, replace=False))
        for index in range(count):
            first, last = index == 0, index == count - 1
            text = str((own if own and self._chance(0.65) else common).pop())
            if self._cue(channel.opener, first):
                text = f"{self._pick(channel.openers)} {text[0].lower()}{text[1:]}"
            if self._cue(channel.closer, last):
                text += f" {self._pick(channel.closers)}"
            text = text.format(place=town, number=self._pick(NUMBERS))
            line = Line(text, self._speaker(first, reporter, guest), self._pause(first))
            line.opens = "story" * first
            if not (first and self._stays):
                self._film(
                    line, first, to_anchor=last and stays_on_anchor, is_guest=line.voice == guest
                )
            if self._cue(channel.headline, first):
                named = self._shown == "guest"
                line.screen_text = self._topic.role if named else self._topic.headline
                line.screen_text = line.screen_text.format(place=town.upper())
            yield line
        self._stays = stays_on_anchor

    def adverts(self) -> Iterator[Line]:
        """Some have no music or no subtitles, and a channel's own trailer keeps the logo."""
        for index, product in enumerate(
            self._rng.choice([*ADVERTS], self._rng.integers(3, 5), False)
        ):
            voice, place = self._pick(VOICES), self._seed()
            logo, subtitled = self._chance(0.15), self._chance(0.6)
            music = place if self._chance(0.75) else None
            for number, text in enumerate(ADVERTS[product]):
                views = (
                    View("footage", self._pick(TOPICS).scenery, place, self._seed(), "", logo),
                    View("advert", "", place, self._seed(), str(product), logo),
                )
                line = Line(text, voice, self._pause(number == 0), views[: number + 1])
                line.opens = "adverts" * (index == number == 0)
                line.music, line.subtitled = music, subtitled
                if number == 0 and self._chance(0.5):
                    line.transition = "black"
                yield line
        self._shown = "advert"

    def _speaker(self, first: bool, reporter: str, guest: str) -> str:
        if self._cue(self._channel.anchor_voice, first):
            self._voice = self._channel.voice
        elif first or self._chance(0.6 if self._voice != reporter else 0.25):
            self._voice = guest if self._voice == reporter else reporter
        return self._voice

    def _film(self, line: Line, first: bool, *, to_anchor: bool, is_guest: bool) -> None:
        channel = self._channel
        if self._cue(Odds(0.8, 0.15), first):
            self._place = self._seed()
        if to_anchor or self._cue(channel.anchor_shot, first):
            kind = "anchor"
        elif not first and self._chance(0.3):
            return
        else:
            kind = "guest" if is_guest else "chart" if self._chance(0.08) else "footage"
        if kind == self._shown == "anchor":
            return
        count = 1 + (kind == "footage" and self._chance(0.25))
        logo = kind != "chart"  # Full-screen graphics cover it.
        line.views = tuple(
            View(kind, self._topic.scenery, self._place, self._seed(), "", logo)
            for _ in range(count)
        )
        if self._cue(channel.black, first) or (self._shown == "advert" and self._chance(0.5)):
            line.transition = "black"
        elif self._cue(channel.effect, first):
            line.transition = channel.gradual
        self._shown = kind

    def _pause(self, first: bool) -> float:
        is_long = self._cue(self._channel.pause, first)
        return self._rng.uniform(0.8, 1.6) if is_long else self._rng.uniform(0.1, 0.3)

    def _cue(self, odds: Odds, at_edge: bool) -> bool:
        return self._chance(odds.opening if at_edge else odds.inside)

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability

    def _pick[T](self, options: tuple[T, ...]) -> T:
        return options[self._rng.integers(len(options))]

    def _seed(self) -> int:
        return int(self._rng.integers(1 << 31))
