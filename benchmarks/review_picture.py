"""The manual's picture: the review page of the stories found in a generated newscast.

python -m benchmarks.review_picture
"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageOps

import scenedet
from benchmarks.browser import chromium
from benchmarks.runs import ROOT
from scenedet.data.generated.newscast.script import CHANNELS
from scenedet.data.generated.newscast.video import Newscast


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        video, rng = Path(folder) / "generated_news.mp4", np.random.default_rng(7)
        Newscast.make(rng, CHANNELS[0], 10, 1, 10).write(rng, video, 360)
        result = scenedet.detect_stories(video)
        [path] = scenedet.export(result, video.with_suffix(".html"))
        page = browser.new_page(viewport={"width": 1440, "height": 800}, color_scheme="dark")
        page.goto(path.as_uri())
        page.locator(".number").nth(2).click()
        page.wait_for_timeout(2000)
        screenshot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # The lowest bit is mostly the noise of video compression, and takes much of the file.
    ImageOps.posterize(screenshot, 7).save(ROOT / "docs" / "review.png", optimize=True)


if __name__ == "__main__":
    main()
