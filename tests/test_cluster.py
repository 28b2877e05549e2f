"""`--ray`, on a Ray that the test starts on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

import scenedet
from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.pipeline.batch.cluster import start_local
from tests import footage
from tests.command import BIN, assert_one_line, scenedet_command, succeeds


@pytest.fixture
def address(empty_cache):
    with patch.dict(os.environ):
        address = start_local(2)
        import ray

        yield address
        ray.shutdown()


def our_processes():
    import psutil  # Ray brings it.

    return psutil.Process().children(recursive=True)


def test_a_killed_worker_costs_no_video(address, empty_cache, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for n in range(4):
        pictures = footage.frames()[100 * n : 100 * n + 120]
        footage.encode(Path(f"in/{n}.mp4"), pictures=pictures, preset="ultrafast")
    Path("in/bad.mp4").write_text("no video")
    listening = [c.laddr.ip for p in our_processes() for c in p.net_connections("inet")]
    assert listening and all(ip.endswith("127.0.0.1") for ip in listening)

    # The worker of the first video waits for a cache entry that is held here, until it is killed.
    scenedet.detect_scenes("in/0.mp4", device="cpu")
    [entry] = empty_cache.glob("shots-*")
    cache.clear()
    command = ["scenes", "in", "--device", "cpu", "--format", "jsonl", "-o"]
    with cache.locked(entry):
        process = subprocess.Popen(
            [BIN / "scenedet", *command, "ray/{name}.json", "--ray", address],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        while len(list(empty_cache.glob("shots-*"))) < 3:
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.1)
        busy = [p for p in our_processes() if p.name().startswith("ray::_task")]
        assert busy
        for worker in busy:
            os.kill(worker.pid, signal.SIGKILL)
    printed, errors = process.communicate(timeout=300)
    assert process.returncode == 1 and "4 done, 1 failed" in errors
    assert [errors.count(f"wrote ray/{n}.json") for n in range(4)] == [1] * 4
    assert len(list(empty_cache.glob("embedded-*"))) == 4

    shutil.rmtree(empty_cache)
    Path("in/bad.mp4").unlink()
    assert succeeds(*command, "here/{name}.json").stdout == printed
    for n in range(4):
        assert Path(f"ray/{n}.json").read_text() == Path(f"here/{n}.json").read_text()


def test_a_cluster_that_is_not_there_is_refused_at_once(clip):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = scenedet_command("shots", clip, "--ray", f"127.0.0.1:{closed.getsockname()[1]}")
    assert_one_line(result, "cannot join the Ray cluster")


def test_a_local_ray_starts_only_without_the_process_that_asks_the_clouds(monkeypatch):
    import ray

    def init(*_, **options):
        # The real method would fail on None.
        ray._private.node.Node.start_api_server(None, include_dashboard=False)
        return SimpleNamespace(address_info={"gcs_address": options["_node_ip_address"]})

    monkeypatch.setattr(ray, "init", init)
    with patch.dict(os.environ):
        assert start_local() == "127.0.0.1"
        monkeypatch.setattr(ray, "__version__", "2.62.0")
        with pytest.raises(ScenedetError, match="known to stay on this machine"):
            start_local()
