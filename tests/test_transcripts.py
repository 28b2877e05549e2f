import json
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.material import line21
from scenedet.errors import ScenedetError
from scenedet.media.transcript import is_transcript, read_transcript, transcript_beside
from scenedet.transcript import Cue, Transcript

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
CUES = (Cue(1.0, 2.5, "Hello there, café."), Cue(3.0, 4.0, "Fish & chips"))
SRT = "1\n00:00:01,000 --> 00:00:02,500\n<i>Hello</i> there,\ncafé.\n\n"
SRT += "2\n00:00:03,000 --> 00:00:04,000\nFish & chips\n"
FORMS = {
    "a.srt": SRT,
    "a.vtt": "WEBVTT\n\nNOTE checked\n\n"
    "second\n00:03.000 --> 00:04.000 line:0\nFish &amp; chips\n\n"
    "NOTE twice\n\nfirst\n00:01.000 --> 00:02.500\n<v Ann>Hello<00:01.500> there, café.\n",
    "a.ass": "[Script Info]\nScriptType: v4.00+\n[V4+ Styles]\n[Events]\n"
    "Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\i1}Hello there,\\Ncafé.\n"
    "Comment: 0,0:00:02.00,0:00:02.50,Default,,0,0,0,,not spoken\n"
    "Dialogue: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,Fish & chips\n",
    "a.json": json.dumps({"segments": [vars(cue) for cue in CUES]}),
    "a.sbv": "0:00:01.000,0:00:02.500\nHello there,\ncafé.\n\n"
    "0:00:03.000,0:00:04.000\nFish & chips",
    "a.ttml": '<tt xmlns="http://www.w3.org/ns/ttml"><body><div>\n'
    '<p begin="00:00:01.000" end="00:00:02.500">Hello <span>there</span>,<br/>café.</p>\n'
    '<p begin="3s" end="4s">Fish &amp; chips</p></div></body></tt>',
    "durations.ttml": '<tt xmlns="http://www.w3.org/ns/ttml" ttp:tickRate="10000000" '
    'ttp:frameRate="24" xmlns:ttp="http://www.w3.org/ns/ttml#parameter"><body><div><div>\n'
    '<p begin="10000000t" end="00:00:02:12">Hello there, café.</p></div>\n'
    '<div begin="2s"><p begin="1s" dur="1s">Fish &amp; chips</p></div></div></body></tt>',
    "spans.dfxp": '<tt xmlns="http://www.w3.org/2006/10/ttaf1"><body><div><p>\n'
    '<span begin="1s" end="2.5s">Hello there, café.</span>\n'
    '<span begin="3s" end="4s">Fish &amp; chips</span></p></div></body></tt>',
    "cpp.json": '{"transcription": [{"offsets": {"from": 1000, "to": 2500}, '
    '"text": " Hello there, café."}, {"offsets": {"from": 3000, "to": 4000}, '
    '"text": "Fish & chips"}]}',
    "chunks.json": '{"text": "", "chunks": [{"timestamp": [1, 2.5], "text": "Hello there, café."},'
    '{"timestamp": [3, 4], "text": "Fish & chips"}]}',
    "a.json3": '{"events": [{"tStartMs": 0, "dDurationMs": 9000, "id": 1}, {"tStartMs": 1000, '
    '"dDurationMs": 1500, "segs": [{"utf8": "Hello"}, {"utf8": " there, café."}]}, '
    '{"tStartMs": 3000, "dDurationMs": 1000, "segs": [{"utf8": "Fish & chips"}]}]}',
    "underlined.srt": "1\n0:0:1,0 --> 0:0:1,4\n<u>Hello</u> there, café.\n\n"
    "2\n0:0:1,4 --> 0:0:1,5\nHello there, café.\n\n"
    "3\n0:0:1,5 --> 0:0:2,5\nHello there, <u>café.</u>\n\n"
    "4\n0:0:3,0 --> 0:0:4,0\n<u>Fish</u> & chips\n",
    "two.smi": "<SAMI><BODY>\n<SYNC Start=1000><P Class=EN>Hello there,<br>café.<P Class=FR>Salut\n"
    "<SYNC Start=2500><P Class=EN>&nbsp;\n<SYNC Start=3000><P Class=EN>Fish &amp; chips\n"
    "<SYNC Start=3500><P Class=FR>Frites\n<SYNC Start=4000><P Class=EN>&nbsp;\n</BODY></SAMI>",
    "a.txt3": "TOP|20061231235958|tape\nLAN|ENG\n"
    "20061231235959.000|20070101000000.500|SEG_00|Type=Story start\n"
    "20061231235959.000|20070101000000.500|CC1|Hello there, café.\n"
    "20061231235959.000|20070101000000.500|CC2|Hola\n"
    "20070101000001.000|20070101000002.000|CC1|Fish & chips\nEND|20070101000002|tape\n",
    "untidy.srt": "Subtitles of a film\n\n\n7\n0:00:03.0 -> 0:00:04.0  X1:5 X2:9\n\n"
    "{\\an8}Fish & chips\n"
    '8\n00:00:01:000-->00:00:02:500\n<FONT color="red">Hello there,</FONT><br>café.\n\n'
    "9\n00:00:03,000 --> 00:00:04,000\nFish & chips\n\n10\n00:00:09,000 --> 00:0:",
    "a.smi": "<SAMI><BODY>\n<SYNC Start=1000><P>Hello there,<br>café.\n<SYNC Start=2500><P>&nbsp;\n"
    "<SYNC Start=3000><P>Fish &amp; chips\n<SYNC Start=4000><P>&nbsp;\n</BODY></SAMI>",
    "seconds.vtt": "1 --> 2.5\nHello there, café.\n\n3 --> 4\nFish & chips\n",
    "smpte.srt": "00:00:01;00 --> 00:00:02;15\nHello there, café.\n\n"
    "00:00:03;00 --> 00:00:04;00\nFish & chips\n\n00:00:05;00 --> 00:00:05;29\n",
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_every_form_gives_the_same_cues(tmp_path, name, encoding, newline):
    (tmp_path / name).write_text(FORMS[name], encoding, newline=newline)
    assert read_transcript(tmp_path / name).cues == CUES


@pytest.mark.parametrize("name", ["a.srt", "a.json"])
def test_other_text_is_refused(tmp_path, name):
    (tmp_path / name).write_text("Just some prose.")
    with pytest.raises(ScenedetError, match=name):
        read_transcript(tmp_path / name)


def test_words_in_any_script_get_times_inside_their_cue():
    words = Transcript("a", (Cue(10, 20, "Don\u2019t ПЛАЧЬ, 你好 हिन्दी"),)).timed_words()
    assert [word for _, word in words] == ["don't", "плачь", "你", "好", "हिन्दी"]
    assert 10 < words[0][0] < 12 and 18 < words[-1][0] < 20


@pytest.mark.parametrize("word", ["مَرْحَبًا", "שָׁלוֹם", "สวัสดี", "မြန်မာ", "தமிழ்", "안녕", "cafe\u0301"])
def test_vowel_signs_and_accents_stay_in_their_word(read, word):
    words = read(f"1 --> 2\n{word}, {word}!").timed_words()
    assert [found for _, found in words] == [unicodedata.normalize("NFC", word)] * 2


def test_subtitles_are_found_by_name_and_results_are_not_taken_for_them(tmp_path):
    video = tmp_path / "film [1].mp4"
    (tmp_path / "film [1].json").write_text('{"segments": [{"start": 0, "end": 1}]}')
    (tmp_path / "film [1].part2.srt").write_text(SRT)
    assert transcript_beside(video) is None
    for name in ("film [1].de.srt", "Film [1].en.SRT"):
        (tmp_path / name).write_text(SRT)
    assert transcript_beside(video).name == "Film [1].en.SRT"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("café. Tuë Fétâ-Vaçbägö", "utf-8"),
        ("Le café est déjà fermé, à côté de l\u2019école.", "cp1252"),
        ("Привет, как дела? Всё хорошо.", "cp1251"),
    ],
)
def test_short_files_keep_their_letters(tmp_path, text, encoding):
    (tmp_path / "a.srt").write_text(f"1\n00:00:01,000 --> 00:00:02,500\n{text}\n", encoding)
    assert read_transcript(tmp_path / "a.srt").cues[0].text == text


