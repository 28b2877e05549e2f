"""The commands, run as users run them."""

import json
import shutil
import subprocess

import numpy as np
import pytest

import scenedet
from benchmarks.material import voice
from scenedet.formats import json_file
from scenedet.formats.times import clock_time
from scenedet.media.audio import SAMPLE_RATE
from scenedet.media.write.video import write_video
from scenedet.models.siamese.model import Siamese
from scenedet.models.store import SavedModel, save_model
from tests import footage
from tests.command import (
    BIN,
    assert_one_line,
    frame_edges,
    made_result,
    needs,
    scenedet_command,
    succeeds,
)
from tests.conftest import ROOT

SUBTITLES = "1\n00:00:00,100 --> 00:00:01,000\nOne.\n\n2\n00:00:19,000 --> 00:00:20,000\nTwo.\n"


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(program, *arguments):
    return subprocess.run([BIN / program, *arguments], capture_output=True, text=True, timeout=200)


def test_shots_prints_a_table_and_writes_what_the_api_gives(clip, tmp_path):
    table = run("scenedet", "shots", clip).stdout.splitlines()
    assert table[0] == "clip.mp4: 10 shots"
    assert table[3].split() == ["2", "0:00:01.480", "0:00:03.600", "2.1", "37", "cut", "1.00"]
    assert succeeds("shots", clip, "-o", "a.json").stdout == ""
    assert json_file.read(tmp_path / "a.json") == scenedet.detect_shots(clip)
    assert succeeds("shots", clip, "--format", "json").stdout == (tmp_path / "a.json").read_text()


def test_scenes_needs_no_training(demo_root, tmp_path):
    succeeds("scenes", demo_root / "videos/demo_1.mp4", "-o", "a.json")
    result = json_file.read(tmp_path / "a.json")
    footage.assert_tiles(result)
    truth = np.loadtxt(demo_root / "scenes/demo_1.txt")[:, 0]
    found = [segment.start_frame for segment in result.segments]
    assert len(set(found) & set(truth)) >= 4 and len(found) <= 7


def test_an_exact_count(clip):
    assert "4 scenes from 10 shots" in succeeds("scenes", clip, "--count", 4).stdout


def test_a_lecture_is_split_at_its_silence_or_its_sentence_end(tmp_path):
    speech = np.random.default_rng(0).normal(0, 0.1, 50 * SAMPLE_RATE)
    speech[22 * SAMPLE_RATE : 23 * SAMPLE_RATE] = 0
    still = footage.frames()[:1].repeat(250, 0)
    write_video(path := tmp_path / "talk.mp4", still, 5, sound=speech)
    limits = scenedet.Limits(max_seconds=30)
    _, second = scenedet.detect_scenes(path, limits=limits).segments
    assert 22 < second.start < 23
    cues = "1\n00:00:01,000 --> 00:00:27,000\nThe end.\n\n2\n00:00:29,000 --> 00:00:40,000\nNext\n"
    path.with_suffix(".srt").write_text(cues)
    assert scenedet.detect_scenes(path, limits=limits).segments[1].start == 28


@needs("espeak-ng")
def test_scenes_are_transcribed_on_request_and_a_log_file_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("SCENEDET_WHISPER", "openai/whisper-tiny")
    sound, _ = voice.spoken_at([0.5], voice.SENTENCES[:1], 4)
    write_video(tmp_path / "a.mp4", footage.frames()[:100], sound=sound)
    assert not succeeds("scenes", "a.mp4").stderr
    done = succeeds("scenes", "a.mp4", "--transcribe", "--format", "jsonl")
    assert "a.mp4 has no subtitles: transcribing it" in done.stderr
    assert "welcome" in done.stdout.lower()


def test_stories_of_a_transcript_alone(tmp_path):
    topics = ["The storm flooded the coast.", "The senate passed the budget.", "The team won."]
    cues = (
        f"{clock_time(5 * n)} --> {clock_time(5 * n + 4.9)}\n"
        f"{'>>> ' * (n % 12 == 0)}{topics[n // 12]} Part {n}.\n\n"
        for n in range(36)
    )
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "news.srt").write_text("".join(cues))
    table = succeeds("stories", "in/news.srt").stdout.splitlines()
    assert table[0] == "news.srt: 3 stories" and "senate" in table[3].lower()
    outputs = [f"-o{{name}}.{suffix}" for suffix in ("json", "jsonl", "txt", "html", "edl")]
    succeeds("stories", "in", *outputs)
    assert json_file.read(tmp_path / "news.json") == scenedet.detect_stories("in/news.srt")
    rows = [json.loads(line) for line in (tmp_path / "news.jsonl").read_text().splitlines()]
    assert [row["text"].count(topic) for row, topic in zip(rows, topics, strict=True)] == [12] * 3
    assert_one_line(scenedet_command("export", "news.json", "-o", "a.jpg"), "without the video")


