"""Between a file and its export: the right video, nobody's files taken, and the same meaning."""

import json
import os
import shutil
import stat
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import opentimelineio as otio
import pytest

import scenedet
from scenedet import ScenedetError
from scenedet.formats import json_file, scene_csv, youtube
from scenedet.formats.labels.reading import read_labels
from scenedet.formats.output import is_detected
from tests import bulletins, footage
from tests.archive import Form, Track
from tests.command import FILM, assert_one_line, made_result, scenedet_command, succeeds


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    """A film of three shots, a small copy of it, and a stranger that is just as long."""
    folder, frames = tmp_path_factory.mktemp("films"), footage.frames()
    made = {
        "film": frames[150:240],
        "copy": frames[150:240, ::2, ::2],
        "stranger": frames[:90],
    }
    return {
        name: footage.encode(folder / f"{name}.mp4", pictures=pictures, preset="ultrafast")
        for name, pictures in made.items()
    }


@pytest.fixture(autouse=True)
def _a_result(tmp_path, monkeypatch, films):
    monkeypatch.chdir(tmp_path)
    shutil.copy(films["film"], "film.mp4")
    succeeds("shots", "film.mp4", "-o", "film.json")


def edit(path, change):
    content = json.loads(Path(path).read_text())
    change(content)
    Path(path).write_text(json.dumps(content))


def names(folder):
    return sorted(path.name for path in Path(folder).glob("[!.]*"))


def test_a_stranger_of_the_same_name_is_not_cut(films):
    shutil.copy(films["stranger"], "film.mp4")
    done = scenedet_command("export", "film.json", "-o", "c/{number}.mp4", "-o", "film.csv")
    assert done.returncode == 1 and "film.mp4 is not the video" in done.stderr
    assert not Path("c").exists() and Path("film.csv").exists()
    named = scenedet_command("export", "film.json", "--video", "film.mp4", "-o", "c/{number}.jpg")
    assert_one_line(named, "its cuts are elsewhere")


def test_a_named_copy_is_accepted(films):
    succeeds("export", "film.json", "--video", films["copy"], "-o", "c/{number}.jpg")
    assert len(names("c")) == 3


def test_a_result_without_a_checksum_goes_by_length(clip):
    edit("film.json", lambda content: content["made_by"].pop("video"))
    assert scenedet.load("film.json").video.name == "film.mp4"
    shutil.copy(clip, "film.mp4")
    assert scenedet.load("film.json").video is None


def test_videos_of_one_name_are_told_apart_in_a_folder(films):
    Path("archive/day1").mkdir(parents=True)
    shutil.copy(films["stranger"], "archive/clip.mp4")
    shutil.copy(films["film"], "archive/day1/clip.mp4")
    succeeds("shots", "archive", "-o", "results/{path}.json")
    succeeds("export", "results", "--video", "archive", "-o", "cut/{path}.otio")
    for timeline, url in (("clip", "../archive/clip"), ("day1/clip", "../../archive/day1/clip")):
        clips = otio.adapters.read_from_file(f"cut/{timeline}.otio").find_clips()
        assert {clip.media_reference.target_url for clip in clips} == {f"{url}.mp4"}


def test_a_batch_does_not_apply_corrections_to_another_video(films):
    edit("film.json", lambda content: content["segments"][0].update(title="Mine"))
    shutil.copy(films["stranger"], "film.mp4")
    done = scenedet_command("shots", "film.mp4", "-o", "{name}.json", "-o", "{name}.csv")
    assert_one_line(done, "corrects another video")
    assert "Mine" in Path("film.json").read_text() and not Path("film.csv").exists()


def test_an_interrupted_export_claims_no_file():
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        scenedet.export(scenedet.load("film.json"), "i/{number}.mp4", progress=interrupt)
    Path("i/003.mp4").write_text("mine")
    succeeds("scenes", "film.mp4", "--count", 2, "-o", "i/{number}.mp4")
    assert Path("i/003.mp4").read_text() == "mine"
    assert_one_line(scenedet_command("export", "film.json", "-o", "i/{number}.mp4"), "003.mp4")


def test_a_second_film_does_not_take_the_place_of_the_first(films):
    succeeds("export", "film.json", "-o", "c/{number}.jpg")
    second = ("shots", films["stranger"], "-o", "c/{number}.jpg")
    assert_one_line(scenedet_command(*second), "belongs to another video")
    last = Path("c/003.jpg").read_bytes()
    succeeds(*second, "--overwrite")
    assert Path("c/003.jpg").read_bytes() == last


@pytest.mark.parametrize(
    "change",
    [
        lambda content: content["shots"][1]["transition"].update(kind="wipe"),
        lambda content: content.update(unreadable=[{"start": 1, "end": 2}]),
        lambda content: content["made_by"].update(checked_by="me"),
        lambda content: content["shots"][1].update(score=0.5),
    ],
)
def test_any_edit_by_hand_is_kept(change):
    edit("film.json", lambda content: None)
    assert is_detected(Path("film.json"))
    edit("film.json", change)
    assert_one_line(scenedet_command("shots", "film.mp4", "-o", "film.json"), "--overwrite")


def test_a_replaced_file_keeps_its_mode_and_a_link_stays_a_link():
    Path("film.json").chmod(0o600)
    Path("link.json").symlink_to("film.json")
    succeeds("scenes", "film.mp4", "-o", "link.json")
    assert Path("link.json").is_symlink() and json_file.read(Path("film.json")).task == "scenes"
    assert stat.S_IMODE(Path("film.json").stat().st_mode) == 0o600


