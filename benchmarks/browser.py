"""The Chromium on PATH, with its own use of the network turned off."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_TURNED_OFF = ("gpu", "quic", "background-networking", "component-update", "sync")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        arguments = [f"--disable-{feature}" for feature in _TURNED_OFF]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)