def test_a_corrected_result_is_exported_without_detecting(clip, tmp_path, empty_cache):
    (tmp_path / "videos").mkdir()
    shutil.copy(clip, tmp_path / "videos" / "film.mp4")
    (tmp_path / "videos" / "film.srt").write_text(SUBTITLES)
    corrected = made_result([0, 37, footage.FRAMES], titles=["../A b", "東京"], edited=True)
    json_file.write(corrected, tmp_path / "fixed.json")
    outputs = ["a.jsonl", "a.html", "a.otio", "out/{name}.jpg", "out/{number} {title}.mp4"]
    arguments = ["export", "fixed.json", "--video", "videos", *(f"-o{name}" for name in outputs)]
    succeeds(*arguments)
    succeeds(*arguments)
    written = sorted(path.name for path in (tmp_path / "out").glob("[!.]*"))
    assert written == ["001 A_b.mp4", "002 東京.mp4", "fixed-001.jpg", "fixed-002.jpg"]
    assert not list(empty_cache.glob("shots-*"))
    assert frame_edges(scenedet.detect_shots("out/001 A_b.mp4")) == [0, 37]
    rows = map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())
    assert [(row["text"], row["keyframe"]) for row in rows] == [("One.", 0.72), ("Two.", 11.12)]
    assert '"target_url": "videos/film.mp4"' in (tmp_path / "a.otio").read_text()
    assert "Two." in (tmp_path / "a.html").read_text()


def test_chapters_take_their_frames_from_the_video_beside_them(clip, tmp_path):
    shutil.copy(clip, "film.mp4")
    (tmp_path / "film.chapters.txt").write_text("0:00 One\n0:06.44 Two\n")
    rows = succeeds("export", "film.chapters.txt", "--format", "csv").stdout.splitlines()
    assert rows[2].startswith("2,162,00:00:06.440,6.440,520,") and rows[2].endswith(",Two")
    longer = {"task": "scenes", "source": "film.mp4", "duration": 99}
    (tmp_path / "a.json").write_text(json.dumps(longer | {"segments": [{"start": 0, "end": 99}]}))
    assert_one_line(scenedet_command("export", "a.json"), "past the end of film.mp4")


@pytest.mark.parametrize(
    ("task", "labels", "expected"),
    [
        # The best overlaps are 1/2 and 9/14 for the labels, and 1/2, 10/29 and 9/14 for the result.
        ("scenes", "8\n", {"m_iou": (4 / 7 + (8 / 7 + 10 / 29) / 3) / 2, "true_scenes": 2}),
        ("stories", "6\n60\n100\n", {"precision": 1 / 2, "recall": 1 / 3, "f1_strict": 2 / 5}),
        ("shots", "4.04\n47\n", {"precision": 1 / 2, "recall": 1 / 2, "f1": 1 / 2}),
    ],
)
def test_score(tmp_path, task, labels, expected):
    scenedet.export(made_result([0, 100, 1200, 3000], task=task), "a.json")
    (tmp_path / "b.txt").write_text(labels)
    scores = json.loads(succeeds("score", "a.json", "b.txt", "--format", "json").stdout)
    assert {name: scores[name] for name in expected} == pytest.approx(expected)
    assert "1.000" in succeeds("score", "a.json", "a.json").stdout


def test_score_without_a_video_and_across_tasks():
    scenedet.export(made_result([0, 100, 300]), "a.csv")
    scenedet.export(made_result([0, 200, 300]), "b.vtt")
    assert scenedet.score("a.csv", "b.vtt")["m_iou"] == pytest.approx(0.5)
    scenedet.export(made_result([0, 100, 300]), "a.json")
    scenedet.export(made_result([0, 100, 300], task="stories"), "b.json")
    assert_one_line(scenedet_command("score", "a.json", "b.json"), "--task")