def stamp(ms, point=","):
    return f"{ms // 3600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}{point}{ms % 1000:03}"


def as_subrip(rows):
    blocks = (f"{n}\n{stamp(a)} --> {stamp(b)}\n{text}\n" for n, (a, b, text) in enumerate(rows, 1))
    return "\n".join(blocks)


def as_webvtt(rows):
    blocks = (f"{stamp(a, '.')} --> {stamp(b, '.')}\n{text}\n" for a, b, text in rows)
    return "WEBVTT\n\n" + "\n".join(blocks).replace(">>", "&gt;&gt;")


def as_red_hen(rows):
    def moment(ms):
        return f"{datetime(2006, 6, 30, 23) + timedelta(milliseconds=ms):%Y%m%d%H%M%S.%f}"[:-3]

    lines = (f"{moment(a)}|{moment(b)}|CC1|{text}" for a, b, text in rows)
    return "\n".join([f"TOP|{moment(0)[:14]}|tape", *lines])


def as_whisper(rows):
    segments = [{"start": a / 1000, "end": b / 1000, "text": text} for a, b, text in rows]
    return json.dumps({"segments": segments}, indent=1)


WORDS = ["news", "café", "Привет", "你好", "مرحبا", "42", ">>", ">>>", "a|b", "1 < 2", "10:30", "♪"]
LINES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)
ROWS = st.lists(
    st.tuples(st.integers(0, 80_000_000), st.integers(1, 5000), LINES),
    max_size=8,
    unique_by=(lambda row: row[0], lambda row: row[2].split()[0]),
).map(lambda rows: [(start, start + length, text) for start, length, text in rows])


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("written") / "a.txt"

    def written_and_read(text, encoding="utf-8", newline="\n"):
        path.write_bytes(text.replace("\n", newline).encode(encoding))
        return read_transcript(path)

    return written_and_read


