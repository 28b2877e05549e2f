import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import scenedet
from scenedet import Limits, ScenedetError
from scenedet.cli.commands import run
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.media.write.video import write_video
from scenedet.transcript import Cue, Transcript
from tests import bulletins
from tests.bulletins import write_srt


@pytest.fixture(scope="module")
def bulletin(tmp_path_factory):
    return write_srt(tmp_path_factory.mktemp("news") / "bulletin.srt", bulletins.cues()[0])


def test_the_shipped_model_splits_a_transcript_and_describes_each_story(bulletin):
    result = scenedet.detect_stories(bulletin)
    assert [story.text for story in result.segments] == [*map(" ".join, bulletins.STORIES.values())]
    assert boundary_seconds(result).tolist() == bulletins.cues()[1]
    for story, topic in zip(result.segments, bulletins.STORIES, strict=True):
        assert topic in story.title.lower()
        assert (story.kind, story.start_frame, story.embedding.shape) == ("story", None, (384,))


def test_the_command_writes_stories_without_frames_or_shots(bulletin, tmp_path):
    assert run(["stories", str(bulletin), "-o", str(tmp_path / "out.json")]) == 0
    saved = json.loads((tmp_path / "out.json").read_text())
    assert (saved["task"], saved["made_by"]["words"]) == ("stories", "bulletin.srt")
    assert len(saved["segments"]) == 4
    assert saved.keys().isdisjoint({"shots", "frame_rate"})


def test_marks_are_honoured_even_against_the_topic(tmp_path):
    cues, _ = bulletins.cues()
    for index in (3, 4):
        cues[index] = replace(cues[index], text=f">>> {cues[index].text}")
    stories = scenedet.detect_stories(write_srt(tmp_path / "marked.srt", cues)).segments
    assert [(story.start, story.confidence) for story in stories[1:3]] == [(12, 1), (16, 1)]
    assert stories[1].text == bulletins.STORIES["flood"][3]


def test_a_gap_in_live_captions_is_an_advert(tmp_path):
    cues, starts = bulletins.cues(mark=">>", gap_before="football", case=str.upper)
    stories = scenedet.detect_stories(write_srt(tmp_path / "live.srt", cues)).segments
    (advert,) = (story for story in stories if story.kind == "advert")
    assert (advert.start, advert.end) == pytest.approx((starts[1] - 120, starts[1]), abs=1.5)
    assert (advert.text, advert.title) == ("", None)
    assert stories[stories.index(advert) - 1].kind is None  # so short that it may be one too


def test_automatic_captions_that_scroll_hold_no_advert_and_are_not_moved(video, tmp_path):
    cues, _ = bulletins.cues(mark=">>", gap_before="football", gap_seconds=40)
    screens = [replace(new, text=f"{old.text}\n{new.text}") for old, new in pairwise(cues)]
    path = write_srt(tmp_path / "automatic.srt", [cues[0], *screens])
    assert "advert" not in [story.kind for story in scenedet.detect_stories(path).segments]
    assert scenedet.detect_stories(video, transcript=path).transcript.cues == tuple(cues)


@pytest.mark.parametrize(
    "limits",
    [
        *(Limits(count=count) for count in (1, 2, 7, 40)),
        Limits(max_seconds=15),
        Limits(min_seconds=30),
        Limits(min_count=5, min_seconds=12),
    ],
    ids=str,
)
def test_limits_are_kept_and_no_word_is_lost(bulletin, limits):
    stories = scenedet.detect_stories(bulletin, limits=limits).segments
    assert limits.kept_by([story.duration for story in stories])
    whole = " ".join(cue.text for cue in bulletins.cues()[0])
    assert " ".join(story.text for story in stories).split() == whole.split()


def test_less_detail_keeps_true_boundaries(bulletin):
    (boundary,) = boundary_seconds(scenedet.detect_stories(bulletin, limits=Limits(detail=0.5)))
    assert boundary in bulletins.cues()[1]


@pytest.mark.parametrize("text", ["Good evening.", "♪", ">>", "雨が降っています。", "1"])
def test_one_cue_is_one_story(text, tmp_path):
    (story,) = scenedet.detect_stories(write_srt(tmp_path / "a.srt", [Cue(20, 29, text)])).segments
    assert (story.start, story.end) == (0, 29)


def test_an_empty_transcript_and_a_scene_model_are_refused(bulletin, tmp_path):
    with pytest.raises(ScenedetError, match="no captions"):
        scenedet.detect_stories(write_srt(tmp_path / "empty.srt", []))
    with pytest.raises(ScenedetError, match="finds scenes, not stories"):
        scenedet.detect_stories(bulletin, model="scenes")


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Its cuts are two seconds before the captions change story, and its last 8 s are black."""
    path, rng = tmp_path_factory.mktemp("video") / "news.mp4", np.random.default_rng(0)
    edges = [0, *(start - 2 for start in bulletins.cues()[1]), 100]
    frames = []
    for start, end in pairwise(edges):
        picture = rng.integers(0, 255, (9, 16, 3), np.uint8).repeat(8, 0).repeat(8, 1)
        frames += [picture] * 5 * (end - start)
    write_video(path, [*frames, *[0 * picture] * 40], 5, options={"preset": "ultrafast"})
    return path


def test_late_captions_are_moved_to_the_cuts_with_their_sentences_whole(video, bulletin):
    *stories, black = scenedet.detect_stories(video, transcript=bulletin).segments
    assert [story.start_frame for story in stories[1:]] == [130, 250, 370]
    assert [story.text for story in stories] == [*map(" ".join, bulletins.STORIES.values())]
    assert (black.kind, black.start_frame, black.end_frame) == ("filler", 500, 540)


def test_a_video_without_sound_or_words_says_so(video, caplog):
    result = scenedet.detect_stories(video)
    assert "has no words" in caplog.text
    assert [story.kind for story in result.segments] == [None, "filler"]


def flags(*spans):
    values = np.zeros(300)
    for start, end in spans:
        values[start:end] = 1
    return values


def test_breaks_from_the_picture_and_the_sound():
    signals = {
        "logo": flags((10, 100), (120, 122), (160, 200), (203, 300)),
        "bars": flags((0, 10)),
        "black": flags((50, 52)),
        "silence": flags((70, 75), (250, 270)),
    }
    expected = [(0, 10, "filler"), (100, 160, "advert"), (250, 270, "filler")]
    assert Programme("p", 300, signals).breaks == expected


def test_speech_over_black_is_no_filler_and_a_gap_in_subtitles_no_advert():
    cues, _ = bulletins.cues(gap_before="bank")
    words = Transcript("t", tuple(cues))
    assert Programme("p", 220, {"black": flags((0, 25))}, words).breaks == [(29, 148, "filler")]


def test_captions_in_another_case_are_adverts_unless_the_logo_stays():
    texts = [
        "Buy our soap now." if 100 <= at < 160 else "NEWS, AND MORE NEWS." for at in range(300)
    ]
    words = Transcript("t", tuple(Cue(at, at + 2, texts[at]) for at in range(0, 300, 2)))
    assert Programme("p", 300, {}, words).breaks == [(101, 160, "advert")]
    assert Programme("p", 300, {"logo": flags((0, 300))}, words).breaks == []