def test_the_cache_is_shown_and_cleared(clip, empty_cache):
    succeeds("shots", clip)
    assert str(empty_cache) in succeeds("cache").stdout and list(empty_cache.iterdir())
    assert ": 0.0 MB" in succeeds("cache", "--clear").stdout and not list(empty_cache.iterdir())


@pytest.mark.parametrize(
    "name", ["my film", "http:a", "-o", "фильм 東京", "[b]{number}%d", "\udcff"]
)
def test_an_odd_name_is_just_a_name(clip, tmp_path, name):
    shutil.copy(clip, tmp_path / f"{name}.mp4")
    assert ": 10 shots" in succeeds("shots", f"{name}.mp4").stdout
    outputs = (f"-o{{name}}.{suffix}" for suffix in ("json", "otio", "edl", "html", "jpg"))
    succeeds("shots", f"{name}.mp4", *outputs, "--summary", "all.csv")
    assert scenedet.load(f"{name}.json").video == tmp_path / f"{name}.mp4"
    assert (tmp_path / f"{name}-010.jpg").is_file()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.mp4"], "no such file"),
        (["a.mp4", "--format", "html"], "one of table, json"),
        (["a.mp4", "-o", "a.xyz"], "extension must be one of .json"),
        (["a.mp4", "-o", "a.mp4"], "one of the inputs"),
        (["a.mp4", "b.mp4", "-o", "a.json"], "{name}"),
        (["a.mp4", "--model", "nowhere"], "no model at nowhere"),
        (["a.mp4", "--transcript", "none.srt"], "none.srt"),
        (["a.mp4", "-o", "{nmae}.csv"], "none of {name}"),
        (["a.mp4", "--summary", "a.txt"], "a .csv file"),
        (["a.mp4", "-o", "a.txt"], "YouTube takes 3 or more chapters"),
        (["a.mp4", "-o", "a.mp4/b.csv"], "cannot write"),
        (["a.mp4", "-o", "x" * 300 + ".csv"], "too long"),
        (["a.mp4", "--ray", "somewhere"], "HOST:PORT"),
        (["a.mp4", "--count", "0"], "above 0"),
        (["a.mp4", "--workers", "0"], "workers"),
        (["a.mp4", "--min-seconds", "999"], "cannot be split"),
        (["a.mp4", "--device", "tpu"], "auto, cpu, cuda"),
    ],
)
def test_mistakes_get_one_line(clip, tmp_path, arguments, message):
    shutil.copy(clip, tmp_path / "a.mp4")
    assert_one_line(scenedet_command("scenes", *arguments), message)


def test_a_model_of_feature_files_refuses_a_video(clip, tmp_path):
    video, starts = footage.scene_features([3, 3])
    (model := Siamese()).prepare([video], [video.shots.grouped(starts)], 0)
    save_model(SavedModel(model), tmp_path)
    assert_one_line(scenedet_command("scenes", clip, "--model", "."), "'made' and cannot use 'vit_")


def test_detection_imports_no_framework(clip):
    scenedet.detect_scenes(
        clip, device="cpu"
    )  # The network is exported once, and that takes torch.
    code = f"""import os, sys, scenedet
assert "numpy" not in sys.modules
os.environ["SCENEDET_CACHE"] = "empty"
scenedet.detect_scenes({str(clip)!r}, device="cpu")
print(sorted({{"torch", "pytorch_lightning", "hydra", "wandb", "sklearn"}} & set(sys.modules)))"""
    assert run("python", "-c", code).stdout == "[]\n"


def test_the_scripts_and_their_installed_twins(tmp_path):
    data = ("data=ovsd", f"data.root={footage.write_feature_set(tmp_path / 'set')}")
    trained = run("python", ROOT / "train.py", "model=sequential", *data, "output_dir=out")
    evaluated = run("scenedet-evaluate", "checkpoint=out/model", *data)
    assert "film0" in trained.stdout
    assert trained.stdout.splitlines()[:-1] == evaluated.stdout.splitlines()[:-1]
    assert_one_line(run("scenedet-train", *data, "fold=4"), "fold must be 0 to 3")
    assert_one_line(
        run("python", ROOT / "evaluate.py", "model=periodic", "data=ovsd", "data.root=no"),
        "Get the",
    )