@pytest.mark.parametrize("write", [as_subrip, as_webvtt, as_red_hen, as_whisper])
@quick
@given(
    ROWS,
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
)
def test_cues_in_any_order_are_read_back(read, write, rows, encoding, newline):
    expected = tuple(Cue(a / 1000, b / 1000, text) for a, b, text in sorted(rows))
    assert read(write(rows), encoding, newline).cues == expected


SCC = line21.scc_text([("01:00:01;00", line21.rolled("HI")), ("01:00:03;00", line21.popped("YES"))])
DAMAGE = st.sampled_from(
    ["", "\n", "-", "9" * 30, ":", "|", "-->", "<", '"', "NaN", "٣", "²", "1e999"]
)


@settings(quick, max_examples=400)
@given(st.sampled_from([*FORMS.values(), SCC]), st.integers(0, 400), st.integers(0, 12), DAMAGE)
def test_damage_gives_sane_cues_or_one_line(read, text, at, length, filling):
    at %= len(text)
    with suppress(ScenedetError):
        cues = read(text[:at] + filling + text[at + length :]).cues
        assert all(0 <= cue.start <= cue.end < 90_000 and cue.text for cue in cues)
        assert all(before.start <= after.start for before, after in pairwise(cues))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SRT.replace("00:00:03,000", "00:00:O3,000"), "line 7: .* is not a start and an end time"),
        (SRT.replace("00:00:03,000", "87600:00:03,000"), "line 7 reaches 87,600.0 hours"),
        (SRT.replace("00:00:04,000", "100:00:04,000"), "line 7 reaches 100.0 hours"),
        (FORMS["a.txt3"].replace("20070101000001", "20170101000001"), "line 6 reaches 87,672"),
        (FORMS["a.txt3"].replace("20070101000001", "20071301000001"), "line 6: .* not a time"),
        (FORMS["a.json"].replace("2.5", "1e9"), "segment 1 .* limit of 24 hours"),
        (FORMS["a.ass"].replace("0:00:04.00", "876:00:04.00"), "line 7: it is damaged ASS"),
        (FORMS["a.ttml"].replace('"4s"', '"9999h"'), "line 3 reaches 9,999"),
        (FORMS["a.ttml"].replace('"4s"', '"soon"'), "line 3: its end 'soon' is no TTML time"),
        ("File Format=MacCaption_MCC V1.0\n", "MacCaption"),
        ('{\n"segments": [\n,]}', "line 3: it is not valid JSON"),
    ],
)
def test_a_refusal_names_its_place(read, text, message):
    with pytest.raises(ScenedetError, match=rf"a\.txt.*{message}"):
        read(text)


