"""An edit on the review page lands where the eye is, loses nothing, and finishes the job."""

import subprocess
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

import scenedet
from scenedet.features.video import VideoFeatures
from scenedet.formats.text import TEXT_FORMATS
from scenedet.models.store import load_segmenter
from scenedet.pipeline.levels import other_levels
from scenedet.tasks import SCENES
from scenedet.timeline import Segment, Segmentation
from scenedet.transcript import Cue, Transcript
from tests import bulletins, footage, numbered
from tests.archive import Form, Track
from tests.browser import CUTS, assert_shows, from_menu, press, saved, starts, timeline_point
from tests.command import NTSC, made_result, succeeds

pytest_plugins = ["tests.review_fixtures"]

TEXTS = (
    "Good evening. Floods hit the coast and roads are shut.",
    "Mayor José Álvarez will speak in the next few days. Farmers want help at once.",
    "Buy soap today.",
    "In football the cup went north.",
)
LINES = (
    "Good evening. Floods hit the coast and",
    "roads are shut. Mayor José",
    "Álvarez will speak in the next few",
    "days. Farmers want help at once. Buy",
    "soap today. In football the cup went north.",
)
WORDS = Transcript("news.srt", tuple(Cue(3 * n, 3 * n + 3, line) for n, line in enumerate(LINES)))


def news(times=(0, 4.7004, 11.7004, 12.8004, 15), frames=(None,) * 5):
    """Each story but the first starts inside a caption line."""
    labels = (("Floods", "story"), ("Mayor", "story"), (None, "advert"), ("Cup", "story"))
    segments = (
        Segment(*span, *span_frames, 0.4, title, text, kind=kind)
        for span, span_frames, text, (title, kind) in zip(
            pairwise(times), pairwise(frames), TEXTS, labels, strict=True
        )
    )
    return Segmentation("stories", "news.srt", times[-1], None, (*segments,), made_by={"a": 1})


def word(page, text):
    return page.locator("#lines span", has_text=text).first


def assert_selected(page, name):
    expect(page.locator("#boundary h2")).to_contain_text(name)
    expect(page.locator(".card[aria-current=true] .number")).to_have_text(name.split()[1])


def titles(result):
    return [segment.title for segment in result.segments]


def test_looking_around_a_boundary_leaves_it_selected(review, numbered_film, tmp_path):
    page = review(numbered_film[2].grouped([1, 2, 5], [0.9, 0.3, 0, 0, 0.2, 0]))
    press(page, "n , {")
    assert_selected(page, "Scene 3")
    press(page, "n , ArrowLeft j m ArrowUp , c")
    result = saved(page, tmp_path)
    assert [(s.start_frame, s.confidence) for s in result.segments] == [(0, 1), (20, 1), (44, 1)]
    press(page, "ArrowRight ArrowRight")
    assert_selected(page, "Scene 3")
    expect(page.locator("#message")).to_be_empty()


def test_a_story_that_starts_inside_a_line_is_selected_by_its_word_or_heading(review, tmp_path):
    page = review(news(), None, WORDS)
    for target in (word(page, "Mayor"), page.locator(".divider").nth(1)):
        press(page, "End")
        target.click()
        assert_selected(page, "Story 2")
        press(page, "s")
        expect(page.locator("#message")).to_contain_text("nothing to split")
    press(page, "t X Enter")
    page.locator(".title").nth(3).click()
    press(page, "Control+a Y Enter a")
    result = saved(page, tmp_path)
    assert titles(result) == ["Floods", "X", None, "Y"]
    assert [s.kind for s in result.segments] == ["story", "story", "advert", "advert"]


def test_a_double_click_or_a_held_key_merges_once(review, tmp_path):
    page = review(made_result(range(0, 700, 100)))
    page.locator(".card .merge").nth(1).dblclick()
    press(page, "End")
    page.locator("[data-command=merge]").dblclick()
    for _ in range(4):
        page.keyboard.down("m")
    page.keyboard.up("m")
    assert starts(saved(page, tmp_path)) == [0, 200, 300]


def test_a_boundary_has_its_place_in_the_words_through_saving_and_export(
    review, numbered_film, tmp_path
):
    path, edges, scenes = numbered_film
    frames = [0, 45, 170, 180, 200]
    stories = news(edges[frames].tolist(), frames).segments
    assert WORDS.text_between(0, stories[1].start) != TEXTS[0]
    page = review(replace(scenes, task="stories", segments=stories), path, WORDS)
    press(page, "n } } { { {")
    word(page, "Farmers").click()
    press(page, "s }")
    result = saved(page, tmp_path)
    assert starts(result) == [0, 44, 131, 170, 180]
    assert WORDS.text_between(edges[131], edges[170]).split()[0] != "Farmers"
    texts = [TEXTS[0], TEXTS[1][:51], "Farmers want help at once.", *TEXTS[2:]]
    assert [s.text for s in result.segments] == texts
    assert not any(s.extra for s in result.segments)
    loaded = scenedet.load(tmp_path / f"{path.stem}.json", video=path, transcript=WORDS)
    assert [s.text for s in loaded.segments] == texts

    word(page, "want").click()
    press(page, "b")
    assert saved(page, tmp_path).segments[2].text == "want help at once."


