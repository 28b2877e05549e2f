"""Make Ctrl-C and SIGTERM end a `Trainer.fit` as they end any other program."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pytorch_lightning import Callback
from pytorch_lightning.utilities.exceptions import SIGTERMException


class Signals(Callback):
    """Python drops an interrupt that falls in a finaliser or a fork, so this one remembers it."""

    _is_interrupted = False

    def on_train_batch_start(self, *_: Any, **__: Any) -> None:
        if self._is_interrupted:
            raise KeyboardInterrupt

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Lightning itself would exit with status 1 on Ctrl-C, and with 0 when terminated."""
        listens = threading.current_thread() is threading.main_thread()
        before = signal.getsignal(signal.SIGINT)
        if listens and before is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._interrupt)
        try:
            yield
        except SIGTERMException:
            raise SystemExit(128 + signal.SIGTERM) from None
        finally:
            if listens:
                signal.signal(signal.SIGINT, before)
            if self._is_interrupted:
                raise KeyboardInterrupt from None

    def _interrupt(self, *_: object) -> None:
        self._is_interrupted = True
        raise KeyboardInterrupt
