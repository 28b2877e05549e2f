"""Many files in one command, reruns, and what may never be lost."""

import csv
import json
import os
import pty
import resource
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Barrier

import pytest

import scenedet
from scenedet.features import cache
from scenedet.formats import json_file, ledger
from scenedet.formats.text import SEGMENT_FORMATS
from scenedet.pipeline.batch.local import on_this_machine
from scenedet.pipeline.folders import programmes_in
from tests import footage
from tests.command import BIN, assert_one_line, made_result, scenedet_command, succeeds

BATCH = ("shots", "in", "-o", "out/{path}.json", "-o", "out/{path}.csv", "--summary", "all.csv")


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """Three shots."""
    path = tmp_path_factory.mktemp("short") / "short.mp4"
    return footage.encode(path, pictures=footage.frames()[150:240], preset="ultrafast")


@pytest.fixture(autouse=True)
def _an_archive(tmp_path, monkeypatch, short):
    monkeypatch.chdir(tmp_path)
    Path("in/sub").mkdir(parents=True)
    for name in ("a.mp4", "b.MOV", "sub/a.mp4", "._a.mp4"):
        shutil.copy(short, f"in/{name}")
    Path("in/notes.txt").write_text("Not a video.")


def summary():
    with Path("all.csv").open(encoding="utf-8-sig") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def statuses():
    return [row["status"] for row in summary().values()]


def files(folder):
    return {
        str(p.relative_to(folder)): p.read_bytes()
        for p in Path(folder).rglob("*.*")
        if p.name != ledger.NAME
    }


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.002)


