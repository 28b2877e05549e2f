"""Cut text into words and punctuation, also where it is written without spaces."""

import re
import unicodedata
from collections.abc import Callable, Iterator

_UNSPACED = "\u3041-\u309f\u3005\u3400-\u9fff\uac00-\ud7a3"  # hiragana, Han and Hangul
_KATAKANA = "\u30a1-\u30ff"
# Accents and vowel signs, which \w leaves out.
_SIGNS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff\u200c"
_LETTER = rf"(?:[^\W{_UNSPACED}{_KATAKANA}]|[{_SIGNS}])"
_ELIDED = r"(?i:(?:[cdjlmnst]|\w{0,4}qu|un|(?:de|ne|a|da|su)ll)['\u2019](?=[aeiouhyàâéèêîôœ]))"
_TOKEN = re.compile(
    rf"(\s*)(?:([{_UNSPACED}]+)|([{_KATAKANA}]+|(?:[A-Za-z]\.){{2,}}|{_ELIDED}"
    rf"|[$€£]?{_LETTER}+(?:(?:[-'\u2019.&/]|(?<=\d)[,:](?=\d)){_LETTER}+)*(?:\+\+|[#%])?|\S))"
)
# Sounds and speakers in brackets, and song, are not what is said.
_UNSAID = re.compile(r"\[[^\[\]]{0,80}\]|(?<!\w)\([^()]{2,80}\)|♪[^♪]{0,200}♪")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}{_KATAKANA}]")
_FOLDED = {0x2019: "'", 0x307: None, **dict.fromkeys(range(0x64B, 0x653))}


def tokens(text: str, split: Callable[[str], list[str]] = list) -> Iterator[tuple[str, bool]]:
    """Each token, and whether a space stands before it. `split` parts a run of unspaced script."""
    said = _UNSAID.sub(" ; ", unicodedata.normalize("NFC", text)).strip()
    for space, run, token in _TOKEN.findall(said):
        if token:
            yield token, bool(space)
        else:
            for at, word in enumerate(split(run)):
                yield word, bool(space) and not at


def folded(token: str) -> str:
    """Without its case, and without the vowel signs that Arabic may leave out."""
    return token.lower() if token.isascii() else token.casefold().translate(_FOLDED)


def is_word(token: str) -> bool:
    return len(token) > 1 or token.isalnum()


def is_unspaced(token: str) -> bool:
    return bool(_IS_UNSPACED.match(token))
