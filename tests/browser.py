"""A review page handled as a person would."""

import io
import re
import time

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from scenedet.formats import json_file
from tests.archive import FRAMES
from tests.numbered import number_of

DEADLINE_MILLISECONDS = 60_000
CUTS = [20, 45, 70, 100, 130, 170]
VARIABLE = np.cumsum([0, *np.random.default_rng(0).integers(1, 4, FRAMES - 1)])


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def saved(page, folder):
    """Save, and read the file as scenedet does."""
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return json_file.read(path)


def from_menu(page, name):
    for label in ("File", name):
        page.get_by_role("button", name=re.compile(f"^{label}")).dispatch_event("click")


def timeline_point(page, share):
    """A point on the lane of the segments, at a share of the timeline's width."""
    box = page.locator("canvas").bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] - 30


def starts(result):
    return [segment.start_frame for segment in result.segments]


def assert_shows(page, frame):
    expect(page.locator("#position")).to_contain_text(re.compile(f"frame {frame}$"))
    assert_paints(page, "#screen video", frame)


def assert_paints(page, selector, frame):
    """A player says that it has sought before the frame is on the screen."""
    deadline = time.monotonic() + DEADLINE_MILLISECONDS / 1000
    while (shown := _number_on(page, selector)) != frame:
        assert time.monotonic() < deadline, f"{selector} shows frame {shown}, not {frame}"


def _number_on(page, selector):
    video = page.wait_for_selector(selector)
    page.wait_for_function("v => v.readyState > 1 && !v.seeking", arg=video)
    box = page.locator(selector).bounding_box()
    width = min(box["width"], box["height"] * 160 / 96)
    height = width * 96 / 160
    x, y = box["x"] + (box["width"] - width) / 2, box["y"] + (box["height"] - height) / 2
    picture = page.screenshot(clip={"x": x, "y": y, "width": width, "height": height})
    return number_of(np.asarray(Image.open(io.BytesIO(picture)).convert("RGB")))