def test_a_merge_keeps_the_story_and_typed_titles_and_says_what_it_drops(review, tmp_path):
    page = review(news(), None, WORDS)
    press(page, "End m")
    expect(page.locator("#message")).to_contain_text("It counts as story")
    press(page, "m")
    expect(page.locator("#message")).to_contain_text("“Cup” is dropped")
    press(page, "t B Enter Home t A Enter ArrowDown m")
    assert [(s.title, s.kind) for s in saved(page, tmp_path).segments] == [("A / B", "story")]


def test_what_is_cancelled_leaves_no_trace_and_a_reload_keeps_the_place(review, tmp_path):
    page = review(made_result([0, 100, 200, 300]))
    press(page, "ArrowDown m Control+z t x Escape")
    page.mouse.move(*timeline_point(page, 1 / 3))
    page.mouse.down()
    page.keyboard.down("Shift")
    page.mouse.move(*timeline_point(page, 0.5))
    page.keyboard.up("Shift")
    expect(page.locator("#position")).to_contain_text("0:06")
    press(page, "Escape")
    page.mouse.up()
    expect(page.locator("[data-command=undo]")).to_be_disabled()
    expect(page.locator("[data-command=redo]")).to_be_enabled()
    press(page, "ArrowDown t x")
    page.reload()
    assert_selected(page, "Scene 3")
    expect(page.locator("#position")).to_contain_text("frame 200")
    assert titles(saved(page, tmp_path)) == [None, None, "x"]


def test_a_page_with_other_settings_offers_the_unsaved_corrections(review, tmp_path):
    shots = made_result(range(0, 1001, 200))
    page = review(shots.grouped([2, 4]))
    press(page, "ArrowDown m ArrowDown } t X Enter")
    review(replace(shots, source="another.mp4"))
    expect(page.locator("#offer")).to_be_hidden()
    review(shots.grouped([1, 2, 4]))
    page.get_by_role("button", name="Bring them here").click()
    result = saved(page, tmp_path)
    assert (starts(result), titles(result)[-1]) == ([0, 200, 801], "X")
    expect(page.locator("#offer")).to_be_hidden()


def test_fewer_and_more_keep_what_a_person_did(review, tmp_path):
    scores = np.random.default_rng(0).random(59) ** 4
    scenes = made_result(range(0, 15_001, 250)).grouped(np.flatnonzero(scores > 0.3) + 1, scores)
    page = review(scenes)
    press(page, "< >")
    expect(page.locator("#kept")).to_be_empty()
    press(page, "Home ArrowDown m ArrowDown c ArrowDown t X Enter ArrowDown }")
    _, removed, checked, titled, moved = starts(scenes)[:5]
    counts = []
    for keys in ("< < < < < <", "> > > > > > > >"):
        press(page, keys)
        result = saved(page, tmp_path)
        footage.assert_tiles(result)
        assert {checked, titled, moved + 1} <= {*starts(result)}
        assert not {removed, moved} & {*starts(result)}
        assert result.segments[starts(result).index(titled)].title == "X"
        counts.append(len(result.segments))
    assert counts[0] < 0.7 * len(scenes.segments) and counts[1] > 1.5 * len(scenes.segments)


@pytest.mark.parametrize("start", [None, 8])
def test_the_levels_of_stories_are_those_of_the_detail_option(review, tmp_path, start):
    path = bulletins.write_srt(tmp_path / "news.srt", bulletins.cues()[0])
    result = scenedet.StoryDetector()(path, start=start)
    page = review(result, None, result.transcript)
    press(page, ">")
    more = saved(page, tmp_path).segments
    detail = len(more) / len(result.segments)
    asked = scenedet.StoryDetector(limits=scenedet.Limits(detail=detail))(
        path, start=start
    ).segments
    assert detail > 1 and any(segment.title for segment in more)
    assert [(round(s.start, 6), s.text) for s in asked] == [(s.start, s.text) for s in more]


ODD_TITLES = (
    *("=1+1; -x", 'a, "b"\n<c> & d\\', "10:30 #1 🏆" + "é" * 99),
    *(None, None, " ", "\ufeffx\x85y"),
)
DOWNLOADS = ("YouTube chapters", "Web chapters", "FFmpeg chapters", "Table", "Edit list")


def downloaded(page, name):
    with page.expect_download() as download:
        from_menu(page, name)
    return download.value.suggested_filename, download.value.path().read_bytes()


