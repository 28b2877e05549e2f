"""The commands that manage what is kept on this machine: download and cache."""

import sys
from typing import Annotated

from typer import Argument, Option

import scenedet
from scenedet.errors import ScenedetError


def download(
    parts: Annotated[
        list[str] | None,
        Argument(metavar="PART", help="scenes, stories, chapters or speech. [default: all]"),
    ] = None,
) -> None:
    """Fetch the default models, so that detection works offline."""
    from scenedet.features.sound.whisper import download_recogniser

    steps = {
        "scenes": lambda: scenedet.SceneDetector(device="cpu").warm_up(),
        "stories": lambda: scenedet.StoryDetector().warm_up(),
        "chapters": lambda: scenedet.ChapterDetector().warm_up(),
        "speech": download_recogniser,
    }
    if unknown := set(parts or ()) - steps.keys():
        raise ScenedetError(f"the parts are {', '.join(steps)}, not {min(unknown)}")
    for part in parts or steps:
        steps[part]()
        print(f"{part}: ready", file=sys.stderr)


def cache(
    clear: Annotated[bool, Option("--clear", help="Delete every entry.")] = False,
) -> None:
    """Show or clear the cache of shots, features and transcriptions."""
    from scenedet.features import cache_space

    if clear:
        print(f"freed {cache_space.clear() / 1e6:,.1f} MB", file=sys.stderr)
    size, cap = cache_space.size_bytes() / 1e6, cache_space.cap_bytes() / 1e6
    print(f"{cache_space.cache_folder()}: {size:,.1f} MB of at most {cap:,.0f} MB")
