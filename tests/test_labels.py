"""Label files as people save them."""

import json
import os
import random
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from opentimelineio import opentime

import scenedet
from scenedet.errors import ScenedetError
from scenedet.formats import json_file, scene_csv
from scenedet.formats.labels.beside import labels_beside
from scenedet.formats.labels.reading import read_labels
from scenedet.formats.ruler import timecode_count, timecode_text
from scenedet.formats.text import SEGMENT_FORMATS
from scenedet.formats.times import clock_time, parse_seconds
from tests.command import FILM, NTSC, frame_edges, made_result, quick

EDGES = [0, 310, 2005, 3000]  # 0, 12.4, 80.2 and 120 s
VIDEO = made_result([0, 100, 310, 2005, 3000])
SCENE_LIST = scene_csv.dumps(made_result(EDGES))
TITLES = ["Intro", "3 ways, to cook", "End"]

UNTITLED = {
    "boundaries": "12.4\n80.2\n",
    "with both ends": "0\n12.4\n80.2\n120\n",
    "on one line": "0, 12.4, 80.2",
    "decimal commas": "0\n12,4\n80,2\n",
    "a title and remarks": "Boundaries of 2024-03-01\n\n# checked\n12.4\n\n80.2\n",
    "start and end": "0,12.4\n12.4,80.2\n80.2,120\n",
    "numbered": "1,0.0,12.4\n2,12.4,80.2\n3,80.2,120\n",
    "another language": "Anfang;Ende\n0;12,4\n12,4;80,2\n80,2;120\n",
    "spaces": "start end\n0 12.4\n12.4  80.2\n80.2 120\n",
    "one column": "Time (s)\n12,4\n80,2\n",
    "an empty column": "start,\n12.40,\n80.20,\n",
    "boundaries in frames": "frame\n310\n2005\n",
    "decimal commas and an empty column": "12,4;\n80,2;\n",
    "milliseconds": "start_ms|end_ms\n0|12400\n12400|80200\n80200|120000\n",
    "frames from 0": "START_FRAME\tEND_FRAME\n0\t310\n310\t2005\n2005\t3000\n",
    "frames from 1": 'First frame,Last frame\n1,310\n311,"2,005"\n"2,006","3,000"\n',
    "a length beside": "Seconds,Start\n12.4,0\n67.8,12.4\n39.8,80.2\n",
    "timecode": "00:00:12:10\n00:01:20:05\n",
    "SubRip times": "00:00:00,000 --> 00:00:12,400\n00:00:12,400 --> 00:01:20,200\n00:01:20,200\n",
    "unordered": "start,end\n80.2,120\n0,12.4\n12.4,80.2\n",
    "overlapping": "start,end\n0,14\n12.4,81\n80.2,120\n",
    "our own": SCENE_LIST,
    "PySceneDetect's": f"Timecode List:,00:00:12.400,00:01:20.200\n{SCENE_LIST}",
    "a German spreadsheet": "sep=;\n" + SCENE_LIST.replace(",", ";").replace(".", ",") + ";;;;\n",
    "times that Excel cut": SCENE_LIST.replace(",00:0", ",0"),
}
TITLED = {
    "YouTube": "Watch this!\n\n0:00 Intro\n0:12.4 - 3 ways, to cook\n1:20.2 End\n\nMusic: me\n",
    "bullets": "- (0:00) Intro\n- (0:12.4) 3 ways, to cook\n- (1:20.2) End\n",
    "a numbered list": "1. 0:00 Intro\n2. 0:12.4 3 ways, to cook\n3. 1:20.2 End\n",
    "titles first": "Intro - 0:00\n3 ways, to cook - 0:12.4\nEnd - 1:20.2\n",
    "Audacity": "0.000\t12.400\tIntro\n12.400\t80.200\t3 ways, to cook\n80.200\t120.000\tEnd\n",
    "a table": 'My film\n\nTitle,In\nIntro,0:00\n"3 ways, to cook",0:12.4\n,\nEnd,1:20.2\n',
    "OGM": "".join(
        f"CHAPTER0{n}={time}\nCHAPTER0{n}NAME={title}\n"
        for n, (time, title) in enumerate(
            zip(["00:00:00.000", "00:00:12.400", "00:01:20.200"], TITLES, strict=True)
        )
    ),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labels")

    def read_text(text, video=VIDEO, name="a.csv", encoding="utf-8", **more):
        (folder / name).write_bytes(text.encode(encoding))
        return read_labels(folder / name, video, **more)

    return read_text


@pytest.mark.parametrize("form", UNTITLED | TITLED)
def test_every_form_gives_the_same_segments(read, form):
    text = (UNTITLED | TITLED)[form]
    for saved in (text, text.replace("\n", "\r\n").upper(), text.replace("\n", "\r").lower()):
        assert frame_edges(read(saved)) == EDGES
    assert [s.title for s in read(text).segments] == (TITLES if form in TITLED else [None] * 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_any_encoding(read, encoding):
    titles = ["Вступление и главные новости", "Погода на завтра", "Новости спорта"]
    text = "start;title\n" + "".join(map("{};{}\n".format, (0, 12.4, 80.2), titles, strict=True))
    assert [s.title for s in read(text, encoding=encoding).segments] == titles


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0\n12.4\n\n500\n", "a.csv, line 4: 0:08:20.000 is past the end of film.mp4, 0:02:00"),
        ("start,end\n0,12\n12,500\n", "line 3: 0:08:20.000 is past the end"),
        ("start,end\n0,12\n30,20\n", "line 3: a segment cannot run from 30 s to 20 s"),
        ("start\n0\n-5\n", "line 3: '-5' is not a time"),
        ("start,end\n#DIV/0!,12\n12,20\n", "line 2: '#DIV/0!' is not a time"),
        ("start\n0\n1.20,\n", "line 3: '1.20,' is not a time"),
        ("3 scenes\n12.4\n80.2\n", "line 1: a time, or a heading"),
        ("Start (min)\n1\n1.5\n", "line 2: these may not be seconds"),
        ("start\n0\n0:75\n", "line 3: '0:75' is not a time"),
        ("0\n12.4\nn/a\n80\n", "line 3: 'n/a' does not start with a time"),
        ("0:00 A\n0:1x B\n1:20 C\n", "line 2: '0:1x B' does not start with a time"),
        ("00:00:12:29\n", "line 1: '00:00:12:29' is no timecode at 25 frames"),
        ("12,40\n80,90\n", "line 1: '12,40' may be one time or two"),
        ("Schnitt (Frames)\n31\n100\n", "line 2: these may not be seconds"),
        ("start,end\n0,12,4\n", "line 2: it has 3 cells"),
        ('start,title\n0,"A\n12,B\n', "line 2: its quotes do not close"),
        (SCENE_LIST.replace("2,311,", "2,361,"), "line 3: its start is both frame 361 and 12.400"),
        ("Nothing yet\n", "holds no segments"),
    ],
)
def test_a_fault_is_refused_with_its_file_and_line(read, text, message):
    with pytest.raises(ScenedetError, match=message):
        read(text)


