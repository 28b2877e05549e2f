"""Kills, a full disk, Ctrl-C and other processes: nothing half-made is taken as whole."""

import gc
import io
import multiprocessing
import os
import resource
import shutil
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

from scenedet import files
from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.features.backbone import Backbone
from scenedet.features.extraction import shot_features
from scenedet.features.recording import Recording
from scenedet.features.video import Needs
from scenedet.media.keyframes import read_keyframes
from tests.archive import CUTS, Form, Track

NEEDS = Needs(colour=True, sound=True, keyframes=True, backbone=Backbone(width=32, height=16))
FORK = multiprocessing.get_context("fork")


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    return Form(size=(96, 54), tracks=(Track(),)).write(tmp_path_factory.mktemp("film") / "a.mkv")


def extracted(film, needs=NEEDS, progress=None):
    video, _ = shot_features(Recording(film, progress=progress), needs)
    content = video.keyframes and read_keyframes(video.keyframes, range(len(video))).tobytes()
    return video.shots, {name: array.tobytes() for name, array in video.arrays.items()}, content


def exit_codes(*jobs):
    children = [FORK.Process(target=job) for job in jobs]
    gc.freeze()  # Other tests' garbage may own threads, which a child would wait for in vain.
    for child in children:
        child.start()
    gc.unfreeze()
    for child in children:
        child.join(30)
        child.kill()
    return [child.exitcode for child in children]


def traced(job, at_line):
    """Run the job, with a call at each line of the product's code."""

    def trace(frame, event, _):
        if frame.f_globals["__name__"].startswith("scenedet."):
            at_line(frame)
            return trace

    sys.settrace(trace)
    try:
        job()
    finally:
        sys.settrace(None)


def test_a_rerun_after_any_kill_is_right_and_leaves_no_scratch(film, empty_cache):
    def extract():
        shot_features(Recording(film), NEEDS)

    expected, modules = extracted(film), []
    cache.clear()
    traced(extract, lambda frame: modules.append(frame.f_globals["__name__"]))
    writing = np.flatnonzero(np.array(modules) == "scenedet.files")
    rng = np.random.default_rng(0)
    # Half of the kills come at any moment, and half while a file is being written.
    moments = [(None, line) for line in rng.integers(len(modules) * 0.9, size=8)]
    moments += [("scenedet.files", line) for line in rng.choice(len(writing), 8, replace=False)]
    for module, line in moments:
        cache.clear()

        def count(frame, module=module, lines=iter(range(line))):  # noqa: B008
            if module in (None, frame.f_globals["__name__"]) and next(lines, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)

        assert exit_codes(lambda count=count: traced(extract, count)) == [-signal.SIGKILL]
        assert extracted(film) == expected
        assert not [path for path in empty_cache.glob(".*") if path.stat().st_size]


def test_a_rerun_keeps_the_stages_that_were_done(film, empty_cache, monkeypatch):
    def killed_at_the_sound():
        monkeypatch.setattr("scenedet.features.sound.track.sound_blocks", lambda *_: os._exit(9))
        shot_features(Recording(film), NEEDS)

    assert exit_codes(killed_at_the_sound) == [9]
    assert "audio" in extracted(film, progress=lambda *_: pytest.fail("decoded again"))[1]


@pytest.mark.parametrize("room", [0, 1000, 5000])
def test_a_full_disk_costs_no_result_and_spoils_no_file(film, empty_cache, tmp_path, room):
    needs = Needs(colour=True, sound=True)
    expected = extracted(film, needs)
    cache.clear()
    files.write_text(old := tmp_path / "old.json", "old")

    def on_a_full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        assert extracted(film, needs) == expected
        with pytest.raises(ScenedetError, match=r"cannot write .*old\.json"):
            files.write_text(old, "new" * 9000)
        with pytest.raises(ScenedetError, match=r"cannot write .*keyframes"):
            shot_features(Recording(film), Needs(keyframes=True))

    assert exit_codes(on_a_full_disk) == [0]
    assert old.read_text() == "old"
    assert not [*tmp_path.rglob(".*")]
    assert extracted(film, needs) == expected


