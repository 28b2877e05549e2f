"""Training and evaluating on a user's own folder."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from scenedet.cli.commands import run
from scenedet.data.datasets.folder import for_task
from scenedet.errors import ScenedetError
from scenedet.features.video import Needs
from scenedet.formats import json_file
from scenedet.metrics.stories import boundary_seconds
from scenedet.models.store import load_model
from scenedet.training.evaluate import evaluate
from scenedet.training.train import train
from tests.conftest import ROOT
from tests.footage import CUTS

WORDS = Needs(words=True)
# The clip has 520 frames at 25 a second. Frame 90 is a cut, and frame 250 lies inside a shot.
LABELS = {
    "a.json": json.dumps(
        {"format": 1, "task": "scenes", "source": "a.mp4", "duration": 20.8}
        | {"segments": [{"start": a, "end": b} for a, b in [(0, 3.6), (3.6, 10), (10, 20.8)]]}
    ),
    "a.csv": "Start;End;Title\n0;3,6;One\n3,6;10;Two\n10;20,8;Three\n",
    "A.chapters.txt": "0:00 One\n0:03.6 Two\n0:10 Three\n",
    "a.ffmeta": ";FFMETADATA1\n"
    + "".join(
        f"[CHAPTER]\nTIMEBASE=1/10\nSTART={start}\nEND={end}\n"
        for start, end in [(0, 36), (36, 100), (100, 208)]
    ),
}


@pytest.fixture
def folder(tmp_path, clip):
    """Holds a.mp4. A link keeps the clip's place in the cache."""
    (root := tmp_path / "videos").mkdir()
    (root / "a.mp4").symlink_to(clip)
    return root


