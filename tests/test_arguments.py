"""What the command does for the shells of Windows, tried here by giving the system that name."""

import json
import shutil
from types import SimpleNamespace

from scenedet.cli import arguments
from tests.command import assert_one_line, scenedet_command, succeeds


def test_wildcards_are_expanded_on_windows_alone(clip, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("[hd] a.mp4", "[hd] b.mp4", "h c.mp4"):
        shutil.copy(clip, name)
    assert_one_line(scenedet_command("shots", "*.mp4"), "no such file")
    monkeypatch.setattr(arguments, "sys", SimpleNamespace(platform="win32"))
    printed = succeeds("shots", "~/[hd] *.mp4", "--format", "jsonl").stdout
    names = {json.loads(line)["source"] for line in printed.splitlines()}
    assert names == {"[hd] a.mp4", "[hd] b.mp4"}
    assert_one_line(scenedet_command("shots", "*.mkv"), "*.mkv")
