"""Hydra callbacks that report from the processes of a parallel sweep."""

import os
import sys
import time
from pathlib import Path

from hydra.experimental.callback import Callback


class Writes(Callback):
    """Lets two jobs start together, and notes in `folder` each file that one moves into place."""

    def __init__(self, folder):
        self.folder = Path(folder)

    def on_job_start(self, config, **_):
        import scenedet.training.train  # noqa: F401

        notes = self.folder / f"{os.getpid()}.txt"
        notes.touch()

        def note(event, arguments):
            if event == "os.rename":
                with notes.open("a") as file:
                    print(arguments[1], file=file)

        sys.addaudithook(note)
        deadline = time.monotonic() + 120
        while len(list(self.folder.iterdir())) < 2 and time.monotonic() < deadline:
            time.sleep(0.02)
