"""A plugin for the tests of the review page: one browser for each module, and a numbered film."""

import pytest
from playwright.sync_api import expect

from benchmarks.browser import CHROMIUM, chromium
from scenedet.pipeline.levels import other_levels
from scenedet.report.review import write_review
from tests import numbered
from tests.archive import Form
from tests.browser import CUTS, DEADLINE_MILLISECONDS, VARIABLE


@pytest.fixture(scope="module")
def tab():
    if not CHROMIUM:
        pytest.skip("needs chromium on PATH")
    with chromium() as browser:
        page = browser.new_context(viewport={"width": 1280, "height": 800}).new_page()
        page.set_default_timeout(DEADLINE_MILLISECONDS)
        expect.set_options(timeout=DEADLINE_MILLISECONDS)
        yield page


@pytest.fixture
def review(tab, tmp_path):
    """Open a result's page. No test may cause an error, a refusal by the policy, or a request."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda line: "Content Security" in line.text and faults.append(line.text),
        "request": lambda r: r.url.startswith(("file:", "data:", "blob:")) or faults.append(r.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def opened(result, video=None, words=None, name="review.html"):
        path = tmp_path / "pages" / name
        write_review(result, path, video, words, levels=other_levels(result))
        tab.goto(path.as_uri())
        tab.wait_for_selector("#summary:not(:empty)")
        return tab

    yield opened
    tab.evaluate("() => { localStorage.clear(); Storage.prototype.setItem = () => {}; }")
    if tab.viewport_size["width"] != 1280:
        tab.set_viewport_size({"width": 1280, "height": 800})
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


@pytest.fixture(scope="session")
def numbered_film(tmp_path_factory):
    """A video of variable frame rate, its frames' times, and scenes from frames 0, 45 and 130."""
    path = tmp_path_factory.mktemp("film") / "a #1 100% фильм.mp4"
    shots, edges = numbered.result_of(numbered.write(Form(stamps=VARIABLE), path), CUTS)
    return path, edges, shots.grouped([2, 5], [0.1, 0.3, 0.1, 0.2, 0.9, 0.1])
