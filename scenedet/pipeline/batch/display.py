"""What a batch tells whoever watches it."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from scenedet.errors import ScenedetError


class Display(Protocol):
    def showing(self, files: int) -> AbstractContextManager[None]: ...

    def advance(self, file: Path, done: int, total: int) -> None: ...

    def fail(self, error: ScenedetError) -> None: ...

    def finish(self, file: Path, line: str) -> None: ...

    def print(self, text: str, *, as_file: bool) -> None: ...