def test_what_a_folder_teaches_travels_with_it():
    succeeds("export", "film.json", "-o", "here/film.csv")
    shutil.copytree("here", "there")
    shutil.rmtree("here")
    csv = Path("there/film.csv")
    assert is_detected(csv)
    csv.write_text(csv.read_text().replace("\n1,", "\n7,"))
    assert not is_detected(csv)


def test_ranges_to_keep_stay_ranges():
    Path("film.txt").write_text("start,end\n0.4,1.2\n1.6,3.0\n")
    succeeds("export", "film.txt", "-o", "keep.edl", "-o", "c/{number}.mp4")
    lengths = [scenedet.detect_shots(Path("c", name)).duration for name in names("c")]
    assert lengths == pytest.approx([0.8, 1.4])
    assert "00:00:00:10 00:00:01:05" in Path("keep.edl").read_text()


def test_an_edl_names_the_file_and_has_sound_but_no_folder():
    succeeds("export", "film.json", "-o", "film.edl")
    event = "001  film     AA/V  C        00:00:00:00 "
    assert event in (text := Path("film.edl").read_text()) and "/" not in text.replace("AA/V", "")
    timeline = otio.adapters.read_from_file("film.edl", rate=25)
    assert {clip.name for clip in timeline.find_clips()} == {"film.mp4"}
    assert len(timeline.audio_tracks()) == 2


def test_the_text_follows_a_boundary_that_was_moved_by_hand():
    words = bulletins.write_srt(Path("news.srt"), bulletins.cues()[0])
    stories = [*map(" ".join, bulletins.STORIES.values())]
    segments = [
        {"start": start, "end": end, "text": text}
        for (start, end), text in zip(pairwise([0, 32, 52, 76, 100]), stories, strict=True)
    ]
    segments[-1]["text"] = "My own summary."
    content = {"task": "stories", "source": words.name, "duration": 100, "segments": segments}
    Path("news.json").write_text(json.dumps(content))
    moved, *rest = bulletins.STORIES["bank"]
    expected = [f"{stories[0]} {moved}", " ".join(rest), stories[2], "My own summary."]
    assert [segment.text for segment in scenedet.load("news.json").segments] == expected


def test_youtube_does_not_drop_a_chapter_that_a_person_titled():
    result = made_result([0, 500, 600, 1500, 3000], titles=["A", "B", "C", "D"])
    assert len(youtube.dumps(result).splitlines()) == 3
    with pytest.raises(ScenedetError, match="leaves no room for 'B'"):
        youtube.dumps(replace(result, edited=True))


def test_minutes_with_a_point_are_not_taken_for_seconds():
    long, short = made_result([0, 5000]), made_result([0, 100])
    Path("a.txt").write_text("0.00 Sea\n1.20 Forest\n2.45 Hills\n")
    with pytest.raises(ScenedetError, match=r"line 3: .* write 2\.45s or 2:45"):
        read_labels("a.txt", long)
    assert [s.start for s in read_labels("a.txt", short).segments] == [0, 1.2, 2.44]


def test_a_csv_time_is_never_after_its_frame():
    result = made_result(edges := list(range(0, 60, 5)), FILM)
    rows = [line.split(",") for line in scene_csv.dumps(result).splitlines()[1:]]
    assert [int(np.ceil(float(row[3]) * FILM - 1e-6)) for row in rows] == edges[:-1]


@pytest.mark.parametrize(
    ("layout", "channel", "expected"), [("quad", 3, ["5.1"]), ("hexadecagonal", 13, ["stereo"] * 8)]
)
def test_clips_keep_every_channel(layout, channel, expected):
    Form(tracks=(Track("pcm_s16le", layout, channel=channel, end=2),)).write(Path("master.mov"))
    Path("master.txt").write_text("start,end\n0.2,1.8\n")
    succeeds("export", "master.txt", "-o", "{number}.mp4")
    peaks = []
    for track in range(len(expected)):
        with av.open("001.mp4") as container:
            assert [
                stream.codec_context.layout.name for stream in container.streams.audio
            ] == expected
            frames = container.decode(audio=track)
            peaks += [*abs(np.hstack([frame.to_ndarray() for frame in frames])).max(1)]
    assert np.flatnonzero(np.array(peaks) > 0.1).tolist() == [13 if channel == 13 else 5]


def test_a_named_pipe_is_refused():
    os.mkfifo("words.srt")
    done = scenedet_command("shots", "film.mp4", "--transcript", "words.srt")
    assert_one_line(done, "it is not a file")


@pytest.mark.parametrize("ending", [b"idx1", b"none"])
def test_after_lost_chunks_an_avi_without_an_index_is_uncertain(ending):
    content = bytearray(footage.encode(Path("a.avi"), "mpeg4").read_bytes())
    content[content.rindex(b"idx1") :] = content[content.rindex(b"idx1") :].replace(b"idx1", ending)
    size = len(content)
    content[size // 3 : size // 2] = bytes(size // 2 - size // 3)
    Path("a.avi").write_bytes(content)
    result = scenedet.detect_shots("a.avi")
    sure = [
        s
        for s in result.shots[1:]
        if not any(u.start <= s.start <= u.end for u in result.unreadable)
    ]
    assert {round(25 * shot.start) for shot in sure} <= {*footage.CUTS}
    assert (sure[-1].start > result.duration / 2) == (ending == b"idx1")


def test_captions_that_cannot_be_read_are_named(real_data, caplog):
    scenedet.detect_shots(real_data / "broadcast_captions" / "mux_teletext.ts")
    assert "has teletext, which scenedet cannot read" in caplog.text
