"""The list of commands. Their heavy imports wait until one runs."""

import logging
import os
import re
import sys
from typing import Annotated

import typer

from scenedet.cli import detection, results, storage
from scenedet.cli.arguments import expanded
from scenedet.errors import one_line_errors
from scenedet.version import __version__

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(detection.scenes, detection.stories, detection.chapters, detection.shots),
    *(results.export, results.score, storage.download, storage.cache),
):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"scenedet {__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Split video into scenes, news stories, chapters or shots.

    Set SCENEDET_TRACEBACK=1 to see where an error arose.
    """


class _Notices(logging.Handler):
    """Unlike a stream handler, it follows standard error when the progress display takes it."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    log, notices = logging.getLogger("scenedet"), _Notices()
    level, propagate = log.level, log.propagate
    log.addHandler(notices)
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        with one_line_errors():
            app([_as_path(argument) for argument in expanded(arguments)], prog_name="scenedet")
    except SystemExit as ending:
        return int(ending.code or 0)
    finally:
        log.removeHandler(notices)
        log.setLevel(level)
        log.propagate = propagate
    return 0


def _as_path(argument: str) -> str:
    """`*.mp4` may give `-intro.mp4`, which is a file and no option."""
    is_file = re.match(r"-.*[^a-z-]", argument) and os.path.lexists(argument)
    return f"./{argument}" if is_file else argument
