"""Write outputs, and never over a person's work.

The rule: scenedet replaces or deletes only what it wrote itself and nobody has changed. A JSON
result tells that by its own checksum, and any other file by the ledger in its folder.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import replacing
from scenedet.formats import json_file
from scenedet.formats.ledger import Entry, Ledger, Origin, checksum, ledger_in

NUMBER, TITLE = "{number}", "{title}"


@dataclass(frozen=True)
class Output:
    """One file, or with `is_per_segment` the files whose names fill in the fields of `path`."""

    path: Path
    origin: Origin = Origin()  # noqa: RUF009  (it is frozen)
    overwrite: bool = False
    is_per_segment: bool = False

    def holds_work(self, file: Path | None = None) -> bool:
        """Whether writing over the file could lose what detection cannot make again."""
        return self._obstacle(file or self.path) is not None

    def check(self, files: Sequence[Path] = ()) -> None:
        for file in () if self.overwrite else files or [self.path]:
            if obstacle := self._obstacle(file):
                raise ScenedetError(f"{file} {obstacle}; choose another name, or pass --overwrite")

    def write_text(self, text: str) -> None:
        with self.replacing(self.path) as scratch:
            scratch.write_bytes(text.encode())

    @contextmanager
    def replacing(self, file: Path, count: int = 1) -> Iterator[Path]:
        """As `files.replacing`, for one of `count` files. One that would not change is no loss."""
        with replacing(file) as scratch:
            yield scratch
            if (new := checksum(scratch)) != checksum(file):
                self.check([file])
            if not _is_json(file) or self.origin.recipe or self.origin.corrections:
                self._ledger.add(Entry(self._name(file), new, self._output, count, self.origin))

    def written(self) -> dict[Path, Entry]:
        """The files of this output that are still as they were written."""
        files = (self._folder / name for name in self._ledger.files_of(self._output))
        return {file: entry for file in files if (entry := self._entry(file))}

    def current(self) -> Origin | None:
        """The origin that it was written with, if all its files are there by this same recipe."""
        recipe = self.origin.recipe
        entries = [e for e in self.written().values() if recipe and e.origin.recipe == recipe]
        return entries[0].origin if entries and len(entries) >= entries[0].count else None

    def remove_all_but(self, kept: Sequence[Path]) -> None:
        """Delete what a run with more segments left, if it is of the same video."""
        names = {os.path.realpath(file) for file in kept}
        for file, entry in self.written().items():
            is_own = entry.origin.video == self.origin.video and entry.file == self._name(file)
            is_free = self.overwrite or not self._obstacle(file)
            if is_own and is_free and os.path.realpath(file) not in names:
                with suppress(OSError):
                    file.unlink()

    def _obstacle(self, file: Path) -> str | None:
        if not os.path.isfile(file) or not file.stat().st_size:  # noqa: PTH113  (it never raises)
            return None
        if not (entry := self._entry(file)):
            is_result = _is_json(file) and is_detected(file)
            return None if is_result else "exists and is not an uncorrected scenedet result"
        is_same_video = entry.origin.video == self.origin.video
        if corrections := entry.origin.corrections:
            is_same = is_same_video and corrections == self.origin.corrections
            return (
                None if is_same else f"exists and was exported from the corrections {corrections}"
            )
        return "belongs to another video" if self.is_per_segment and not is_same_video else None

    def _entry(self, file: Path) -> Entry | None:
        return self._ledger.entry_of(checksum(file), self._name(file))

    def _name(self, file: Path) -> str:
        return file.relative_to(self._folder).as_posix()

    @property
    def _output(self) -> str:
        return self._name(self.path)

    @cached_property
    def _folder(self) -> Path:
        """The deepest that all its files share."""
        return next(p for p in self.path.parents if NUMBER not in str(p) and TITLE not in str(p))

    @property
    def _ledger(self) -> Ledger:
        return ledger_in(self._folder)


def is_detected(path: Path) -> bool:
    """Whether the file is as detection left it, so that it holds nobody's judgement."""
    if _is_json(path):
        with suppress(ScenedetError):
            return not json_file.read(path).is_human_made
        return False
    entry = ledger_in(path.parent).entry_of(checksum(path), path.name)
    return entry is not None and entry.origin.corrections is None


def was_written_here(path: Path) -> bool:
    """Whether scenedet once wrote a file of this name, whatever has become of it."""
    return _is_json(path) or bool(ledger_in(path.parent).files_of(path.name))


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"
