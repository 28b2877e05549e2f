"""The Python API, as a service or a notebook uses it."""

import io
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import scenedet
from scenedet import weights
from scenedet.formats import json_file
from tests import footage
from tests.command import frame_edges


def test_every_public_name_loads():
    assert all(getattr(scenedet, name).__name__ == name for name in scenedet.__all__)


def test_onnx_runtime_keeps_no_device_id_and_no_events_to_send(tmp_path):
    code = "import os, scenedet; assert os.environ['ORT_DISABLE_TELEMETRY']; import onnxruntime"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    environment["XDG_CACHE_HOME"] = str(tmp_path)
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert not list(tmp_path.iterdir())


def test_one_detector_serves_threads_paths_and_file_objects(clip, tmp_path, empty_cache):
    shutil.copytree(weights.FOLDER / "scenes", model := tmp_path / "model")
    detector = scenedet.SceneDetector(model=model, limits=scenedet.Limits(count=3), device="cpu")
    shutil.rmtree(model)  # It was loaded once, and is not read again.
    other = footage.encode(tmp_path / "b.mp4", pictures=footage.frames()[:240], preset="ultrafast")
    with clip.open("rb") as file, ThreadPoolExecutor(4) as pool:
        sources = [str(clip), io.BytesIO(clip.read_bytes()), file, other]
        *same, short = pool.map(detector, sources)
    assert [result.source for result in same] == ["clip.mp4", "video", "clip.mp4"]
    assert same[0].segments == same[1].segments == same[2].segments
    assert frame_edges(short)[-1] == 240 and short == detector(other)


def test_the_progress_hook_follows_the_work_and_can_stop_it(clip, empty_cache):
    def cancel(done, total):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        scenedet.detect_shots(clip, progress=cancel)
    calls = []
    scenedet.detect_shots(clip, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls) and calls[-1] == (footage.FRAMES, footage.FRAMES)


def test_segments_give_their_text_keyframe_and_mean_embedding(clip, tmp_path):
    subtitles = tmp_path / "a.vtt"
    subtitles.write_text("WEBVTT\n\n00:00.2 --> 00:01.0\nHi\n\n00:19.0 --> 00:20.0\nBye\n")
    shots = scenedet.ShotDetector(embed=True, device="cpu")(clip, transcript=subtitles).segments
    assert [shot.text for shot in shots] == ["Hi", *[""] * 8, "Bye"]
    limits = scenedet.Limits(count=2)
    scenes = scenedet.detect_scenes(clip, limits=limits, transcript=subtitles, device="cpu")
    assert [scene.text for scene in scenes.segments] == ["Hi", "Bye"]
    assert scenes.made_by["words"] == "a.vtt"
    for scene in scenes.segments:
        inside = [shot for shot in shots if scene.start <= shot.start < scene.end]
        mean = np.average([s.embedding for s in inside], 0, [s.duration for s in inside])
        np.testing.assert_allclose(scene.embedding, mean, atol=1e-4)
        longest = max(inside, key=lambda shot: shot.duration)
        assert scene.keyframe == pytest.approx((longest.start + longest.end) / 2, abs=0.021)


def test_broken_subtitles_that_nobody_asked_for_cost_only_the_text(clip, tmp_path, caplog):
    shutil.copy(clip, video := tmp_path / "a.mp4")
    (subtitles := tmp_path / "a.srt").write_text("These are no subtitles.")
    assert len(scenedet.detect_shots(video).segments) == 10 and "a.srt" in caplog.text
    with pytest.raises(scenedet.ScenedetError, match=r"a\.srt"):
        scenedet.detect_shots(video, transcript=subtitles)


def test_any_change_to_a_result_marks_it_as_a_persons(clip, tmp_path):
    result = scenedet.detect_shots(clip)
    [path] = scenedet.export(result, tmp_path / "a.json")
    assert scenedet.load(path) == result and not json_file.read(path).is_human_made
    first, *rest = result.segments
    for changed in (rest, [replace(first, title="A"), *rest], [replace(first, end=1.0), *rest]):
        assert replace(result, segments=tuple(changed)).is_human_made
    for _ in range(2):
        scenedet.export(replace(result, segments=tuple(rest)), path)
    assert json_file.read(path).edited
    with pytest.raises(scenedet.ScenedetError, match="exists"):
        scenedet.export(result, path)


def test_jupyter_shows_a_timeline_with_thumbnails(clip):
    from IPython.core.formatters import DisplayFormatter

    shown, _ = DisplayFormatter().format(scenedet.detect_shots(clip))
    assert shown["text/html"].count("data:image/") == 10
