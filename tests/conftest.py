import os
import shutil
import signal
from pathlib import Path

import pytest
import torch
from hydra import compose, initialize_config_dir

from scenedet.data.demo import Demo
from tests import footage

ROOT = Path(__file__).parent.parent
DEADLINE_SECONDS = 420
# The tests run two at a time, and spinning threads would slow both.
torch.set_num_threads(1)
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
SYSTEM_PROGRAMS = ("espeak-ng", "ffmpeg", "ffprobe")  # .ci/run installs them


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A test or fixture that runs a system program skips on a machine without it."""
    try:
        return (yield)
    except FileNotFoundError as error:
        if error.filename in SYSTEM_PROGRAMS and not shutil.which(error.filename):
            pytest.skip(f"needs {error.filename} on PATH")
        raise


pytest_runtest_setup = pytest_runtest_call


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """Whatever a test or its fixtures wait for, they fail at a deadline."""

    def late(*_):
        pytest.fail(f"still running after {DEADLINE_SECONDS} s")

    signal.signal(signal.SIGALRM, late)
    signal.alarm(DEADLINE_SECONDS)
    try:
        return (yield)
    finally:
        signal.alarm(0)


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["SCENEDET_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def _usual_signals():
    """A shell's background job ignores Ctrl-C, and Ray leaves a handler of its own behind."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def _one_torch_thread():
    """An earlier test may have raised the count. A forked child would wait for those threads."""
    torch.set_num_threads(1)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SCENEDET_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def real_data():
    folder = Path(os.environ.get("SCENEDET_DATA", ROOT.parent / "shared" / "data"))
    if not (folder / "planet_earth").is_dir():
        pytest.skip("needs the labelled data sets; set SCENEDET_DATA")
    return folder


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """An H.264 file with B-frames, whose cuts are `footage.CUTS`."""
    return footage.encode(tmp_path_factory.mktemp("clip") / "clip.mp4")


@pytest.fixture(scope="session")
def demo_root(tmp_path_factory):
    return Demo(tmp_path_factory.mktemp("demo"), videos=4, scenes=5, frame_rate=10).root


@pytest.fixture
def configure(tmp_path):
    """Compose the real configs, as the command line would."""

    def composed(name, *overrides, out="out"):
        with initialize_config_dir(str(ROOT / "conf"), version_base="1.3"):
            return compose(name, [f"output_dir={tmp_path / out}", *overrides])

    return composed


@pytest.fixture
def on_demo(configure, demo_root):
    data = (f"data.root={demo_root}", "data.videos=4", "data.scenes=5", "data.frame_rate=10")
    return lambda name, *overrides, **kwargs: configure(name, *data, *overrides, **kwargs)
