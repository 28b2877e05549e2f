"""The one exception that users are meant to see, and how commands show it."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class ScenedetError(Exception):
    """A problem that the user can fix. The message is one line and names the cause."""


def show(error: ScenedetError) -> None:
    if os.environ.get("SCENEDET_TRACEBACK"):
        traceback.print_exception(error)
    print(f"error: {error}", file=sys.stderr)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except ScenedetError as error:
        show(error)
        raise SystemExit(1) from None