def captions(path, marked=()):
    """Five minutes, with a cue each five seconds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    cues = (
        f"{at} --> {at + 5}\n{'>>> ' * (at in marked)}words at {at}\n" for at in range(0, 300, 5)
    )
    path.write_text("\n".join(cues))


def test_the_walk_through(tmp_path, demo_root):
    videos = {
        "videos/train/demo_0.mp4": 0,
        "videos/train/demo_1.mp4": 1,
        "videos/test/demo_2.mp4": 2,
    }
    for name, number in {**videos, "new.mp4": 3}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).symlink_to(demo_root / f"videos/demo_{number}.mp4")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path}

    def follow(commands):
        done = subprocess.run(
            ["sh", "-ec", commands],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            timeout=280,
        )
        assert done.returncode == 0, done.stderr

    detect, *rest = re.findall(
        r"```sh\n(.*?)```", (ROOT / "docs/own-data.md").read_text(), re.DOTALL
    )
    follow(detect)
    for name, number in videos.items():  # as the review page saves it
        assert (tmp_path / f"review/demo_{number}.html").exists()
        result = (tmp_path / name).with_suffix(".json")
        # The shipped model has the training films' scenes right, so this person wants finer ones.
        truth = np.loadtxt(demo_root / f"shots/demo_{number}.txt")
        segments = [{"start": first / 10, "end": (last + 1) / 10} for first, last in truth]
        result.write_text(
            json.dumps(json.loads(result.read_text()) | {"segments": segments, "edited": True})
        )
    follow("".join(rest))

    mine, shipped = load_model(tmp_path / "mine/model"), load_model("scenes")
    assert {"demo_0", "demo_1"} == {*mine.training_videos} - {*shipped.training_videos}
    assert not list(tmp_path.glob("mine/checkpoints/*"))
    ours, theirs = (model.segmenter.tensors() for model in (mine, shipped))
    changed = {name for name in ours if not np.array_equal(ours[name], theirs[name])}
    assert changed == {"boundary_bias"}  # With no video to validate on, only the scale is learned.
    before, after = (
        json.loads((tmp_path / out / "metrics.json").read_text())["videos"]
        for out in ("before", "after")
    )
    assert after["demo_2"]["m_iou"] >= max(before["demo_2"]["m_iou"] + 0.1, 0.7)
    assert json_file.read(tmp_path / "new.json").made_by["model"] != "scenes"


@pytest.mark.parametrize("name", LABELS)
def test_each_kind_of_label_gives_the_same_scenes(folder, name):
    (folder / name).write_text(LABELS[name])
    video = for_task(folder).load("a", Needs())
    assert [scene.end_frame for scene in video.truth.segments] == [90, 250, 520]
    assert video.scenes.tolist() == [0, 0, 1, 1, 1, 2, 2, 2, 2, 2]


def test_two_videos_with_chapters_inside_train_and_test(folder, clip, configure):
    (chapters := folder.parent / "chapters").write_text(LABELS["a.ffmeta"])
    mux = ["ffmpeg", "-v", "error", "-i", clip, "-i", chapters, "-c", "copy", folder / "b.mkv"]
    subprocess.run(mux, check=True, timeout=60)
    (folder / "a.csv").write_text(LABELS["a.csv"])
    data = "data=folder", f"data.root={folder}"
    trained = train(configure("train", *data, "model=colour_spectral", "fold=all"))
    assert [(name, v["true_scenes"]) for name, v in trained["videos"].items()] == [
        ("a", 3),
        ("b", 3),
    ]
    predictions = f"predictions={folder.parent / 'out/predictions'}"
    assert (
        evaluate(configure("evaluate", *data, predictions, out="again"))["mean"] == trained["mean"]
    )


@pytest.mark.parametrize("suffix", [".json", ".csv"])
def test_a_result_is_no_label_until_someone_has_corrected_it(folder, clip, caplog, suffix):
    result = folder / f"a{suffix}"
    assert run(["scenes", str(folder / "a.mp4"), "--count", "3", "-o", str(result)]) == 0
    with pytest.raises(ScenedetError, match=f"nobody has corrected a{suffix}"):
        for_task(folder, "scenes")
    assert for_task(folder, "scenes", uncorrected=True).names == ["a"]
    for name in ("b", "c"):
        (folder / f"{name}.mp4").symlink_to(clip)
    (folder / "b.csv").write_text(LABELS["a.csv"])
    assert for_task(folder, "scenes").names == ["b"]
    assert f"corrected a{suffix}" in caplog.text and "no scenes labels beside c.mp4" in caplog.text
    result.write_text(LABELS[result.name])
    assert for_task(folder, "scenes").names == ["a", "b"]


def test_labels_of_another_video_or_of_shots(folder, caplog):
    (folder / "a.txt").write_text("0:00 One\n0:10 Two\n5:00 Three\n")
    with pytest.raises(ScenedetError, match=r"a\.txt, line 3: .* past the end of a\.mp4"):
        for_task(folder).load("a", Needs())
    (folder / "a.txt").write_text("".join(f"{frame / 25}\n" for frame in CUTS))
    for_task(folder).load("a", Needs())
    assert "is it a list of shots?" in caplog.text


def test_names_tell_folders_apart_and_copies_are_refused(folder, clip):
    (folder / "a.csv").write_text(LABELS["a.csv"])
    shutil.copytree(folder, folder.parent / "2024", symlinks=True)
    (folder.parent / "2024").rename(folder / "2024")
    assert for_task(folder).names == ["2024-a", "a"]
    (folder / "a.mov").symlink_to(clip)
    with pytest.raises(ScenedetError, match="have one name"):
        for_task(folder)


def test_transcripts_alone_are_programmes(tmp_path):
    captions(tmp_path / "one/marked.ep1.srt", marked=(60, 200))
    captions(tmp_path / "one/unmarked.srt")
    captions(tmp_path / "two/listed.en.srt", marked=(30,))
    (tmp_path / "two/listed.txt").write_text("1:40\n4:00\n")
    captions(tmp_path / "two/begun.vtt")
    (tmp_path / "two/begun.csv").write_text("start,end\n0,50\n50,120\n")
    corpus = for_task(tmp_path)
    loaded = {name: corpus.load(name, WORDS) for name in corpus.names}
    assert {
        name: (one.features.channel, [*boundary_seconds(one.truth)], one.features.duration)
        for name, one in loaded.items()
    } == {
        "begun": ("two", [50], 120),
        "listed": ("two", [100, 240], 300),
        "marked.ep1": ("one", [60, 200], 300),
    }
    assert loaded["begun"].features.transcript.cues[-1].end == 120
    assert ">" not in "".join(cue.text for cue in loaded["marked.ep1"].features.transcript.cues)


def test_a_spoken_model_takes_its_task_from_the_data(tmp_path, configure):
    for name in ("monday", "tuesday"):
        captions(tmp_path / f"talks/{name}.srt")
        (tmp_path / f"talks/{name}.txt").write_text("1:10\n2:10\n3:10\n4:10\n")
    data = "data=folder", f"data.root={tmp_path / 'talks'}"
    model = "model=news_periodic", "model.tuned.period_seconds=60", "fold=1"
    assert train(configure("train", *data, *model))["mean"]["f1_strict"] == 0  # 10 s off
    trained = train(configure("train", *data, *model, "data.task=chapters"))
    assert (trained["mean"]["f1_strict"], trained["mean"]["true_chapters"]) == (1, 5)
    assert load_model(tmp_path / "out").segmenter.task == "chapters"
    for source in (f"checkpoint={tmp_path / 'out'}", f"predictions={tmp_path / 'out/predictions'}"):
        assert evaluate(configure("evaluate", *data, source, out="b"))["mean"] == trained["mean"]


def test_a_story_model_makes_it_a_folder_of_stories(tmp_path, configure):
    for name in ("monday", "tuesday"):
        captions(tmp_path / f"news/{name}.srt")
        (tmp_path / f"news/{name}.txt").write_text("1:00\n2:00\n3:00\n4:00\n")
    data = "data=folder", f"data.root={tmp_path / 'news'}"
    trained = train(configure("train", *data, "model=news_periodic", "fold=1"))
    assert list(trained["videos"]) == ["tuesday"] and trained["mean"]["f1_strict"] == 1
    checkpoint = f"checkpoint={tmp_path / 'out/model'}"
    assert (
        evaluate(configure("evaluate", *data, checkpoint, out="again"))["mean"] == trained["mean"]
    )


def test_one_video_has_labels_for_both_tasks(folder):
    (folder / "a.scenes.csv").write_text(LABELS["a.csv"])
    (folder / "a.stories.csv").write_text("start,end\n0,6.44\n6.44,12\n")
    (folder / "a.srt").write_text("1 --> 3\nGood evening.\n")
    assert len(for_task(folder, "scenes").load("a", WORDS).truth.segments) == 3
    stories = for_task(folder, "stories")
    assert stories.names == ["a"]
    programme = stories.load("a", Needs(words=True, signals=True))
    assert [story.end_frame for story in programme.truth.segments] == [161, 300]
    assert len(programme.features.signals["cut"]) == 12 and programme.features.transcript
