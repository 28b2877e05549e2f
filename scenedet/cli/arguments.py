"""Do for a command line what the shells of Windows leave undone."""

import glob
import os
import sys


def expanded(arguments: list[str]) -> list[str]:
    """On Windows, with `~` and wildcards replaced. A pattern that matches nothing stays."""
    if sys.platform != "win32":
        return arguments
    return [path for argument in arguments for path in _matches(argument)]


def _matches(argument: str) -> list[str]:
    path = os.path.expanduser(argument)  # noqa: PTH111  (a Path would respell every argument)
    if not {"*", "?"} & set(path):
        return [path]
    # No name on Windows holds * or ?, but many hold brackets, as "film [1080p].mp4" does.
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]  # noqa: PTH207
