"""Close up the jumps in a broadcast stream's timestamps, on one clock for all its streams.

One stream leads, the picture if there is one. After a jump it goes on where it stopped, and the
others move by the same amount, so sound and captions stay with the picture after any number.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from av import Packet
from av.stream import Stream

from scenedet.media.decode.clock import JUMP_SECONDS, REORDER_FRAMES, STRAY_FRAMES

_SLACK_SECONDS = 0.1  # program streams have few real timestamps, and FFmpeg guesses the others
_NEAR_SECONDS = 2.0  # streams that play together lie at most about this far apart in a file
_SEAMLESS_SECONDS = 0.005
_MOST_HELD = 2000


def closed_up(
    packets: Iterable[Packet], streams: Sequence[Stream], wanted: set[int]
) -> Iterator[Packet]:
    """Only the `wanted` streams' timestamps can be relied on. The first of `streams` leads."""
    clock, leader = _Clock(streams), streams[0].index
    led = (clock.lead(packet, ahead) for packet, ahead in _looking_ahead(packets, leader))
    if wanted == {leader}:
        return led
    # The sound after a jump can come before the picture's, so it waits for the leader's verdict.
    return (clock.follow(packet) for packet, _ in _looking_ahead(led, leader))


@dataclass
class _Run:
    """A stretch without a jump. Adding `shift` to its timestamps puts it from `start` to `end`."""

    shift: float
    start: float
    end: float = math.inf


class _Clock:
    def __init__(self, streams: Sequence[Stream]) -> None:
        self._leader = streams[0].index
        self._ticks = {stream.index: float(stream.time_base or 1) for stream in streams}
        self._sound = {stream.index for stream in streams if stream.type == "audio"}
        self._runs = deque([_Run(0, -math.inf)], maxlen=2 * REORDER_FRAMES)
        self._step = 0.04
        self._last: float | None = None  # the leader's decoding time
        self._shown = self._heard = -math.inf
        self._now: float | None = None  # the same, as far as `follow` has come
        self._ends: dict[int, float] = {}
        self._own_shifts: dict[int, float] = {}

    def lead(self, packet: Packet, ahead: Iterable[Packet]) -> Packet:
        shift, time = self._runs[-1].shift, self._time(packet)
        if packet.stream_index != self._leader:
            if packet.stream_index in self._sound and time is not None:
                self._hear(time + shift)
            return packet
        if time is not None:
            if packet.pts is None:
                packet.pts = round(self._guessed_display(time, ahead) / self._ticks[self._leader])
            shift = self._shift_at(time, packet, ahead)
            self._last = time + shift
            self._shown = max(self._shown, self._display_time(packet, time) + shift)
        return self._shifted(packet, shift)

    def follow(self, packet: Packet) -> Packet:
        index, time = packet.stream_index, self._time(packet)
        if time is None:
            return packet
        if index == self._leader:
            self._now = time
            return packet
        now = time if self._now is None else self._now
        expected = self._ends.get(index, now)
        if expected < now - _NEAR_SECONDS:
            expected = now
        shifts = [r.shift for r in self._runs if r.start - _NEAR_SECONDS < now < r.end]
        shifts.insert(0, self._own_shifts.get(index, self._runs[-1].shift))
        misses = [abs(time + shift - expected) for shift in shifts]
        near = [shift for shift, miss in zip(shifts, misses, strict=True) if miss < _NEAR_SECONDS]
        shift = shifts[misses.index(min(misses))]
        if min(misses) > JUMP_SECONDS:  # It has jumped, and the leader has not.
            shift = self._own_shifts[index] = expected - time
        elif near and min(misses) > _SEAMLESS_SECONDS:  # A break near the leader's is the same one.
            shift = near[-1]
        if index in self._sound:
            self._ends[index] = time + shift + (packet.duration or 0) * self._ticks[index]
        return self._shifted(packet, shift)

    def _hear(self, time: float) -> None:
        """Follow the sound for as long as it plays on without a jump."""
        if self._last is not None and 0 < time - max(self._heard, self._last) < _NEAR_SECONDS:
            self._heard = time

    def _guessed_display(self, time: float, ahead: Iterable[Packet]) -> float:
        """A reference picture is shown when the next one is decoded."""
        for packet in ahead:
            then = self._time(packet)
            if then is None or abs(then - time - self._step) > _SLACK_SECONDS:
                break
            if packet.pts != packet.dts:
                return then
            time = then
        return time + self._step

    def _shift_at(self, time: float, packet: Packet, ahead: Iterable[Packet]) -> float:
        run = self._runs[-1]
        if self._last is None:
            return run.shift
        expected = self._last + self._step
        error = time + run.shift - expected
        if abs(error) <= _SLACK_SECONDS:
            if error + self._step > 0:
                self._step += error
            return run.shift
        later = [(t, p) for p in ahead if (t := self._time(p)) is not None]
        for count, (then, _) in enumerate(islice(later, STRAY_FRAMES), 1):
            if abs(then + run.shift - expected - count * self._step) < min(abs(error) / 2, 1):
                return expected - time  # The old clock comes back: this timestamp is damaged.
        # Where the sound has played on, only the picture was away.
        if error > 0 and time + run.shift < max(expected, self._heard) + JUMP_SECONDS:
            if later and abs(later[0][0] - time - self._step - error) < _SLACK_SECONDS:
                self._step += error  # The rate has fallen.
            return run.shift
        first = min(self._display_time(p, t) for t, p in [(time, packet), *later] if t >= time)
        start = max(self._shown + self._step, self._heard - _NEAR_SECONDS)
        run.end = start + _NEAR_SECONDS
        self._runs.append(_Run(start - first, start))
        return start - first

    def _time(self, packet: Packet) -> float | None:
        stamp = packet.pts if packet.dts is None else packet.dts
        return None if stamp is None else stamp * self._ticks[packet.stream_index]

    def _display_time(self, packet: Packet, time: float) -> float:
        shown = time if packet.pts is None else packet.pts * self._ticks[packet.stream_index]
        return shown if 0 <= shown - time < _NEAR_SECONDS else time

    def _shifted(self, packet: Packet, shift: float) -> Packet:
        if ticks := round(shift / self._ticks[packet.stream_index]):
            packet.pts = None if packet.pts is None else packet.pts + ticks
            packet.dts = None if packet.dts is None else packet.dts + ticks
        return packet


def _looking_ahead(
    packets: Iterable[Packet], leader: int
) -> Iterator[tuple[Packet, deque[Packet]]]:
    """Each packet, with the leader's packets that come next."""
    held: deque[Packet] = deque()
    ahead: deque[Packet] = deque()
    for packet in chain(packets, [None]):
        if packet is not None:
            held.append(packet)
            if packet.stream_index == leader:
                ahead.append(packet)
        while held and (packet is None or len(ahead) > REORDER_FRAMES or len(held) > _MOST_HELD):
            if held[0].stream_index == leader:
                ahead.popleft()
            yield held.popleft(), ahead
