"""Which files scenedet wrote. A CSV cannot say whether a person has corrected it; its receipt can.

Receipts are kept in the user's state folder. Losing one never loses work: a file without a receipt
is taken for a person's.
"""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from platformdirs import user_state_path

from scenedet.errors import ScenedetError
from scenedet.files import write_text

ANY = "any"  # claims a clip that is about to be written
_SAMPLED_ABOVE_BYTES = 1 << 20


@dataclass(frozen=True)
class Receipt:
    """The files of one output, each with the fingerprints that it may have.

    `corrections` names the person's labels that they were made from. `note` is the writer's own.
    """

    files: dict[str, list[str]] = field(default_factory=dict)
    corrections: str | None = None
    note: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, output: Path) -> Self:
        try:
            return cls(**json.loads(_place(output).read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls()

    def save(self, output: Path) -> None:
        with suppress(ScenedetError):
            write_text(_place(output), json.dumps(asdict(self)))

    def vouches_for(self, path: Path) -> bool:
        """Whether the file is there, as it was written."""
        known = self.files.get(key(path), [])
        return bool(known) and os.path.isfile(path) and (ANY in known or fingerprint(path) in known)  # noqa: PTH113

    def is_current(self, recipe: str | None) -> bool:
        """Whether all the files are there, as this `recipe` made them."""
        is_same = recipe is not None and self.note.get("recipe") == recipe
        return is_same and all(self.vouches_for(Path(name)) for name in self.files)


def is_untouched_result(path: Path) -> bool:
    """Whether the file is as detection left it, so that it holds nobody's judgement."""
    receipt = Receipt.of(path)
    if receipt.vouches_for(path):
        return receipt.corrections is None
    return not receipt.files and os.path.exists(_mark(fingerprint(path)))  # noqa: PTH110


def remember_as_detected(content_print: str) -> None:
    """So that the file is still known after it has been moved or copied."""
    with suppress(OSError):
        _mark(content_print).touch()


def key(path: Path) -> str:
    return os.path.realpath(path)


def content_fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def fingerprint(path: Path) -> str:
    """Of a clip, only the size and the start: no program changes one and keeps both."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > _SAMPLED_ABOVE_BYTES and path.suffix.lower() in (".mp4", ".mov", ".mkv"):
                return f"{size}-{content_fingerprint(file.read(_SAMPLED_ABOVE_BYTES))}"
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError:
        return ""


def _place(output: Path) -> Path:
    return _folder() / f"{content_fingerprint(os.fsencode(key(output)))}.json"


def _mark(content_print: str) -> Path:
    return _folder() / f"{content_print}.detected"


def _folder() -> Path:
    return user_state_path("scenedet") / "receipts"
