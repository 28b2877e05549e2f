"""The `scenedet` process. It imports nothing heavy before it can end cleanly on Ctrl-C."""

import os
import signal
import sys
import threading
from contextlib import suppress
from io import TextIOWrapper

_TIDYING_SECONDS = 1.3


def main() -> None:
    signals: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        if not signals:
            signals.append(number)
            sys.unraisablehook, threading.excepthook = (lambda _: None), (lambda _: None)
            threading.Timer(_TIDYING_SECONDS, os._exit, [128 + number]).start()
            raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    # Decoders fill the cores. Set before NumPy loads, this also saves starting idle threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):  # A file's name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from scenedet.cli.commands import run

        sys.exit(run(sys.argv[1:]))
    finally:
        # Whatever the interruption turned into on its way here, and without waiting for a thread
        # that is in the middle of a download.
        if signals:
            with suppress(OSError, ValueError):
                sys.stdout.flush()
            os._exit(128 + signals[0])
