"""The command and the evaluation share one recording and one decoder."""

from collections import Counter

import pytest

import scenedet
from scenedet.data.datasets.demo_news import DemoNews
from scenedet.features.news import signals
from scenedet.features.news.picture import watcher
from scenedet.features.programme import Programme
from scenedet.features.sound import track
from scenedet.formats import json_file
from scenedet.media.video import VideoReader
from scenedet.metrics.stories import StoryComparison
from scenedet.training.evaluate import evaluate
from tests import bulletins


@pytest.fixture(scope="module")
def newscast(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")
    return DemoNews(folder, programmes=2, test_programmes=1, stories=3, height=144, frame_rate=5)


def outline(result):
    return [(s.start, s.start_frame, s.confidence, s.kind, s.text) for s in result.segments]


def evaluated(configure, tmp_path, task, root):
    evaluate(configure("evaluate", f"checkpoint={task}", "data=folder", f"data.root={root}"))
    (path,) = (tmp_path / "out" / "predictions").rglob("*.json")
    return json_file.read(path)


def test_evaluation_scores_the_commands_stories_of_a_video(newscast, configure, tmp_path):
    video = newscast.video(0)
    (root := tmp_path / "own").mkdir()
    for path in video.parent.glob(f"{video.stem}.*"):
        (root / path.name).write_bytes(path.read_bytes().replace(b">>>", b"   "))
    found = scenedet.detect_stories(root / video.name)
    assert {s.start_frame for s in found.segments[1:]} & {s.start_frame for s in found.shots}
    assert outline(evaluated(configure, tmp_path, "stories", root)) == outline(found)


def test_evaluation_scores_the_commands_stories_of_captions(configure, tmp_path):
    cues, starts = bulletins.cues(mark=">>", gap_before="football", case=str.upper)
    (root := tmp_path / "own").mkdir()
    path = bulletins.write_srt(root / "live.srt", cues)
    (root / "live.txt").write_text("\n".join(map(str, starts)))
    found = scenedet.detect_stories(path)
    assert "advert" in [segment.kind for segment in found.segments]
    assert outline(evaluated(configure, tmp_path, "stories", root)) == outline(found)


def test_evaluation_scores_the_commands_scenes(demo_root, configure, tmp_path):
    (root := tmp_path / "own").mkdir()
    (path := root / "film.mp4").write_bytes((demo_root / "videos" / "demo_0.mp4").read_bytes())
    (root / "film.txt").write_text("0\n20\n")
    found = scenedet.detect_scenes(path)
    assert len(found.segments) > 1
    assert outline(evaluated(configure, tmp_path, "scenes", root)) == outline(found)


def test_stories_read_the_sound_and_the_picture_once(newscast, empty_cache, monkeypatch):
    calls = Counter()

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: calls.update([name]) or real(*given))

    count(track, "sound_blocks")
    count(VideoReader, "blocks")
    count(signals, "mel_cepstra")
    for unread in ("find_faces", "visual_clusters", "changed_share"):
        count(watcher, unread)
    result = scenedet.detect_stories(newscast.video(0))
    assert result.made_by["words"].endswith(".srt")
    assert calls == {"sound_blocks": 1, "blocks": 1}


def test_against_marks_the_start_of_a_break_does_not_count():
    segments = [{"start": 0, "end": 50}, {"start": 50, "end": 90, "kind": "advert"}]
    segments += [{"start": 90, "end": 120}]
    found = scenedet.Segmentation(
        "stories", "a", 120, None, tuple(scenedet.Segment(**each) for each in segments)
    )
    truth = Programme("a", 120).split_at([90])
    assert StoryComparison.of(truth, found, from_marks=True).metrics()["precision"] == 1
    assert StoryComparison.of(truth, found).metrics()["precision"] == 0.5