@quick
@given(
    st.lists(st.sampled_from([">>> NO.", "NO.", "NO WAY.", ">> YES."]), max_size=12),
    st.integers(2, 4),
)
def test_roll_up_gives_each_line_as_often_as_it_was_said(read, repeated, depth):
    lines = ["ONE", "TWO", "THREE", "FOUR", *repeated, "LAST"]
    screens = ["\n".join(lines[max(at + 1 - depth, 0) : at + 1]) for at in range(len(lines))]
    found = read(as_subrip((2000 * at, 2000 * at + 2000, s) for at, s in enumerate(screens)))
    assert found.cues == tuple(Cue(2 * at, 2 * at + 2, line) for at, line in enumerate(lines))
    assert not found.is_live  # Automatic captions scroll too.


@pytest.mark.parametrize(
    "screens",
    [
        ["a b", "a b", "a b\nc d", "c d", "c d\nc d", "c d", "c d\ne f", "e f", "e f\ng"],
        ["a", "a b", "a b\nc", "a b\nc d", "c d\nc", "c d\nc d", "c d\ne", "c d\ne f", "e f\ng"],
    ],
    ids=["as YouTube shows it", "word by word"],
)
def test_other_kinds_of_roll_up(read, screens):
    found = read(as_webvtt((1000 * at, 1000 * at + 1000, s) for at, s in enumerate(screens)))
    assert [cue.text for cue in found.cues] == ["a b", "c d", "c d", "e f", "g"]


def test_people_may_repeat_themselves(read):
    said = [
        "Hello.",
        "Hello.",
        "Go!\nGo!",
        "Go!\nGo!",
        "Go!\nNow.",
        "No",
        "No way.",
        "La",
        "La",
        "La",
    ]
    found = read(as_subrip((1000 * at, 1000 * at + 1000, s) for at, s in enumerate(said)))
    assert [cue.text for cue in found.cues] == [text.replace("\n", " ") for text in said]
    assert not found.is_live


@quick
@given(ROWS, st.lists(st.floats(0, 80_010), max_size=5))
def test_adjoining_spans_share_out_the_text(read, rows, cuts):
    transcript = read(as_subrip(rows))
    inside = [(cue.start + cue.end) / 2 for cue in transcript.cues]
    edges = [0, *sorted([*cuts, *inside]), 90_000]
    pieces = [transcript.text_between(start, end) for start, end in pairwise(edges)]
    whole = "".join(cue.text for cue in transcript.cues)
    assert "".join(pieces).replace(" ", "") == whole.replace(">", "").replace(" ", "")


def test_a_span_splits_a_cue_at_its_mark():
    transcript = Transcript("a", (Cue(0, 18, "The end. >>> Next."),))
    assert [transcript.text_between(0, 9), transcript.text_between(9, 18)] == ["The end.", "Next."]


def test_results_and_chapters_are_no_transcripts(tmp_path):
    result = {"format": 1, "task": "stories", "segments": [vars(cue) for cue in CUES]}
    others = {
        "result.json": json.dumps(result),
        "chapters.txt": "0:00 Opening\n1:30 Weather\n",
        "chapters.vtt": "WEBVTT - chapters\n\n00:00.000 --> 01:30.000\nOpening\n",
    }
    for name, text in (FORMS | others | {"hen.TXT": FORMS["a.txt3"]}).items():
        (tmp_path / name).write_text(text, "utf-8")
        assert is_transcript(tmp_path / name) == (name not in others), name


@pytest.mark.parametrize(("folder", "marks"), [("2015", 374), ("2016", 474), ("redhen", 213)])
def test_real_captions_keep_their_marks(real_data, folder, marks):
    transcripts = map(read_transcript, (real_data / "news_captions" / folder).iterdir())
    text = " ".join(cue.text for transcript in transcripts for cue in transcript.cues)
    assert text.count(">>>") == marks and "Type=" not in text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Señor Müller", "cp1252"), ("Scène à 20°", "cp1252"), ("Doğru", "cp1254")],
)
def test_a_code_page_that_is_assumed_is_said_and_can_be_named(
    tmp_path, monkeypatch, caplog, text, encoding
):
    for name, own in (("a.srt", encoding), ("b.srt", "utf-8")):
        (tmp_path / name).write_text(f"1\n00:00:01,000 --> 00:00:02,500\n{text}\n", own)
    read_transcript(tmp_path / "a.srt")
    assert "a.srt is not Unicode: reading it as" in caplog.text
    monkeypatch.setenv("SCENEDET_ENCODING", encoding)
    assert {read_transcript(path).cues[0].text for path in tmp_path.iterdir()} == {text}
