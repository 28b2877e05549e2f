"""The review page in Chromium, opened from disk, and the timeline for notebooks."""

import base64
import io
import re
import shutil
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from scenedet.formats.ruler import Ruler
from scenedet.media.decode.frame_index import frame_index
from scenedet.pipeline.moved_text import with_moved_text
from scenedet.report import previews
from scenedet.report.notebook import timeline_html
from scenedet.timeline import Segment, Segmentation, Transition, even_shots
from scenedet.transcript import Cue, Transcript
from tests import footage, numbered
from tests.archive import FRAMES, Form
from tests.browser import (
    CUTS,
    VARIABLE,
    assert_paints,
    assert_shows,
    from_menu,
    press,
    saved,
    starts,
    timeline_point,
)
from tests.numbered import number_of, result_of

pytest_plugins = ["tests.review_fixtures"]

WORDS = Transcript(
    "news.srt",
    (
        Cue(0, 4, ">>> Good evening, floods hit the coast."),
        Cue(4, 8, "Roads are shut. >>> In football 🏆 today"),
        Cue(8, 12, ">> the cup went north."),
        Cue(12, 15, "東京は晴れです。"),
    ),
)


def image_number(image):
    content = base64.b64decode(image.get_attribute("src").split(",")[1])
    return number_of(np.asarray(Image.open(io.BytesIO(content))))


def test_a_click_seeks_to_the_very_frame(review, numbered_film):
    path, _, scenes = numbered_film
    page = review(scenes, path)
    for image, start, end in zip(
        page.locator(".tile img").all(), [0, *CUTS], [*CUTS, FRAMES], strict=True
    ):
        assert start <= image_number(image) < end
    page.locator(".shot").nth(3).click()
    assert_shows(page, 70)
    press(page, ",")
    assert_shows(page, 69)


def test_the_player_keeps_our_clock_in_a_file_that_starts_late(review, tmp_path):
    for name, start in (("late.mp4", 1.4), ("late.mkv", 3600)):
        path = numbered.write(Form(start=start), tmp_path / name)
        page = review(result_of(path, CUTS)[0], path)
        press(page, "ArrowDown ArrowDown")
        assert_shows(page, 45)


def test_seeks_in_quick_succession_are_followed_by_one_on_its_own(review, numbered_film):
    path, _, scenes = numbered_film
    page, player = review(scenes, path), "document.querySelector('#screen video')"
    assert_shows(page, 0)
    event = "new KeyboardEvent('keydown', {key: 'ArrowDown', bubbles: true})"
    key = f"document.body.dispatchEvent({event})"
    aim = page.evaluate(f"{key}, {key}, {player}.currentTime")
    page.wait_for_function(f"() => {player}.currentTime > {aim} + 5e-5 && !{player}.onseeked")
    assert page.evaluate(f"{player}.currentTime") == pytest.approx(aim + 1e-4, abs=2e-5)
    assert_shows(page, 130)


def test_keys_correct_and_the_saved_file_has_true_frames_and_seconds(
    review, numbered_film, tmp_path
):
    path, edges, scenes = numbered_film
    segments = tuple(
        replace(s, keyframe=s.end - 0.1, extra={"reel": n}) for n, s in enumerate(scenes.segments)
    )
    scenes = replace(scenes, segments=segments, extra={"archive": {"id": 2**63 + 1}})
    page = review(scenes, path)
    press(page, "n ] t")
    page.keyboard.type("Storm & sun")  # Its letters are also commands.
    press(page, "Enter ArrowRight . . . s ArrowDown m . . Shift+S }")
    result = saved(page, tmp_path)
    assert starts(result) == [0, 70, 100, 133]
    footage.assert_tiles(result)
    assert [s.start for s in result.segments] == edges[starts(result)].tolist()
    assert [s.title for s in result.segments] == [None, "Storm & sun", None, None]
    assert [s.extra["reel"] for s in result.segments] == [0, 1, 1, 1]
    assert all(s.start <= s.keyframe < s.end for s in result.segments)
    assert (result.edited, result.extra, result.shots) == (True, scenes.extra, scenes.shots)
    assert not result.doubtful

    press(page, "Control+z " * 6)
    assert saved(page, tmp_path).segments == tuple(
        replace(s, keyframe=round(s.keyframe, 6)) for s in segments
    )
    press(page, "Control+Shift+z " * 6)
    assert saved(page, tmp_path) == result


