"""One progress display for a whole command, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from scenedet.errors import ScenedetError, show
from scenedet.formats.labels.rows import one_line

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


class Terminal:
    """A bar for the batch and one for each video in work, where there is a terminal.

    While it is open only `print` reaches standard output, whatever libraries have to say.
    """

    def __init__(self) -> None:
        self._files = self._finished = 0
        self._out = sys.stdout
        self._bars: Progress | None = None
        self._tasks: dict[Path | None, TaskID] = {}

    @contextmanager
    def showing(self, files: int) -> Iterator[None]:
        self._files, self._bars = files, _bars() if sys.stderr.isatty() else None
        with self._bars or nullcontext(), redirect_stdout(sys.stderr):
            if self._bars and files > 1:
                self._tasks[None] = self._bars.add_task(f"0 of {files} files", total=files)
            yield

    def fail(self, error: ScenedetError) -> None:
        show(error)

    def advance(self, file: Path, done: int, total: int) -> None:
        if self._bars:
            if file not in self._tasks:
                self._tasks[file] = self._bars.add_task(one_line(file.name), total=None)
            self._bars.update(self._tasks[file], completed=done, total=total or None)

    def finish(self, file: Path, line: str) -> None:
        self._finished += 1
        if self._bars and file in self._tasks:
            self._bars.remove_task(self._tasks.pop(file))
        count = f"{self._finished} of {self._files}"
        if self._bars and None in self._tasks:
            self._bars.update(self._tasks[None], advance=1, description=f"{count} files")
        if self._files > 1:
            print(one_line(f"[{count}] {file}: {line or 'done'}"), file=sys.stderr)
        elif line:
            print(one_line(line), file=sys.stderr)

    def print(self, text: str, *, as_file: bool) -> None:
        """`as_file` gives the bytes that a file of this text would hold, whatever the locale."""
        bars = self._bars if self._out.isatty() else None
        if bars:
            bars.stop()
        try:
            if as_file:
                self._out.buffer.write(text.encode())
            else:
                self._out.write(text)
            self._out.flush()
        except BrokenPipeError:
            raise  # Typer ends quietly, as `head` expects.
        except OSError as error:
            raise ScenedetError(f"cannot write to standard output: {error.strerror}") from error
        if bars:
            bars.start()


def _bars() -> Progress:
    from rich import progress
    from rich.console import Console
    from rich.table import Column

    name = Column(max_width=40, no_wrap=True, overflow="ellipsis")
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False, table_column=name),
        *progress.Progress.get_default_columns()[1:],
        console=Console(file=sys.stderr, soft_wrap=True),
        transient=True,
        refresh_per_second=4,
        speed_estimate_period=600,  # Speech advances in steps that take many seconds.
        redirect_stdout=False,
    )
