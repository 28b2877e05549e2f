"""A tiny generated set of newscasts, written and measured once for all the tests that need one.

Import the fixture by name. `OVERRIDES` and `data.root` select the same set through the configs.
"""

from functools import cache

import pytest

from scenedet.data.datasets.demo_news import DemoNews

SETTINGS = {"programmes": 6, "test_programmes": 2, "stories": 4, "breaks": 1, "height": 108}
OVERRIDES = ("data=demo_news", *(f"data.{key}={value}" for key, value in SETTINGS.items()))


@pytest.fixture(scope="session")
def newscasts(tmp_path_factory):
    """The data set; its folder is `.root`."""
    return _written(tmp_path_factory.getbasetemp() / "newscasts")


@cache
def _written(root):
    """A fixture that two modules import is set up twice."""
    return DemoNews(root, **SETTINGS)