@pytest.mark.parametrize(
    ("rate", "timecode", "task"),
    [(NTSC, "23:59:30;00", "scenes"), (Fraction(16), None, "chapters")],
)
def test_downloads_are_those_of_the_export_command(review, tmp_path, rate, timecode, task):
    edges = [0, 488, 1001, 1800, 2400, 2410, 120_000, 121_000]
    result = replace(made_result(edges, rate, ODD_TITLES), start_timecode=timecode, task=task)
    segments = [*result.segments]
    segments[3] = replace(segments[3], confidence=0.1, kind="advert")
    segments[4] = replace(segments[4], confidence=0.05)
    page = review(replace(result, segments=tuple(segments)))
    press(page, "ArrowDown ArrowDown } }")
    saved(page, tmp_path)
    files = dict(downloaded(page, name) for name in DOWNLOADS)
    succeeds("export", tmp_path / "film.json", *(f"-o{tmp_path / name}" for name in files))
    assert len(files) == 5 and files == {name: (tmp_path / name).read_bytes() for name in files}

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    from_menu(page, "Copy YouTube")
    expect(page.locator("#message")).to_contain_text("no room for 1 boundary")
    assert page.evaluate("navigator.clipboard.readText()") == files["film.chapters.txt"].decode()
    press(page, "ArrowDown ArrowDown t X Enter Home")
    from_menu(page, "Copy YouTube")
    expect(page.locator("#message")).to_contain_text("no room for this one")
    assert_selected(page, f"{task[:-1].title()} 5")


def test_the_timecode_is_the_edit_lists_at_a_variable_rate(review, numbered_film):
    scenes = replace(numbered_film[2], start_timecode="10:00:00:00", frame_rate=Fraction(25))
    page = review(scenes)
    press(page, "End ArrowUp")
    edl = TEXT_FORMATS[".edl"](scenes)
    timecode = edl.splitlines()[-1].split()[2]
    assert timecode != "10:00:05:05"  # That is frame 130.
    expect(page.locator("#position")).to_contain_text(timecode)
    assert downloaded(page, "Edit list")[1] == edl.encode()


def test_search_finds_titles_and_names_that_cross_a_line(review):
    page = review(news(), None, WORDS)
    press(page, "/")
    page.keyboard.insert_text("jose alvarez")
    press(page, "Enter")
    expect(page.locator("#lines .found")).to_have_text(["José", "Álvarez"])
    assert_selected(page, "Story 2")
    page.get_by_label("Search words").fill("CUP")
    press(page, "Shift+Enter")
    expect(page.locator("#search output")).to_have_text("2 of 2")
    expect(page.locator(".card.found .title")).to_have_value("Cup")
    assert_selected(page, "Story 4")


def test_fingers_drag_pinch_and_scrub_on_a_tablet(review, tmp_path):
    page = review(made_result(range(0, 1001, 100)).grouped([2, 5]))
    page.set_viewport_size({"width": 768, "height": 1024})
    page.wait_for_function("() => document.querySelector('canvas').clientWidth < 768")
    device = page.context.new_cdp_session(page)

    def swipe(*paths, height=0):
        for step in range(4):
            spots = (timeline_point(page, a + (b - a) * step / 3) for a, b in paths)
            points = [{"x": x, "y": y - height} for x, y in spots]
            kind = "touchMove" if step else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe((0.215, 0.3))
    page.get_by_role("button", name="Move it to the next frame").click()
    assert starts(saved(page, tmp_path)) == [0, 301, 500]
    swipe((0.1, 0.81), height=page.locator("canvas").bounding_box()["height"] - 40)
    expect(page.locator("#position")).to_contain_text("0:32.")
    swipe((0.7, 0.6), (0.8, 0.9))
    page.wait_for_function("() => document.querySelector('#track').clientWidth > 2 * 768")
    swipe((0.1, 0.5))
    expect(page.locator("#position")).to_contain_text("0:32.")
    device.detach()

    page.set_viewport_size({"width": 834, "height": 1112})
    press(page, "m")
    is_whole = "e => e.scrollWidth <= e.clientWidth && e.clientWidth > 0"
    assert all(page.locator(part).evaluate(is_whole) for part in ("#boundary h2", "#message"))


def test_the_transcript_and_the_selection_follow_playback(review, numbered_film):
    lines = Transcript("a", tuple(Cue(n / 10, (n + 1) / 10, f"w{n}") for n in range(150)))
    page = review(numbered_film[2], numbered_film[0], lines)
    expect(page.get_by_role("button", name="Play or pause")).to_be_enabled()
    word(page, "w20").click()
    assert_selected(page, "Scene 1")
    # A pause scrolls it anyway, so the page itself notes whether it scrolled while playing.
    page.locator("#lines").evaluate(
        """lines => {
            const [video, top] = [document.querySelector("#screen video"), lines.scrollTop];
            lines.onscroll = () => window.followed ||= !video.paused && lines.scrollTop > top + 99;
        }"""
    )
    press(page, "l l l")
    page.wait_for_function("() => window.followed")
    expect(page.locator("#boundary h2")).not_to_contain_text("Scene 1")


