"""The review page's main path in Firefox."""

import base64
import io
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import scenedet
from scenedet.formats import json_file, webvtt
from scenedet.transcript import Cue, Transcript
from tests.browser import starts
from tests.firefox import FIREFOX, firefox, wait_until
from tests.numbered import number_of

pytest_plugins = ["tests.review_fixtures"]

WORDS = Transcript("a", (Cue(0, 5, "Good evening."), Cue(5, 14, "That is"), Cue(14, 15, "all.")))
VIDEO = "document.querySelector('#screen video')"


def shown_frame(tab):
    wait_until(lambda: tab.value(f"{VIDEO}.readyState > 1 && !{VIDEO}.seeking"), "the frame")
    box = json.loads(tab.value(f"JSON.stringify({VIDEO}.getBoundingClientRect())"))
    half = min(box["width"] / 160, box["height"] / 96) * np.array([80, 48])
    middle = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    window = Image.open(io.BytesIO(base64.b64decode(tab.screenshot()))).convert("RGB")
    return number_of(np.asarray(window.crop((*middle - half, *middle + half))))


def downloaded(folder, suffix):
    """Firefox changes some signs in a name, and makes the file before it fills it."""
    return wait_until(lambda: [f for f in folder.glob(f"*{suffix}") if f.stat().st_size], suffix)[0]


@pytest.mark.skipif(not FIREFOX, reason="needs firefox-esr on PATH")
def test_firefox_shows_corrects_keeps_and_saves(numbered_film, tmp_path):
    video, _, scenes = numbered_film
    [page] = scenedet.export(replace(scenes, video=video, transcript=WORDS), tmp_path / "a.html")
    with firefox(tmp_path) as tab:
        tab.open(page)
        tab.wait_for("[data-command=play]:enabled")
        tab.press("n ,")
        assert shown_frame(tab) == 44
        tab.press("] t X Enter")
        tab.click("#lines .cue:last-child span:last-child")
        tab.press("s")
        tab.click(".card:nth-child(3) .merge")
        tab.open(page)
        tab.wait_for("#kept[data-state=kept]")
        for button in ("[data-command=save]", "[popovertarget]", "[data-command=webvtt]"):
            tab.click(button)
        result, chapters = (downloaded(tmp_path, suffix) for suffix in (".json", ".vtt"))
    saved = json_file.read(result)
    assert (starts(saved), saved.segments[1].title, tab.errors) == ([0, 70, 170], "X", [])
    assert [s.text for s in saved.segments] == ["Good evening.", "That is", "all."]
    assert chapters.read_text() == webvtt.dumps(saved)
