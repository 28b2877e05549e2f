"""A review page handled as a person would."""

from scenedet.formats import json_file


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def saved(page, folder):
    """Save, and read the file as scenedet does."""
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return json_file.read(path)


def timeline_point(page, share):
    """A point on the lane of the segments, at a share of the timeline's width."""
    box = page.locator("canvas").bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] - 30