def test_the_mouse_splits_merges_and_drags(review, numbered_film, tmp_path):
    path, edges, scenes = numbered_film
    page = review(scenes, path)
    page.locator(".tile").nth(1).hover()
    page.locator(".tile .split").nth(1).click()
    page.get_by_role("button", name="Merge scene 3 into the one before").click()
    page.mouse.move(*timeline_point(page, edges[130] / edges[-1]))
    page.mouse.down()
    page.mouse.move(*timeline_point(page, edges[160] / edges[-1]), steps=2)
    page.mouse.up()
    page.mouse.dblclick(*timeline_point(page, edges[75] / edges[-1]))
    assert starts(saved(page, tmp_path)) == [0, 20, 70, 170]


def test_playing_across_a_boundary_returns_to_it(review, numbered_film, tmp_path):
    page = review(numbered_film[2], numbered_film[0])
    expect(page.get_by_role("button", name="Play or pause")).to_be_enabled()
    press(page, "n p l l c")
    expect(page.locator("#position")).not_to_contain_text("frame 45")
    expect(page.locator("[data-command=play] use")).to_have_attribute("href", "#i-play")
    expect(page.locator("#position")).to_contain_text("frame 45")
    assert [s.confidence for s in saved(page, tmp_path).segments] == [1, 1, 0.9]


def test_corrections_survive_a_reload_and_stay_with_their_result(review, numbered_film, tmp_path):
    path, _, scenes = numbered_film
    page = review(scenes, path)
    press(page, "n m")
    page.reload()
    expect(page.locator("#kept")).to_contain_text("Unsaved")
    assert starts(saved(page, tmp_path)) == [0, 130]

    twin = Form(stamps=VARIABLE).write(tmp_path / path.name)  # It differs only in its pictures.
    for result, video in ((scenes, twin), (scenes.grouped([2, 4]), path)):
        expect(review(result, video).locator("#summary")).to_contain_text("3 scenes")
    expect(review(scenes, path, name="again.html").locator("#summary")).to_contain_text("2 scenes")
    from_menu(page, "Drop all corrections")
    page.reload()
    expect(page.locator("#summary")).to_contain_text("3 scenes")
    press(page, "Control+z")
    expect(page.locator("#summary")).to_contain_text("2 scenes")


def test_two_tabs_share_corrections_and_a_full_store_is_named(review, numbered_film, tmp_path):
    page = review(numbered_film[2])
    with page.context.new_page() as other:
        other.goto(page.url)
        expect(other.locator("#summary")).to_contain_text("3 scenes")
        press(other, "n m")
        expect(page.locator("#summary")).to_contain_text("2 scenes")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    press(page, "ArrowDown m")
    expect(page.locator("#kept")).to_contain_text("cannot keep")
    assert starts(saved(page, tmp_path)) == [0]


def test_thumbnails_serve_until_the_right_video_is_picked(review, numbered_film, clip, tmp_path):
    path, _, scenes = numbered_film
    page = review(scenes, copy := shutil.copyfile(path, tmp_path / "film.mp4"))
    copy.unlink()
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("Cannot play film.mp4")
    press(page, "ArrowDown")
    assert 45 <= image_number(page.locator("#still")) < 70
    page.set_input_files("#picker", clip)
    expect(page.locator("#trouble")).to_contain_text("clip.mp4 is another video")
    page.set_input_files("#picker", path)
    expect(page.locator("#trouble")).to_be_hidden()
    assert_shows(page, 45)


