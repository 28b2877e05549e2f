"""The package, installed into a new environment and used from another folder, offline.

To spare gigabytes, the environment borrows the dependencies of this one, but not the checkout.
"""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests import footage
from tests.command import succeeds
from tests.conftest import ROOT

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
ALONE = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]


def run(*command, cwd, **more):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT | more, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if not any(part[0] == "." for part in path.parts)}


@pytest.fixture
def repository(tmp_path):
    (folder := tmp_path / "repository").mkdir()
    for name in ("scenedet", "conf"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *command, cwd=folder)
    return folder


def installed(requirement, repository):
    """The folder of the commands, once every file of the package is known to have arrived."""
    venv.create(folder := repository.with_name("environment"), symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    # A folder named in a .pth file has its own .pth files ignored, and with them the checkout.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = ["install", *ALONE, "--ignore-installed", "--no-compile", requirement]
    run(folder / "bin" / "python", *PIP[1:], *install, cwd=folder)
    configs = {"conf" / path for path in files_in(repository / "conf")}
    assert files_in(packages / "scenedet") == files_in(repository / "scenedet") | configs
    shutil.rmtree(repository)
    return folder / "bin"


def test_a_wheel_detects_offline_after_a_download(repository, clip, tmp_path, monkeypatch):
    run(*PIP, "wheel", *ALONE, "--wheel-dir", tmp_path, repository, cwd=tmp_path)
    commands = installed(*tmp_path.glob("*.whl"), repository)
    monkeypatch.setenv("SCENEDET_WHISPER", "openai/whisper-tiny")
    assert succeeds("download").stderr.count(": ready") == 3
    (tmp_path / "news.srt").write_text("1\n00:00:01,000 --> 00:00:09,000\nGood evening.\n")
    with socket.create_server(("127.0.0.1", 0)) as hub:
        offline = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}",
            "SCENEDET_CACHE": str(tmp_path / "cache"),
        }
        for arguments, expected in (
            (["scenes", clip, "-o", "a.html", "--format", "table"], "from 10 shots"),
            (["stories", "news.srt"], "Evening"),
        ):
            assert expected in run(commands / "scenedet", *arguments, cwd=tmp_path, **offline)
        assert not select.select([hub], [], [], 0)[0]


def test_a_git_url_detects_and_trains_with_the_packaged_configs(repository, clip, tmp_path):
    commands = installed(f"git+{repository.as_uri()}", repository)
    assert "10 shots" in run(commands / "scenedet", "shots", clip, cwd=tmp_path)
    data = f"data.root={footage.write_feature_set(tmp_path / 'set')}"
    train = commands / "scenedet-train", "model=sequential", "data=ovsd", data, "output_dir=out"
    run(*train, cwd=tmp_path)
    assert json.loads((tmp_path / "out" / "metrics.json").read_text())["mean"]["m_iou"] > 0.5
