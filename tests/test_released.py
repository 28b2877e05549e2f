"""What version 0.2.0 wrote opens whole, and gives what it gave then."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

from scenedet.features.programme import Programme
from scenedet.features.video import VideoFeatures
from scenedet.formats import json_file
from scenedet.media.transcript import read_transcript
from scenedet.models.settings import as_json, settings_of
from scenedet.models.store import load_model
from scenedet.training.reporting.gather import gather

STORED = Path(__file__).parent / "released" / "0.2.0"
OF_SCENES = ("boundary", "siamese", "sequential", "colour_spectral", "colour_alignment")
OF_SCENES += ("transition_graph", "periodic", "longest_shots")
OF_STORIES = ("news_forest", "news_forest_sgd", "news_forest_ball_tree", "news_net")
OF_STORIES += ("news_text_tiling", "news_anchor", "news_periodic")


def opened(name):
    described = json.loads((STORED / "models" / name / "model.json").read_text())
    model = load_model(STORED / "models" / name)
    settings = json.loads(as_json(settings_of(model.segmenter)))
    assert settings | described["settings"] == settings
    assert model.segmenter.task == described["task"]
    for key in ("data", "training_videos", "validation_videos"):
        assert getattr(model, key) == described[key]
    return model.segmenter


@pytest.mark.parametrize("name", OF_SCENES)
def test_a_scene_model_gives_the_same_scenes(name):
    then = json_file.read(STORED / "models" / name / "result.json")
    arrays = load_file(STORED / "film.safetensors")
    model = opened(name)
    read = ["embedding"] * bool(model.needs.embedding) + ["hue"] * model.needs.colour
    now = model.segment(VideoFeatures(then, {key: arrays[key] for key in read}, "made"))
    assert [s.start_frame for s in now.segments] == [s.start_frame for s in then.segments]
    assert [s.score for s in now.shots] == pytest.approx([s.score for s in then.shots], abs=1e-4)


@pytest.mark.parametrize("name", OF_STORIES)
def test_a_story_model_gives_the_same_evidence(name):
    programme = Programme.of_words(read_transcript(STORED / "bulletin.srt"), "ABC")
    programme = replace(programme, signals=load_file(STORED / "bulletin.safetensors"))
    then = np.load(STORED / "models" / name / "evidence.npy")
    assert opened(name).evidence(programme) == pytest.approx(then, rel=1e-4, abs=1e-6)


@pytest.mark.parametrize("task", ["shots", "scenes", "stories"])
def test_a_result_is_read_and_written_without_loss(task, tmp_path):
    result = json_file.read(path := STORED / "results" / f"{task}.json")
    assert result.task == task and not result.is_human_made
    json_file.write(result, tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(path.read_text())


def test_runs_are_gathered_into_the_same_tables():
    assert gather([STORED / "runs"]) + "\n" == (STORED / "runs/gathered.txt").read_text("utf-8")