def test_corrected_shots_are_saved_as_shots_too(review, numbered_film, tmp_path):
    path, _, scenes = numbered_film
    shots = [replace(shot, score=None) for shot in scenes.shots]
    shots[1] = replace(shots[1], transition=Transition("dissolve", 16, 24), extra={"take": 2})
    page = review(Segmentation.of_shots(path.name, scenes.frame_rate, shots), path)
    press(page, "ArrowDown ] ] ArrowDown m . . s")
    assert_paints(page, "#before video", 46)
    assert_paints(page, "#after video", 47)
    result = saved(page, tmp_path)
    assert starts(result) == [0, 22, 47, *CUTS[2:]]
    assert [(s.start, s.end_frame) for s in result.shots] == [
        (s.start, s.end_frame) for s in result.segments
    ]
    assert (result.shots[1].transition, result.shots[1].extra) == (shots[1].transition, {"take": 2})
    assert result.shots[2].transition == Transition("cut", 47, 47)


def stories():
    spans = ((0, 9, "floods"), (9, 15, "cup"))
    segments = (
        Segment(a, b, confidence=0.4, title=title, text=WORDS.text_between(a, b), kind="story")
        for a, b, title in spans
    )
    return Segmentation("stories", "news.srt", 15, None, tuple(segments))


@pytest.mark.parametrize("words", [WORDS, None], ids=["transcript", "own text"])
def test_stories_of_a_transcript_split_at_a_word(review, tmp_path, words):
    page = review(stories(), None, words)
    expect(page.locator("#player")).to_be_hidden()
    page.locator("#lines span", has_text="football").click()
    press(page, "s [ ArrowDown m")
    page.locator("#lines span", has_text="東").click()
    press(page, "s a")
    result = saved(page, tmp_path)
    assert [(s.text, s.title, s.kind, s.start_frame) for s in result.segments] == [
        ("Good evening, floods hit the coast. Roads are shut.", "floods", "story", None),
        ("In football 🏆 today the cup went north.", "cup", "story", None),
        ("東京は晴れです。", None, "advert", None),
    ]
    footage.assert_tiles(result)
    if words:
        assert all(s.text == words.text_between(s.start, s.end) for s in result.segments)


def test_text_that_starts_before_its_boundary_is_neither_lost_nor_doubled(review, tmp_path):
    first, second = stories().segments
    result = replace(stories(), segments=(replace(first, end=10), replace(second, start=10)))
    assert second.text != WORDS.text_between(10, 15)
    page = review(result, None, WORDS)
    page.locator("#lines span", has_text="Roads").click()
    press(page, "s")
    texts = [segment.text for segment in saved(page, tmp_path).segments]
    assert (" ".join(texts[:2]), texts[2]) == (first.text, second.text)


