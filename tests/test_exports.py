"""Each export, read back by the program that people would give it to."""

import csv
import json
import re
import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise

import opentimelineio as otio
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scenedet
from scenedet.errors import ScenedetError
from scenedet.formats import json_file, youtube
from scenedet.formats.labels.beside import labels_beside
from scenedet.formats.labels.reading import read_labels
from scenedet.formats.labels.rows import one_line
from scenedet.formats.text import SEGMENT_FORMATS, TEXT_FORMATS
from scenedet.timeline import Segment, Segmentation, Shot
from tests import footage
from tests.command import BIN, FILM, NTSC, frame_edges, made_result, needs, quick

EDGES = [0, 37, 161, 343, footage.FRAMES]
HOSTILE = [
    '=HYPERLINK("x");+1',
    "a\n\n[CHAPTER]\nSTART=0;#\\",
    "</v><b>x</b> &amp; 00:01.000 --> 00:02.000",
    "東京\r\n002  AX V C 1:23",
]
PLAIN = [one_line(title) for title in HOSTILE]
RESULT = made_result(EDGES, titles=HOSTILE)


@pytest.fixture
def exported(tmp_path):
    return lambda suffix, result=RESULT: scenedet.export(result, tmp_path / f"out{suffix}")[0]


def test_pyscenedetect_loads_the_csv_and_writes_the_same_rows(exported, clip, tmp_path):
    ours = exported(".csv")
    command = ["-i", clip, "-m", "1", "load-scenes", "-i", ours, "list-scenes", "-s", "-f", "b.csv"]
    subprocess.run([BIN / "scenedetect", "-q", *command], cwd=tmp_path, check=True)
    theirs = (tmp_path / "b.csv").read_text()
    assert theirs == exported(".csv", made_result(EDGES)).read_text()


def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_takes(exported):
    titles = ["=1+1", " @SUM(A1)", "-2;=3", "\t+4"]
    lines = exported(".csv", made_result(EDGES, titles=titles)).read_text().splitlines()
    for separator in ",;":
        cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
        assert len(cells) > 5 and not [c for c in cells if c.strip().startswith(tuple("=+-@"))]


@needs("ffmpeg")
@pytest.mark.parametrize("container", ["mkv", "mp4"])
def test_ffmpeg_muxes_the_chapters_and_they_are_labels(exported, clip, tmp_path, container):
    muxed = tmp_path / f"film.{container}"
    inputs = ["-i", clip, "-i", exported(".ffmeta"), "-map_chapters", "1", "-c", "copy"]
    subprocess.run(["ffmpeg", "-v", "error", *inputs, muxed], check=True)
    probe = subprocess.check_output(["ffprobe", "-v", "0", "-of", "json", "-show_chapters", muxed])
    chapters = json.loads(probe)["chapters"]
    assert [round(25 * float(chapter["end_time"])) for chapter in chapters] == EDGES[1:]
    assert [chapter["tags"]["title"].strip() for chapter in chapters] == PLAIN
    assert labels_beside(muxed) == muxed
    assert frame_edges(read_labels(muxed, RESULT)) == EDGES


