"""The list of what scenedet wrote into a folder. It lies in that folder, and travels with it.

A CSV or a clip cannot say whether a person has changed it. Its line in the ledger can. A line is
added before its file appears, so a killed run leaves nothing unknown and claims nothing unwritten.
"""

import hashlib
import json
import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

NAME = ".scenedet-outputs"
_SAMPLED_ABOVE_BYTES = 1 << 20


@dataclass(frozen=True)
class Origin:
    """What an output is made from: a video's checksum, and the name of any corrections.

    `recipe` changes whenever the output might, and `facts` are its row in a batch's summary.
    """

    video: str | None = None
    corrections: str | None = None
    recipe: str | None = None
    facts: dict[str, Any] | None = None


@dataclass(frozen=True)
class Entry:
    """A file as it was written, one of the `count` of an `output`. Names start at the ledger."""

    file: str
    checksum: str
    output: str
    count: int
    origin: Origin


class Ledger:
    """It only grows, so each look reads only the lines that are new."""

    def __init__(self, folder: Path) -> None:
        self._path, self._turn = folder / NAME, Lock()
        self._offset, self._last_line = 0, b""
        self._by_checksum: dict[str, dict[str, Entry]] = defaultdict(dict)
        self._by_output: dict[str, set[str]] = defaultdict(set)

    def add(self, entry: Entry) -> None:
        if self.entry_of(entry.checksum, entry.file) != entry:
            with self._path.open("ab") as file:
                file.write(f"\n{json.dumps(asdict(entry))}\n".encode())

    def entry_of(self, checksum: str, file: str) -> Entry | None:
        """The latest for this content: under this name, or else under one that it had before."""
        self._read()
        named = self._by_checksum.get(checksum, {})
        return named.get(file) or next(reversed(named.values()), None)

    def files_of(self, output: str) -> list[str]:
        """All that were ever written for the output."""
        self._read()
        return sorted(self._by_output.get(output, ()))

    def _read(self) -> None:
        with self._turn:
            try:
                with self._path.open("rb") as file:
                    file.seek(self._offset - len(self._last_line))
                    if file.read(len(self._last_line)) != self._last_line:  # It is another file.
                        self._forget()
                        file.seek(0)
                    for line in file:
                        if line.endswith(b"\n"):
                            self._note(line)
            except OSError:
                self._forget()

    def _note(self, line: bytes) -> None:
        self._offset += len(line)
        self._last_line = line if line.strip() else self._last_line + line
        with suppress(ValueError, TypeError, KeyError):  # A full disk can leave half a line.
            content = json.loads(line)
            entry = Entry(**content | {"origin": Origin(**content["origin"])})
            self._by_checksum[entry.checksum][entry.file] = entry
            self._by_output[entry.output].add(entry.file)

    def _forget(self) -> None:
        self._offset, self._last_line = 0, b""
        self._by_checksum.clear()
        self._by_output.clear()


def ledger_in(folder: Path) -> Ledger:
    return _ledger(os.path.realpath(folder))


_ledger = lru_cache(64)(lambda folder: Ledger(Path(folder)))


def checksum(path: Path) -> str:
    """Of a clip, only the size and the start: no program changes one and keeps both."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > _SAMPLED_ABOVE_BYTES and path.suffix.lower() in (".mp4", ".mov", ".mkv"):
                return f"{size}-{hashlib.sha256(file.read(_SAMPLED_ABOVE_BYTES)).hexdigest()[:32]}"
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError:
        return ""
