"""What every reader gives: text as it was shown, before it is put in order and cleaned."""

import html
import re
from typing import NamedTuple

_MARKUP = re.compile(
    r"<(?:/?[a-zA-Z][\w.:-]*(?:\s[^<>\n=]*=[^<>\n]*|\s?/)?|(?:v|lang)[ .][^<>\n]*|\d[\d:.]+)>"
    r"|\{\\[^{}\n]*\}"
)
_LINGER_SECONDS, _SLOW_LETTERS_PER_SECOND = 5.0, 8


class Caption(NamedTuple):
    """`text` keeps its line breaks. `line` is where it stands in its file.

    `is_live` says that it was typed during a broadcast, and sent in its caption channel.
    """

    start: float
    end: float
    text: str
    line: int | None = None
    is_live: bool = False

    def while_spoken(self) -> Caption:
        """A live caption stays on screen until the next one, through any silence."""
        longest = max(_LINGER_SECONDS, len(self.text) / _SLOW_LETTERS_PER_SECOND)
        return self._replace(end=min(self.end, self.start + longest))


class CaptionError(ValueError):
    """Why a text is no caption file. The caller knows which file it is."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


def without_markup(text: str) -> str:
    return html.unescape(_MARKUP.sub("", re.sub(r"(?i)<br ?/?>", "\n", text)))