def test_bad_files_are_reported_and_the_rest_go_on(clip):
    Path("=bad.mp4").write_text("no video")
    whole = footage.remux(clip, Path("whole.mkv")).read_bytes()
    Path("cut.mkv").write_bytes(whole[: len(whole) // 2])
    result = scenedet_command(*BATCH, "=bad.mp4", "missing.mp4", "cut.mkv")
    assert result.returncode == 1 and not result.stdout
    assert result.stderr.endswith("4 done, 2 failed\n")
    assert {*files("out")} == {
        f"{n}.{s}" for n in ("a", "b", "sub/a", "cut") for s in ("json", "csv")
    }
    rows = summary()
    assert rows["in/sub/a.mp4"]["segments"] == "3"
    assert "not a video" in rows["'=bad.mp4"]["message"]
    assert rows["cut.mkv"]["unreadable"].endswith("-0:00:20.800")


def test_the_summary_lists_doubtful_boundaries_also_of_what_is_up_to_date():
    limits = scenedet.Limits(max_seconds=2)
    doubtful = scenedet.detect_scenes("in/a.mp4", limits=limits).doubtful
    for status in ("done", "up to date"):
        succeeds("scenes", "in/a.mp4", "--max-seconds=2", "-o{name}.vtt", "--summary", "all.csv")
        [row] = summary().values()
        assert row["status"] == status and len(row["doubtful"].split()) == len(doubtful) > 0


def test_a_rerun_does_only_what_has_changed(clip):
    succeeds(*BATCH)
    succeeds(*BATCH)
    assert statuses() == ["up to date"] * 3
    shutil.copy(clip, "in/a.mp4")
    Path("in/b.srt").write_text("1\n00:00:00,100 --> 00:00:00,300\nHello\n")
    succeeds(*BATCH)
    assert statuses() == ["done", "done", "up to date"]
    assert len(json_file.read(Path("out/a.json")).segments) == 10
    assert json_file.read(Path("out/b.json")).segments[0].text == "Hello"
    Path("out/sub/a.csv").unlink()
    succeeds(*BATCH)
    assert statuses() == ["up to date", "up to date", "done"]
    for count in (2, 3):
        succeeds("scenes", *BATCH[1:], "--count", count)
        assert [row["segments"] for row in summary().values()] == [str(count)] * 3


def test_corrections_are_kept_and_the_other_outputs_follow_them():
    succeeds(*BATCH)
    by_hand = json.loads(Path("out/a.json").read_text())  # without setting `edited`
    by_hand["segments"][0]["title"] = "Mine"
    Path("out/a.json").write_text(json.dumps(by_hand))
    Path("out/b.csv").write_text("start\n0\n2\n")
    before = files("out")
    for _ in range(2):
        succeeds("scenes", *BATCH[1:])
        assert statuses()[:2] == ["corrected", "corrected"]
    after = files("out")
    assert all(after[name] == before[name] for name in ("a.json", "b.json", "b.csv"))
    assert b",Mine\n" in after["a.csv"]
    Path("out/a.json").unlink()  # The CSV is now the only copy of the correction.
    succeeds(*BATCH)
    assert files("out")["a.csv"] == after["a.csv"]
    succeeds(*BATCH, "--overwrite")
    assert files("out")["b.csv"] == files("out")["a.csv"] != after["a.csv"]


@pytest.mark.parametrize("suffix", [*SEGMENT_FORMATS, ".html", "-002.jpg", "-002.mp4"])
def test_only_our_own_untouched_files_are_replaced(suffix, short):
    shutil.copy(short, "film.mp4")
    target = f"x{Path(f'x{suffix}').suffix}"
    long = [0, 300, 700, 1000] if suffix == ".txt" else [0, 30, 70, 90]
    for title in ("first", "second"):
        json_file.write(made_result(long, titles=[title]), Path("in.json"))
        succeeds("export", "in.json", "-o", target)
    path = Path(f"x{suffix}")
    mine = path.read_bytes().replace(b'"format"', b'"edited": true, "format"') + b"\n"
    path.write_bytes(mine)
    refused = scenedet_command("export", "in.json", "-o", target)
    assert refused.returncode == 1 and refused.stderr.endswith("pass --overwrite\n")
    assert path.read_bytes() == mine
    succeeds("export", "in.json", "-o", target, "--overwrite")
    assert path.read_bytes() != mine


def test_without_its_ledger_a_rerun_is_still_painless_and_still_safe():
    command = ("shots", "in/a.mp4", "-o", "a.json", "-o", "a.csv", "-o", "a.html")
    succeeds(*command)
    Path(ledger.NAME).unlink()
    succeeds(*command)
    subtitles = "WEBVTT\n\n00:01.000 --> 00:02.000\nHello\n"
    Path("in/a.vtt").write_text(subtitles)
    for target in (["in/a.vtt"], ["{folder}/{name}.vtt"], ["in/a.vtt", "--overwrite"]):
        assert scenedet_command("shots", "in/a.mp4", "-o", *target).returncode == 1
    assert Path("in/a.vtt").read_text() == subtitles


def test_results_that_were_moved_are_still_known_as_results():
    succeeds(*BATCH)
    Path("out").rename("moved")
    succeeds("scenes", "in", "--count", 2, "-o", "moved/{path}.csv")
    assert len(Path("moved/a.csv").read_text().splitlines()) == 3


def test_an_input_is_never_replaced(short):
    shutil.copy(short, "in/a-002.mp4")
    Path("link.mp4").symlink_to("in/a.mp4")
    for inputs, target in (
        (["in/a.mp4"], "link.mp4"),
        (["in/a.mp4", "in/a-002.mp4"], "in/{name}-{number}.mp4"),
    ):
        result = scenedet_command("shots", *inputs, "-o", target, "--overwrite")
        assert result.returncode == 1 and "one of the inputs" in result.stderr
    assert Path("in/a-002.mp4").read_bytes() == short.read_bytes()


def test_clips_inside_the_folder_are_not_split_again_and_old_ones_go():
    for count in (3, 2):
        succeeds("scenes", "in/sub", "--count", count, "-o", "{folder}/{name}-{number}.mp4")
    assert sorted(files("in/sub")) == ["a-001.mp4", "a-002.mp4", "a.mp4"]


def test_chapters_beside_a_video_do_not_become_its_words():
    succeeds("shots", "in/a.mp4", "-o", "in/a.vtt", "-o", "in/a.json")
    assert scenedet.detect_shots("in/a.mp4").transcript is None


def test_a_folder_of_news_gives_each_programme_once():
    for name in ("a.en.srt", "radio.wav", "radio.srt", "solo.srt", "solo.vtt", "solo.2.srt"):
        Path("in", name).write_text("1\n00:00:01,000 --> 00:00:02,000\nHello\n")
    found = [str(path.relative_to("in")) for path in programmes_in(Path("in"))]
    assert found == ["a.mp4", "b.MOV", "radio.wav", "solo.2.srt", "solo.srt", "sub/a.mp4"]


def test_names_that_collide_are_refused_before_any_work():
    assert_one_line(scenedet_command("shots", "in", "-o", "out/{name}.json"), "{path}")
    assert not Path("out").exists()


def test_short_videos_run_side_by_side_and_a_crash_stays_with_its_file():
    both = Barrier(2, timeout=60)

    def work(video, workers, progress):
        both.wait()
        return 1 / len(video.parents[1].name) and workers

    videos = [Path("in/a.mp4"), Path("in/sub/a.mp4")]
    outcomes = dict(on_this_machine(work, videos, 2, print))
    assert "ZeroDivisionError" in str(outcomes[videos[0]]) and outcomes[videos[1]] == 1


def test_results_go_down_a_pipe_in_order_while_a_terminal_shows_progress():
    terminal, errors = pty.openpty()
    command = [BIN / "scenedet", "shots", "in/b.MOV", "in/a.mp4", "--format", "jsonl"]
    environment = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, env=environment)
    os.close(errors)
    shown = b""
    with suppress(OSError), os.fdopen(terminal, "rb", 0) as screen:
        while piece := screen.read(4096):
            shown += piece
    lines = process.communicate()[0].splitlines()
    assert [json.loads(line)["source"] for line in lines] == ["b.MOV"] * 3 + ["a.mp4"] * 3
    assert b"of 2 files" in shown and b"start" not in shown


@contextmanager
def room_for(size):
    """Writing past this size fails, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("suffix", ["json", "otio", "html", "png", "mp4"])
def test_a_full_disk_keeps_the_old_files_and_the_rerun_works(suffix):
    succeeds("scenes", "in/a.mp4", "--count", 2, "-o", target := f"out/a.{suffix}")
    before = files("out")
    with room_for(600):
        result = scenedet_command("shots", "in/a.mp4", "-o", target)
    assert_one_line(result, "cannot write out/a")
    assert files("out") == before
    succeeds("shots", "in/a.mp4", "-o", target)
    assert files("out") != before


@pytest.mark.parametrize("appears", [".*partial*", "a-001.mp4"])
def test_a_killed_export_leaves_whole_files_and_the_rerun_finishes(appears):
    def command(folder):
        return ["shots", "in/a.mp4", f"-o{folder}/{{name}}.mp4", f"-o{folder}/{{name}}.csv"]

    def lengths(folder):
        return {p.name: scenedet.detect_shots(p).duration for p in Path(folder).glob("a*.mp4")}

    succeeds(*command("whole"))
    with subprocess.Popen([BIN / "scenedet", *command("out")]) as process:
        wait_until(lambda: any(Path("out").glob(appears)), process)
        process.kill()
    assert lengths("out").items() <= lengths("whole").items()
    succeeds(*command("out"))
    assert lengths("out") == lengths("whole") and files("out").keys() == files("whole").keys()


def test_ctrl_c_ends_the_command_even_while_its_work_is_stuck(empty_cache):
    scenedet.detect_shots("in/b.MOV")
    [entry] = empty_cache.glob("shots-*")
    entry.unlink()
    with cache.locked(entry):
        process = subprocess.Popen(
            [BIN / "scenedet", *BATCH, "--workers", "1"],
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        assert "in/a.mp4: wrote" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=30)[1]
    assert process.returncode == 130 and errors == "1 done, 2 not done\n"
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    succeeds(*BATCH)
    assert statuses() == ["up to date", "done", "done"]
