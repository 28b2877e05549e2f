"""The commands, run as users run them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import scenedet
from scenedet.formats import json_file
from scenedet.media.audio import SAMPLE_RATE
from scenedet.media.writer import write_video
from scenedet.models.siamese import Siamese
from scenedet.models.store import SavedModel, save_model
from tests import footage
from tests.conftest import ROOT

BIN = Path(sys.executable).parent


@pytest.fixture
def run(tmp_path):
    def completed(program, *arguments):
        command = [BIN / program, *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)

    return completed


def assert_one_line(result, message):
    assert result.returncode == 1 and not result.stdout
    [line] = result.stderr.splitlines()
    assert line.startswith("error: ") and message in line


def test_shots_prints_a_table_and_writes_what_the_api_gives(run, clip, tmp_path):
    table = run("scenedet", "shots", clip).stdout.splitlines()
    assert table[0] == "clip.mp4: 10 shots"
    assert table[3].split() == ["2", "0:00:01.480", "0:00:03.600", "2.1", "37", "cut"]
    assert run("scenedet", "shots", clip, "-o", "a.json").stdout == ""
    assert json_file.read(tmp_path / "a.json") == scenedet.detect_shots(clip)


def test_scenes_needs_no_training(run, demo_root, tmp_path):
    assert (
        run("scenedet", "scenes", demo_root / "videos/demo_1.mp4", "-o", "a.json").returncode == 0
    )
    result = json_file.read(tmp_path / "a.json")
    footage.assert_tiles(result)
    truth = np.loadtxt(demo_root / "scenes/demo_1.txt")[:, 0]
    found = [segment.start_frame for segment in result.segments]
    assert len(set(found) & set(truth)) >= 4 and len(found) <= 7


def test_an_exact_count(run, clip):
    assert "4 scenes from 10 shots" in run("scenedet", "scenes", clip, "--count", 4).stdout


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


def test_a_bad_video_does_not_stop_the_others(run, clip, tmp_path):
    result = run("scenedet", "shots", "missing.mp4", clip, "-o", "out/{name}.json")
    assert result.returncode == 1 and "missing.mp4: no such file" in result.stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["clip.json"]


def test_corrected_labels_are_kept_unless_told(run, clip, tmp_path):
    run("scenedet", "shots", clip, "-o", path := tmp_path / "a.json")
    path.write_text(corrected := json.dumps(json.loads(path.read_text()) | {"edited": True}))
    assert_one_line(run("scenedet", "shots", clip, "-o", path), "--overwrite")
    assert path.read_text() == corrected
    assert run("scenedet", "shots", clip, "-o", path, "--overwrite").returncode == 0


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
        (["a.mp4", "--count", "0"], "above 0"),
        (["a.mp4", "--workers", "0"], "workers"),
        (["a.mp4", "--min-seconds", "999"], "cannot be split"),
        (["a.mp4", "--device", "tpu"], "auto, cpu, cuda"),
    ],
)
def test_mistakes_get_one_line(run, clip, tmp_path, arguments, message):
    shutil.copy(clip, tmp_path / "a.mp4")
    assert_one_line(run("scenedet", "scenes", *arguments), message)


def test_a_model_of_feature_files_refuses_a_video(run, clip, tmp_path):
    video, starts = footage.scene_features([3, 3])
    (model := Siamese()).prepare([video], [video.shots.grouped(starts)], 0)
    save_model(SavedModel(model), tmp_path)
    assert_one_line(run("scenedet", "scenes", clip, "--model", "."), "'made' and cannot use 'vit_")


def test_detection_imports_no_framework(run, clip):
    scenedet.detect_scenes(
        clip, device="cpu"
    )  # The network is exported once, and that takes torch.
    code = f"""import os, sys, scenedet
assert "numpy" not in sys.modules
os.environ["SCENEDET_CACHE"] = "empty"
scenedet.detect_scenes({str(clip)!r}, device="cpu")
print(sorted({{"torch", "pytorch_lightning", "hydra", "wandb", "sklearn"}} & set(sys.modules)))"""
    assert run("python", "-c", code).stdout == "[]\n"


def test_the_scripts_and_their_installed_twins(run, tmp_path):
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
