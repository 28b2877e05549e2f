"""CEA-608 ("line 21") captions, from their pairs of bytes to text. Colour and place are dropped.

FFmpeg's cc_dec is not used because it mixes CC2 and the text service into CC1, and gives whole
screens, in which a line that was said twice looks like one that scrolled.
"""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from scenedet.media.captions.caption import Caption

_BASIC = dict(zip(b"*\\^_`{|}~\x7f", "áéíóúç÷Ññ ", strict=True))
_SPECIAL = "®°½¿™¢£♪à èâêîôû"
_EXTENDED = {
    0x12: "ÁÉÓÚÜü\u2018¡*'—©℠•“”ÀÂÇÈÊËëÎÏïÔÙùÛ«»",
    0x13: "ÃãÍÌìÒòÕõ{}\\^_|~ÄäÖöß¥¤¦ÅåØø┌┐└┘",
}
_POP_ON, _BACKSPACE, _PAINT_ON = 0x20, 0x21, 0x29
_ROLL_UP, _TEXT = (0x25, 0x26, 0x27), (0x2A, 0x2B)
_ERASE_SHOWN, _RETURN, _ERASE_HIDDEN, _FLIP = 0x2C, 0x2D, 0x2E, 0x2F
_ROWS = (11, 11, 1, 2, 3, 4, 12, 13, 14, 15, 5, 6, 7, 8, 9, 10)
_LEAST_SHARE = 0.2  # of the fullest channel's text; CC2 often holds nothing but a station's name


class Pair(NamedTuple):
    """Two bytes, with their parity bits, of field 0 (CC1 and CC2) or field 1 (CC3 and CC4)."""

    seconds: float
    field: int
    first: int
    second: int


def decode(pairs: Iterable[Pair]) -> list[Caption]:
    """The captions of the first channel that carries the programme's words."""
    channels = [_Channel() for _ in range(4)]
    addressed: list[_Channel | None] = [channels[0], None]
    last_code: list[tuple[int, int] | None] = [None, None]
    for seconds, field, *both in pairs:
        first, second = (byte & 0x7F if byte.bit_count() % 2 else 0 for byte in both)
        if not (first or second):
            continue
        repeated, last_code[field] = last_code[field] == (first, second), None
        if 0x10 <= first < 0x20:
            if second >= 0x20 and not repeated:  # Codes are sent twice, in case one is lost.
                last_code[field] = first, second
                addressed[field] = channel = channels[2 * field + (first >> 3 & 1)]
                channel.obey(seconds, first & 0x17, second)
        elif 0 < first < 0x10:
            if field:  # Programme data (XDS) follows.
                addressed[field] = None
        elif (writer := addressed[field]) and both[0] & 0x7F not in range(1, 0x20):
            writer.write(seconds, "".join(_BASIC.get(b, chr(b)) for b in (first, second) if b > 31))
    found = [channel.finished() for channel in channels]
    sizes = [sum(len(caption.text) for caption in captions) for captions in found]
    return next(
        c for c, size in zip(found, sizes, strict=True) if size >= _LEAST_SHARE * max(sizes)
    )


class _Channel:
    """Pop-on text waits in `_rows` for the flip. Other text shows as it arrives, a line a cue."""

    def __init__(self) -> None:
        self._captions: list[Caption] = []
        self._rows: dict[int, str] = {}
        self._mode, self._row, self._is_text_service = _PAINT_ON, 15, False
        self._line_start: float | None = None

    def write(self, seconds: float, text: str) -> None:
        if self._is_text_service:
            return
        self._rows[self._row] = self._rows.get(self._row, "") + text
        if self._mode != _POP_ON and self._line_start is None and text.strip():
            self._line_start = seconds

    def obey(self, seconds: float, first: int, second: int) -> None:
        if first in (0x14, 0x15) and second < 0x30:
            self._command(seconds, second)
        elif self._is_text_service:
            return
        elif second >= 0x40:
            row = _ROWS[(first & 7) << 1 | second >> 5 & 1]
            if row != self._row:
                self._end_line()
            self._row = row
            self.write(seconds, " ")
        elif first in _EXTENDED:  # It replaces the plain letter that was sent for old decoders.
            self._backspace()
            self.write(seconds, _EXTENDED[first][second - 0x20])
        elif first == 0x11 and second >= 0x30:
            self.write(seconds, _SPECIAL[second - 0x30])
        elif first == 0x11 or (first == 0x17 and second < 0x24):  # a change of style, or a tab
            self.write(seconds, " ")

    def finished(self) -> list[Caption]:
        self._end_line()
        self._replace_shown(inf)
        return self._captions

    def _command(self, seconds: float, code: int) -> None:
        if code in _TEXT:
            self._is_text_service = True
        elif code in (_POP_ON, _PAINT_ON, *_ROLL_UP):
            if code != self._mode and not {code, self._mode} <= {*_ROLL_UP}:
                self._end_line()
                self._rows = {}
            self._mode, self._is_text_service = code, False
        elif code == _FLIP:
            self._end_line()
            self._show(seconds)
            self._mode, self._is_text_service = _POP_ON, False
        elif code == _ERASE_SHOWN:
            self._end_line()
            self._replace_shown(seconds, is_erased=True)
        elif code == _ERASE_HIDDEN and self._mode == _POP_ON:
            self._rows = {}
        elif code == _RETURN and not self._is_text_service:
            self._end_line()
            self.write(seconds, " ")
        elif code == _BACKSPACE and not self._is_text_service:
            self._backspace()

    def _backspace(self) -> None:
        self._rows[self._row] = self._rows.get(self._row, "")[:-1]

    def _end_line(self) -> None:
        if self._line_start is not None:
            self._show(self._line_start)

    def _show(self, start: float) -> None:
        self._replace_shown(start)
        if text := "\n".join(row for _, row in sorted(self._rows.items())).strip():
            self._captions.append(Caption(start, inf, text, is_live=self._mode in _ROLL_UP))
        self._rows, self._line_start = {}, None

    def _replace_shown(self, seconds: float, *, is_erased: bool = False) -> None:
        if self._captions and (shown := self._captions[-1]).end == inf:
            shown = shown._replace(end=seconds)
            timed_by_author = is_erased and self._mode == _POP_ON and not shown.is_live
            self._captions[-1] = shown if timed_by_author else shown.while_spoken()