def test_three_processes_extract_once(film, empty_cache):
    start, decodes = FORK.Barrier(3), FORK.Value("i", 0)

    def job():
        def progress(done, total):
            if done == total:
                with decodes.get_lock():
                    decodes.value += 1
                time.sleep(0.3)  # so that the others surely ask meanwhile

        start.wait()
        video, _ = shot_features(Recording(film, progress=progress), NEEDS)
        assert [shot.start_frame for shot in video.shots.shots[1:]] == CUTS

    assert exit_codes(job, job, job) == [0, 0, 0]
    assert decodes.value == 1
    assert not [*empty_cache.glob(".*")]


@pytest.mark.parametrize("during", ["decoding", "reading"])
def test_ctrl_c_leaves_no_worker_and_no_entry(clip, empty_cache, during):
    def interrupt(*_):
        os.kill(os.getpid(), signal.SIGINT)

    class Interrupted(io.BytesIO):
        def read(self, size=-1):
            if size < 1 << 20 and 300_000 < self.tell() <= 300_000 + size:
                interrupt()
            return super().read(size)

    before = set(threading.enumerate())
    source = Interrupted(clip.read_bytes()) if during == "reading" else clip
    with pytest.raises(KeyboardInterrupt) as kept:  # Its traceback keeps every generator alive.
        extracted(source, progress=interrupt if during == "decoding" else None)
    for worker in set(threading.enumerate()) - before:
        worker.join(10)
    assert kept and set(threading.enumerate()) <= before
    assert not [*empty_cache.iterdir()]


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_reading_and_writing_sound_leave_no_thread_to_hang_a_forked_worker(tmp_path):
    # In a new process, since a fork would inherit the scalers and threads of other tests.
    job = """
import gc, os, sys, pathlib, numpy as np
from scenedet.media.audio import sound_blocks
from scenedet.media.write.video import write_video
gc.disable()
path = pathlib.Path(sys.argv[1])
write_video(path, np.zeros((9, 90, 160, 3), np.uint8), sound=np.zeros(9000))
print(len([*sound_blocks(path, 1000)]) >= 9, len(os.listdir("/proc/self/task")))
"""
    command = [sys.executable, "-c", job, tmp_path / "a.mp4"]
    assert subprocess.check_output(command, text=True).split() == ["True", "1"]


def test_a_changed_file_object_is_noticed():
    content = bytearray(3 << 20)
    before = cache.file_identity(io.BytesIO(content))
    assert cache.file_identity(io.BytesIO(content)) == before
    content[1_234_567] = 1
    assert cache.file_identity(io.BytesIO(content)) != before


def test_the_cap_drops_what_was_used_longest_ago(empty_cache, monkeypatch):
    monkeypatch.setenv("SCENEDET_CACHE_GB", "0.00055")
    entries = [cache.entry("test", number) for number in range(8)]
    for number, entry in enumerate(entries):
        cache.store(entry, {"a": np.zeros(100_000, np.uint8)})
        os.utime(entry, (number, number))
        cache.load(entries[0])
        assert cache.size_bytes() <= 550_000
    kept = [number for number, entry in enumerate(entries) if entry.exists()]
    assert kept[0] == 0 and kept[-3:] == [5, 6, 7] and 1 not in kept
    monkeypatch.setenv("SCENEDET_CACHE_GB", "lots")
    with pytest.raises(ScenedetError, match="SCENEDET_CACHE_GB"):
        cache.store(entries[0], {})


def test_clearing_spares_the_users_files(film, empty_cache):
    extracted(film)
    shutil.copy(film, own := empty_cache / "holiday-2020.mp4")
    size = cache.size_bytes()
    assert cache.clear() == size > 0
    assert [*empty_cache.iterdir()] == [own]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Fußball in München, Köln und Düsseldorf", "cp1252"),
        ("Część pierwsza", "cp1250"),
        ("Сцена", "cp1251"),
        ("東京", "cp932"),
        ("è", "utf-8"),
        ("è", "utf-8-sig"),
        ("Привет", "utf-16"),
        ("Привет", "utf-16-be"),
    ],
)
def test_a_few_letters_among_timestamps_keep_their_code_page(tmp_path, text, encoding):
    text = "1\r\n00:00:01,000 --> 00:00:02,000\r\nSo here we are.\r\n\r\n" * 3 + text
    (path := tmp_path / "a.srt").write_bytes(text.encode(encoding))
    assert files.read_text(path) == text