@pytest.mark.parametrize("has_frames", [True, False])
def test_any_run_of_keys_leaves_a_whole_result(review, numbered_film, tmp_path, has_frames):
    path, edges, scenes = numbered_film
    # The middle story starts inside a shot, and without frames also inside a frame.
    times = (edges[[0, 57, 130, -1]] + [0, 0 if has_frames else 0.01, 0, 0]).tolist()
    frames = [0, 57, 130, FRAMES] if has_frames else [None] * 4
    segments = tuple(
        Segment(*span, *span_frames, confidence=0.2, text=WORDS.text_between(*span))
        for span, span_frames in zip(pairwise(times), pairwise(frames), strict=True)
    )
    page = review(replace(scenes, task="stories", segments=segments), path, WORDS)
    press(page, "n")
    expect(page.locator("#boundary h2")).to_contain_text("Story 2")
    keys = [*"ssssm[]{}bgnca..,j<>", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp", "End"]
    page.evaluate(
        """keys => keys.forEach(key =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))""",
        np.random.default_rng(0).choice(keys, 300).tolist(),
    )
    result = saved(page, tmp_path)
    assert len(result.segments) > 5
    footage.assert_tiles(result)
    letters = "".join(s.text for s in result.segments).replace(" ", "")
    assert letters == WORDS.text_between(0, 99).replace(" ", "")
    assert with_moved_text(replace(result, transcript=WORDS)) == result
    if has_frames:
        assert [s.start for s in result.segments] == edges[starts(result)].tolist()
    else:
        assert set(starts(result)) == {None}


def test_names_titles_and_captions_stay_text(review, numbered_film, tmp_path):
    text = "</script><!--<b id=x>\"'&amp; {{ 7 * 7 }}</title>"
    path, _, scenes = numbered_film
    segments = (replace(scenes.segments[0], title=text, kind=text), *scenes.segments[1:])
    result = replace(scenes, task="stories", source=text, segments=segments)
    page = review(result, path, Transcript(text, (Cue(0, 1, text),)))
    assert page.locator("#x").count() == 0
    assert page.title().startswith(text)
    policy = page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none'") and not re.search(r"unsafe|http|\*", policy)
    for selector in ("h1", ".cue p", ".kind", "#transcript h2 span"):
        expect(page.locator(selector).first).to_have_text(text)
    expect(page.locator(".title").first).to_have_value(text)
    assert saved(page, tmp_path).segments == segments
    assert "<b id" not in timeline_html(result, path)


@pytest.mark.parametrize("per_scene", [1, 3000])
def test_three_thousand_shots_make_few_elements(review, per_scene, tmp_path):
    rate = Fraction(30000, 1001)
    shots = Segmentation.of_shots("long.mxf", rate, even_shots(range(0, 180_001, 60), rate))
    result = replace(shots.grouped(range(0, 3000, per_scene)), start_timecode="10:00:00;00")
    page = review(result)
    press(page, "End ArrowLeft")
    expect(page.locator(".tile[aria-current=true]")).to_be_in_viewport()
    expect(page.locator("#position")).to_contain_text("11:40:04;00")
    assert Ruler.of(result).timecode_seconds("11:40:04;00") == pytest.approx(179_940 / rate)
    assert page.locator("body *").count() < 2000
    press(page, "g . s")
    assert starts(saved(page, tmp_path))[-1] == 179_941


def test_a_narrow_window_needs_no_scrolling_sideways(review, numbered_film):
    page = review(numbered_film[2], numbered_film[0], WORDS)
    for width in (360, 900, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")
    names = re.findall(r"- (?:button|slider|textbox)(.*)", page.locator("body").aria_snapshot())
    assert len(names) > 30 and all(name.startswith(' "') for name in names)


def test_previews_avoid_transitions_and_prefer_keyframes(numbered_film, monkeypatch):
    path, edges, scenes = numbered_film
    shots = list(scenes.shots)
    shots[4] = replace(shots[4], transition=Transition("fade", 74, 126))
    index = frame_index(path)
    monkeypatch.setattr(previews, "_PART_SECONDS", [60] * 4)
    frames = index.frames_at(previews.preview_seconds(replace(scenes, shots=tuple(shots)), index))
    assert 70 <= frames[3] < 74 and 126 <= frames[4] < 130
    assert edges[frames[5]] in index.keyframe_seconds()


def test_the_notebook_shows_each_segment_with_its_picture(numbered_film):
    path, _, scenes = numbered_film
    sources = re.findall(r'<img src="data:image/webp;base64,(.*?)"', timeline_html(scenes, path))
    images = (Image.open(io.BytesIO(base64.b64decode(source))) for source in sources)
    assert np.digitize([number_of(np.asarray(i)) for i in images], [45, 130]).tolist() == [0, 1, 2]
    assert "2. cup" in timeline_html(stories(), path.with_name("gone.mp4"))
    many = Segmentation.of_shots("a.mp4", Fraction(25), even_shots(range(3001), 25))
    assert len(html := timeline_html(many, None)) < 100_000 and "and 2952 more" in html