def test_json_that_does_not_fit_is_refused_with_its_line(read):
    with pytest.raises(ScenedetError, match=r"a\.json, line 9, segment 2: .* past the end"):
        read(json_file.dumps(made_result([0, 310, 9000])), name="a.json")
    moved = json_file.dumps(made_result(EDGES)).replace('"start": 12.4', '"start": 15', 1)
    with pytest.raises(ScenedetError, match=r"line 9, segment 2: frame 310 .* not at 15\.000"):
        read(moved, name="a.json")


def test_json_in_seconds_alone_gets_frames(read):
    segments = [{"start": 0, "end": 12.4}, {"start": 12.4, "end": 80.2}]
    text = json.dumps({"task": "scenes", "source": "x", "duration": 80.2, "segments": segments})
    assert frame_edges(read(text, name="a.json")) == EDGES[:3]


def test_a_deleted_row_merges_as_in_pyscenedetect(read):
    rows = SCENE_LIST.splitlines()
    assert frame_edges(read("\n".join(rows[:2] + rows[3:]))) == [0, 2005, 3000]


def test_a_gap_goes_to_the_next_scene_and_is_a_filler_between_stories(read):
    text = "start,end\n0,12.4\n80.2,100\n"
    assert frame_edges(read(text)) == [0, 310, 2500]
    stories = read(text, task="stories")
    assert frame_edges(stories) == [0, 310, 2005, 2500]
    assert [s.kind for s in stories.segments] == [None, "filler", None]