@needs("chromium")
def test_a_browser_reads_the_webvtt_chapters(exported):
    from playwright.sync_api import sync_playwright

    read_track = """text => new Promise((resolve, reject) => {
        const track = document.querySelector("track");
        track.onload = () => resolve([...track.track.cues].map(
            cue => [cue.startTime, cue.endTime, cue.getCueAsHTML().textContent]));
        track.onerror = reject;
        track.src = URL.createObjectURL(new Blob([text], {type: "text/vtt"}));
        track.track.mode = "hidden";
    })"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content('<video><track kind="chapters"></video>')
        cues = page.evaluate(read_track, exported(".vtt").read_text())
    times = [pytest.approx(frame / 25) for frame in EDGES]
    assert cues == [[*span, title] for span, title in zip(pairwise(times), PLAIN, strict=True)]


@pytest.mark.parametrize(
    ("rate", "start", "first", "mode", "second_in"),
    [
        (FILM, None, 0, "NON-DROP", "00:01:15:00"),
        (FILM, "10:00:00:00", 864_000, "NON-DROP", "10:01:15:00"),
        (Fraction(25), "10:00:00:00", 900_000, "NON-DROP", "10:01:12:00"),
        (NTSC, None, 0, "DROP", "00:01:00;02"),
        (NTSC, "10:00:00;00", 1_078_920, "DROP", "10:01:00;02"),
        (NTSC, "10:00:00:00", 1_080_000, "NON-DROP", "10:01:00:00"),
        (2 * NTSC, "01:00:00;00", 215_784, "DROP", "01:00:30;00"),
    ],
)
def test_opentimelineio_reads_the_timelines(exported, rate, start, first, mode, second_in):
    edges = [0, 1800, 17_982, 107_893, 200_001]
    result = made_result(edges, rate, HOSTILE, start_timecode=start)
    edl = exported(".edl", result)
    assert f"FCM: {mode} FRAME\n" in edl.read_text()
    assert re.findall(r"(?m)^\* LOC: \S+ GREEN +(.*)", edl.read_text()) == PLAIN
    assert re.search(rf"(?m)^002 .* {second_in} \S+ {second_in} ", edl.read_text())
    for timeline in (
        otio.adapters.read_from_file(str(exported(".otio", result))),
        otio.adapters.read_from_file(str(edl), rate=float(rate)),
    ):
        clips = timeline.video_tracks()[0].find_clips()
        spans = [(c.source_range.start_time, c.source_range.end_time_exclusive()) for c in clips]
        assert [(a.value - first, b.value - first) for a, b in spans] == list(pairwise(edges))
        assert [clip.name for clip in clips] == (["film.mp4"] * 4 if timeline.tracks[2:] else PLAIN)
        assert spans[0][0].rate == pytest.approx(float(rate))


def test_timelines_follow_the_clock_where_frames_are_uneven_or_timecode_has_no_such_rate(exported):
    shots = Shot(0, 10, 0, 100), Shot(10, 20, 100, 350)
    uneven = replace(Segmentation.of_shots("a.mp4", Fraction(25), shots), made_by={})
    for result in (uneven, made_result([0, 100, 200], Fraction(10))):
        assert re.search("002 .* 00:00:10:00 00:00:20:00", exported(".edl", result).read_text())


def test_a_segment_that_was_taken_out_leaves_a_gap(exported):
    result = replace(RESULT, segments=RESULT.segments[::2])
    for path, options in (
        (exported(".otio", result), {}),
        (exported(".edl", result), {"rate": 25}),
    ):
        timeline = otio.adapters.read_from_file(str(path), **options)
        clips = timeline.video_tracks()[0].find_clips()
        assert [clip.range_in_parent().start_time.value for clip in clips] == [0, 161]


def test_a_long_edl_is_numbered_and_timed_throughout(exported):
    edl = exported(".edl", made_result(edges := list(range(0, 4501, 10))))
    events = re.findall(r"(?m)^(\d+) .* (\S+) \S+ (\S+) \S+$", edl.read_text())
    assert [int(number) for number, _, _ in events] == list(range(1, len(edges)))
    assert all(source == record for _, source, record in events)


def test_json_lines_stand_alone(exported):
    rows = [json.loads(line) for line in exported(".jsonl").read_text().splitlines()]
    assert [row["title"] for row in rows] == HOSTILE
    assert rows[1] | {"title": ""} == {
        **{"source": "film.mp4", "task": "scenes", "number": 2, "title": "", "text": ""},
        **{"start": 1.48, "end": 6.44, "start_frame": 37, "end_frame": 161},
        **{"keyframe": 3.96, "confidence": 1.0},
    }


@quick
@given(st.lists(st.integers(5, 3000), min_size=1, max_size=60), st.text(max_size=150))
def test_youtube_chapters_keep_its_rules_or_are_refused(lengths, title):
    result = made_result([0, *accumulate(lengths)], titles=[f"<{title} 1:23"] * len(lengths))
    starts = [round(s.start) for s in result.segments]
    second = next((start for start in starts if start >= 10), result.duration)
    if not any(second + 10 <= start <= int(result.duration) - 10 for start in starts):
        with pytest.raises(ScenedetError, match="YouTube takes 3 or more chapters of 10 s"):
            youtube.dumps(result)
        return
    text = youtube.dumps(result)
    times = re.findall(r"(?:(\d+):)?(\d+):(\d\d)", text)
    found = [3600 * int(h or 0) + 60 * int(m) + int(s) for h, m, s in times]
    assert len(found) == len(text.splitlines()) >= 3 and found[0] == 0
    assert min(b - a for a, b in pairwise([*found, result.duration])) >= 10
    assert set(found) <= set(starts) and len(text.encode()) <= 5000 and "<" not in text


def test_youtube_drops_the_less_sure_of_two_close_boundaries():
    result = made_result([0, 500, 600, 1500, 100_000, 101_000]).grouped(range(5), [0.4, 0.9, 1, 1])
    assert youtube.dumps(result) == "00:00 Scene 1\n00:24 Scene 2\n01:00 Scene 3\n1:06:40 Scene 4\n"


@pytest.mark.parametrize("suffix", SEGMENT_FORMATS)
@quick
@given(
    lengths=st.lists(st.integers(1, 20_000), min_size=3, max_size=5),
    rate=st.sampled_from([FILM, Fraction(25), NTSC, Fraction(50)]),
    start=st.sampled_from([None, "10:00:00:00"]),
    title=st.text("'\"=+-@;,\\#<&>\n :|1aé東", max_size=8).map(lambda text: f"{text}x"),
)
def test_round_trip(tmp_path_factory, suffix, lengths, rate, start, title):
    if suffix == ".txt":  # It holds whole seconds, ten or more apart.
        rate, title, lengths = Fraction(25), "A title", [25 * (10 + n // 25) for n in lengths]
    edges = [0, *accumulate(lengths)]
    result = made_result(edges, rate, [title] * len(lengths), start_timecode=start)
    path = tmp_path_factory.getbasetemp() / f"round{suffix}"
    path.write_bytes(TEXT_FORMATS[suffix](result).encode())
    labels = read_labels(path, made_result([0, edges[-1]], rate, start_timecode=start))
    assert frame_edges(labels) == edges
    assert {one_line(segment.title) for segment in labels.segments} == {one_line(title)}


@pytest.mark.parametrize("suffix", SEGMENT_FORMATS)
def test_stories_of_a_transcript_need_no_frames(exported, suffix):
    spans = pairwise([0, 60, 200, 320])
    segments = tuple(Segment(a, b, title=f"At {a}", kind="story") for a, b in spans)
    result = Segmentation("stories", "news.srt", 320, None, segments)
    video = made_result([0, 8000]) if suffix in (".edl", ".txt") else None
    labels = read_labels(exported(suffix, result), video)
    assert [(s.start, s.end, s.title) for s in labels.segments] == [
        (s.start, s.end, s.title) for s in segments
    ]


def test_embeddings_and_paths_stay_out_of_the_json(clip):
    result = scenedet.detect_scenes(clip, device="cpu")
    assert result.video == clip and result.segments[0].embedding is not None
    assert not re.search(f"embedding|{re.escape(str(clip.parent))}", json_file.dumps(result))
