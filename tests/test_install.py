"""Both packages, installed into a new environment and used from another folder, offline.

To spare gigabytes, the environment borrows from this one what the package requires, and no more.
"""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
import venv
from importlib.metadata import distribution, distributions

import pytest
from packaging.requirements import Requirement

from tests import footage
from tests.command import assert_one_line, succeeds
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
    built = shutil.ignore_patterns("__pycache__", "build", "*.egg-info")
    for name in ("scenedet", "conf", "packaging"):
        shutil.copytree(ROOT / name, folder / name, ignore=built)
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *command, cwd=folder)
    return folder


def required(package, extras=(), found=None):
    """The installed distributions that `package` needs, directly or not, by their names."""
    found = {} if found is None else found
    for wanted in map(Requirement, package.requires or ()):
        applies = (wanted.marker.evaluate({"extra": extra}) for extra in ("", *extras))
        if not wanted.marker or any(applies):
            other = distribution(wanted.name)
            if other.name not in found or wanted.extras:
                found[other.name] = other
                required(other, wanted.extras, found)
    return found


def installed(requirement, repository, *, with_configs):
    """The folder of the commands, once every file of the package is known to have arrived."""
    venv.create(folder := repository.with_name("environment"), symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    install = ["install", *ALONE, "--ignore-installed", "--no-compile", requirement]
    builder = {"PYTHONPATH": str(distribution("setuptools").locate_file(""))}
    run(folder / "bin" / "python", *PIP[1:], *install, cwd=folder, **builder)
    configs = {"conf" / path for path in files_in(repository / "conf") if with_configs}
    assert files_in(packages / "scenedet") == files_in(repository / "scenedet") | configs
    [package] = distributions(path=[str(packages)])
    for other in required(package).values():
        for name in {path.parts[0] for path in other.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(other.locate_file(name))
    shutil.rmtree(repository)
    return folder / "bin"


def test_a_light_wheel_detects_offline_as_the_full_install_does(
    repository, clip, tmp_path, monkeypatch
):
    build = f"from setuptools import build_meta; build_meta.build_sdist({str(tmp_path)!r})"
    run(sys.executable, "-c", build, cwd=repository / "packaging" / "lite")
    assert not run("git", "status", "--porcelain", cwd=repository)
    run(*PIP, "wheel", *ALONE, *tmp_path.glob("*.tar.gz"), cwd=tmp_path)
    commands = installed(*tmp_path.glob("*.whl"), repository, with_configs=False)
    monkeypatch.setenv("SCENEDET_WHISPER", "openai/whisper-tiny")
    assert "speech: ready" in succeeds("download").stderr
    (tmp_path / "news.srt").write_text("1\n00:00:01,000 --> 00:00:09,000\nGood evening.\n")
    with socket.create_server(("127.0.0.1", 0)) as hub:
        offline = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}",
            "SCENEDET_CACHE": str(tmp_path / "cache"),
        }
        for arguments in (["scenes", clip, "--device", "cpu"], ["stories", tmp_path / "news.srt"]):
            arguments += ["--format", "json"]
            light = run(commands / "scenedet", *arguments, "-o", "a.html", cwd=tmp_path, **offline)
            assert light == succeeds(*arguments).stdout
        assert not select.select([hub], [], [], 0)[0]


def test_the_light_install_says_what_needs_the_full_one(repository, clip, tmp_path):
    url = f"git+{repository.as_uri()}#subdirectory=packaging/lite"
    commands = installed(url, repository, with_configs=False)
    for program, *arguments in (
        ["scenedet", "scenes", clip, "--device", "cuda"],
        ["scenedet", "scenes", clip, "--backbone", "timm/resnet18"],
        ["scenedet-train", "model=siamese"],
        ["scenedet-evaluate"],
    ):
        command = [commands / program, *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True
        )
        assert_one_line(done, "needs the full install")
    command = [commands / "scenedet", "shots", clip, "-o", "a.edl", "-o", "a.otio"]
    done = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True)
    assert_one_line(done, "from_source.py opentimelineio")
    assert not list(tmp_path.glob("a.*"))


def test_a_git_url_detects_and_trains_with_the_packaged_configs(repository, clip, tmp_path):
    commands = installed(f"git+{repository.as_uri()}", repository, with_configs=True)
    assert "10 shots" in run(commands / "scenedet", "shots", clip, cwd=tmp_path)
    data = f"data.root={footage.write_feature_set(tmp_path / 'set')}"
    train = commands / "scenedet-train", "model=sequential", "data=ovsd", data, "output_dir=out"
    run(*train, cwd=tmp_path)
    assert json.loads((tmp_path / "out" / "metrics.json").read_text())["mean"]["m_iou"] > 0.5