def test_the_last_words_before_a_boundary_are_never_cut_off(review):
    long = Transcript("a", (Cue(0, 4, "incomprehensibilities " * 20), Cue(4, 8, "Next one.")))
    page = review(
        Segmentation("chapters", "a", 8, None, (Segment(0, 4), Segment(4, 8))), None, long
    )
    press(page, "ArrowDown")
    text, figure = (page.locator(part).bounding_box() for part in ("#before span", "#before"))
    assert text["height"] > figure["height"]
    assert text["y"] + text["height"] <= figure["y"] + figure["height"]


def test_arabic_runs_from_the_right_and_japanese_splits_before_a_bracket(review, tmp_path):
    lines = ("BBC تقدم لكم نشرة الأخبار هذا المساء", "Good day", "終わり。「次」です")
    words = Transcript("a", tuple(Cue(4 * n, 4 * n + 4, line) for n, line in enumerate(lines)))
    whole = Segment(0, 12, text=words.text_between(0, 12))
    page = review(Segmentation("chapters", "a", 12, None, (whole,)), None, words)
    directions = page.locator(".cue p").evaluate_all(
        "ps => ps.map(p => getComputedStyle(p).direction)"
    )
    assert directions == ["rtl", "ltr", "ltr"]
    word(page, "次").click()
    press(page, "s")
    assert saved(page, tmp_path).segments[1].text == "「次」です"


def test_a_page_of_words_takes_its_video_and_no_wrong_file(review, numbered_film, tmp_path):
    words = Transcript("a", (Cue(0, 2, "A few words."),))
    page = review(Segmentation("chapters", "a", 2, None, (Segment(0, 2),)), None, words)
    expect(page.locator("#trouble")).to_contain_text("drop it on this page")
    (notes := tmp_path / "notes.json").write_text("{}")
    page.set_input_files("#picker", notes)
    expect(page.locator("#trouble")).to_contain_text("notes.json is no video")
    page.set_input_files("#picker", numbered_film[0])
    expect(page.locator("#screen video")).to_be_visible()

    long = Form(rate=2, size=(32, 32)).write(tmp_path / "long.mp4")
    for wrong, fault in (
        (notes.rename(tmp_path / "a.mp4"), "Cannot play"),
        (long, "another video"),
    ):
        page.set_input_files("#picker", wrong)
        expect(page.locator("#trouble")).to_contain_text(fault)
    assert page.locator("#screen video").evaluate("video => video.duration") < 20
    press(page, "End l l l l")
    page.wait_for_function("() => document.querySelector('#position strong').textContent > '0:03'")


def test_copies_of_a_stream_that_cannot_be_played_show_the_very_frame(review, tmp_path):
    form = Form("mpeg2video", start=2, tracks=(Track(start=-0.62),))
    path = numbered.write(form, tmp_path / "late picture.ts")
    shots = numbered.result_of(path, CUTS)[0]
    page = review(shots, path)
    expect(page.locator("#trouble")).to_contain_text(
        "scenedet shots './late picture.ts' -o '{name}.preview.m4v'"
    )
    scenedet.export(replace(shots, video=path), tmp_path / "{name}.preview.m4v")
    page.reload()
    expect(page.get_by_role("button", name="Play or pause")).to_be_enabled()
    expect(page.locator("#trouble")).to_be_hidden()
    press(page, "ArrowDown ArrowDown")
    assert_shows(page, 45)

    silent = tmp_path / "silent.mp4"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", path, "-an", "-preset", "ultrafast", silent], check=True
    )
    page.set_input_files("#picker", silent)
    page.wait_for_selector("#screen video[src^=blob]")
    assert_shows(page, 45)


def test_the_levels_of_scenes_are_those_of_the_shipped_models_detail_option():
    model, scores = load_segmenter("scenes", SCENES), np.random.default_rng(0).random(129) ** 9
    video = VideoFeatures(made_result(range(0, 13_001, 100)), {})
    video = replace(video, embedding_name=model.needs.network.label)
    usual, half = (model.segment(video, scores, limits=scenedet.Limits(detail=d)) for d in (1, 0.5))
    levels = other_levels(replace(usual, made_by={"model": "scenes"}))
    assert len(half.segments) == round(len(usual.segments) / 2)
    assert [(s.start, s.confidence) for s in half.segments] in [
        [(s.start, s.confidence) for s in level.segments] for level in levels
    ]