def test_timecode_counts_from_the_start_of_the_master(read):
    master = made_result([0, 18_000], NTSC, start_timecode="10:00:00;00")
    assert frame_edges(read("10:01:00;02\n10:10:00:00\n", master)) == [0, 1800, 17_982, 18_000]
    late = replace(VIDEO, start_timecode="23:59:50:00")
    assert frame_edges(read("00:00:02:10\n00:01:10:05\n", late)) == EDGES
    with pytest.raises(ScenedetError, match="needs the video"):
        read("10:01:00;02\n", None)


@quick
@given(st.integers(0, 2_000_000), st.sampled_from([FILM, Fraction(25), NTSC, 2 * NTSC]))
def test_timecode_agrees_with_opentimelineio(frame, rate):
    code = opentime.to_timecode(opentime.RationalTime(frame, float(rate)))
    assert timecode_count(code, rate, ";" in code) == frame
    assert timecode_text(frame, rate, ";" in code) == code


@quick
@given(st.integers(0, 86_400_000))
def test_times_round_trip(milliseconds):
    seconds = milliseconds / 1000
    for text in (clock_time(seconds), f"{seconds:,.3f}", f"{seconds:.3f}".replace(".", ",")):
        assert parse_seconds(text, None) == pytest.approx(seconds, abs=1e-6)


@quick
@given(
    lengths=st.lists(st.integers(60, 9000), min_size=2, max_size=6),
    separator=st.sampled_from([",", ";", "\t", "|", " ", ", "]),
    spell=st.sampled_from([clock_time, "{:.2f}".format]),
    above=st.sampled_from(["", "Scenes of the film\n\n"]),
    header=st.sampled_from([[], ["Start", "End"], ["IN", "OUT"]]),
)
def test_tables_with_any_separator(read, lengths, separator, spell, above, header):
    video = made_result(edges := [0, *accumulate(lengths)])
    rows = [header, *([spell(s.start), spell(s.end)] for s in video.segments)]
    assert frame_edges(read(above + "\n".join(map(separator.join, rows)), video)) == edges


@pytest.mark.parametrize("suffix", [*SEGMENT_FORMATS, ".tsv"])
def test_a_damaged_file_is_read_or_refused_and_never_crashes(read, suffix):
    whole = TITLED["OGM"] if suffix == ".tsv" else SEGMENT_FORMATS[suffix](made_result(EDGES))
    rng, survivors = random.Random(0), 0
    for _ in range(40):
        at = rng.randrange(len(whole))
        junk = rng.choice(["", "\n", ",", '"', "-", "9" * 30, "1e99", "\\", "nan", ":", "é"])
        with suppress(ScenedetError):
            labels = read(whole[:at] + junk + whole[at + rng.randrange(4) :], name=f"a{suffix}")
            assert all(0 <= s.start <= s.end <= 121 for s in labels.segments)
            survivors += 1
    assert survivors


def test_a_persons_labels_are_found_before_a_result(tmp_path, clip):
    os.link(clip, video := tmp_path / "film.mp4")
    (tmp_path / "film.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\nHello\n")
    (tmp_path / "film.txt").write_text("Shot in May.\n")
    assert labels_beside(video) is None
    for name in ("film.json", "film.csv"):
        scenedet.export(made_result(EDGES), tmp_path / name)
    assert labels_beside(video).name == "film.json"
    assert not read_labels(tmp_path / "film.csv").is_human_made
    (tmp_path / "film.csv").write_text(SCENE_LIST.replace("\n", "\r\n"))
    assert labels_beside(video).name == "film.csv"
    assert read_labels(tmp_path / "film.csv").is_human_made
    (tmp_path / "film.stories.txt").write_text("12.4\n")
    (tmp_path / "film.csv").unlink()
    assert labels_beside(video, "stories").name == "film.stories.txt"
    assert labels_beside(video, "scenes").name == "film.json"
