"""CEA-608, SCC files, and captions inside videos."""

import io
import re
import subprocess

import av
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.material import line21 as cc
from benchmarks.material.line21 import popped, rolled, sent
from scenedet.errors import ScenedetError
from scenedet.features.recording import Recording
from scenedet.features.text import finding as transcripts
from scenedet.media.captions import in_frames, line21
from scenedet.media.captions.embedded import embedded_captions
from scenedet.media.transcript import read_transcript

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
FRAME = float(1 / cc.RATE)
BURSTS = {
    10: popped("An advert,", "in two rows."),
    60: sent(cc.ERASE),
    90: rolled(">>> GOOD EVENING."),
    120: rolled("NO."),
    150: rolled("NO."),
    180: rolled(">> THE LAST LINE"),
}
# A pop-on caption shows with its flip, and a line that rolls up with its first letter.
SHOWN = [
    (29, "An advert, in two rows."),
    (96, ">>> GOOD EVENING."),
    (126, "NO."),
    (156, "NO."),
    (186, ">> THE LAST LINE"),
]


def decoded(*bursts, field=0):
    pairs = [pair for burst in bursts for pair in burst]
    found = line21.decode(line21.Pair(at * FRAME, field, *pair) for at, pair in enumerate(pairs))
    return [" ".join(caption.text.split()) for caption in found]


def shown(captions):
    return [(round(caption.start / FRAME), " ".join(caption.text.split())) for caption in captions]


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, arguments)], check=True)


def srt(path, *cues):
    rows = (
        f"{n}\n{start},000 --> {start},900\n{text}\n" for n, (start, text) in enumerate(cues, 1)
    )
    path.write_text("\n".join(rows), "utf-8")
    return path


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return cc.write_captioned(tmp_path_factory.mktemp("plain") / "plain.ts", "libx264", {}, 210)


@pytest.fixture(scope="module")
def broadcast(tmp_path_factory):
    return cc.write_captioned(tmp_path_factory.mktemp("tv") / "tv.ts", "mpeg2video", BURSTS, 210)


@quick
@given(
    st.lists(
        st.tuples(st.sampled_from([rolled, popped]), st.text("AB>. ", max_size=9).map("A".__add__))
    )
)
def test_any_mix_of_roll_up_and_pop_on_gives_each_line_once(lines):
    assert decoded(*(mode(text) for mode, text in lines)) == [" ".join(t.split()) for _, t in lines]


@quick
@given(st.lists(st.tuples(st.integers(0, 1), st.binary(min_size=2, max_size=2)), max_size=200))
def test_noise_gives_captions_in_order_or_none(noise):
    found = line21.decode(line21.Pair(at, field, *pair) for at, (field, pair) in enumerate(noise))
    assert all(c.start <= c.end < 300 and c.text for c in found)
    assert [c.start for c in found] == sorted(c.start for c in found)


def test_other_services_stay_out_of_the_words():
    second_channel = sent((0x1C, 0x26), (0x1C, 0x2D), "HOLA")
    text_service = sent(cc.TEXT, "www.station.example", cc.RETURN)
    line = [*rolled("HELLO"), *second_channel, *text_service, *sent(cc.ROLL_UP, " THERE")]
    assert decoded(line) == ["HELLO THERE"]
    programme_data = sent((0x01, 0x03), "The News", (0x0F, 0x1D))
    third_channel = sent((0x15, 0x26), "ONLY HERE")
    assert decoded(programme_data, third_channel, programme_data, field=1) == ["ONLY HERE"]


def test_corrections_and_damage():
    assert decoded(rolled("CAR"), sent(cc.BACKSPACE, "T")) == ["CAT"]
    assert decoded(sent(cc.PAINT_ON, cc.ROW_14, "ONE", cc.ROW_15, "TWO")) == ["ONE", "TWO"]
    assert decoded(sent("JOINED LATE"), rolled("NEXT")) == ["JOINED LATE", "NEXT"]
    assert decoded(rolled("AB"), [b"\x43\xc4"], [b"\xc3\xc4"]) == ["ABCDD"]  # a wrong parity bit


def test_the_letters_are_those_of_ffmpegs_decoder():
    basic = [chr(byte) for byte in range(0x21, 0x7F)]
    special = [(0x11, second) for second in range(0x30, 0x40) if second != 0x39]
    extended = [(first, second) for first in (0x12, 0x13) for second in range(0x20, 0x40)]
    differences = {}
    for letter in [*basic, *special, *extended]:
        pairs = sent(cc.POP_ON, cc.ROW_15, "x", letter, "x", cc.FLIP)
        reference = av.CodecContext.create("cc_dec", "r")
        reference.options = {"real_time": "1"}
        theirs = reference.decode(av.Packet(b"".join(b"\xfc" + pair for pair in pairs)))[-1].ass
        theirs = re.sub(r".*?pos\(.*?\)}", "", theirs.decode(), count=1)
        if (ours := decoded(pairs)[0]) != theirs:
            differences[ours.strip("x")] = theirs.strip("x")
    assert differences.keys() == {"'", "\u2018", "—", "•"}  # FFmpeg has look-alikes for these.


@pytest.mark.parametrize(
    ("name", "codec", "decodes"),
    [
        ("a.ts", "mpeg2video", False),
        ("a.ts", "libx264", False),
        ("a.ts", "libx265", False),
        ("a.mp4", "libx264", False),
        ("a.mpg", "mpeg2video", False),
        ("a.h264", "libx264", True),
        ("a.avi", "libx264", True),
    ],
)
def test_captions_in_frames_come_in_display_order(tmp_path, monkeypatch, name, codec, decodes):
    video = cc.write_captioned(tmp_path / name, codec, BURSTS, 210)
    by_decoder = line21.decode(in_frames._from_decoder(video))
    if not decodes:
        monkeypatch.delattr(in_frames, "decoded_frames")
    place, captions = embedded_captions(video)
    assert (place, [c.text for c in captions]) == ("CEA-608 captions", [c.text for c in by_decoder])
    assert [text for _, text in shown(captions)] == [text for _, text in SHOWN]
    late = [ours - true for (ours, _), (true, _) in zip(shown(captions), SHOWN, strict=True)]
    assert max(map(abs, late)) <= (3 if name in ("a.avi", "a.mpg") else 0)


@pytest.mark.parametrize("carriage", ["dvd", "scte20"])
def test_older_carriages(tmp_path, carriage):
    video = cc.write_captioned(tmp_path / "a.ts", "mpeg2video", BURSTS, 210, carriage=carriage)
    assert shown(embedded_captions(video)[1]) == SHOWN


def test_captions_survive_another_encoder_and_a_jump_in_the_timestamps(tmp_path, broadcast):
    ffmpeg("-i", broadcast, "-c:v", "libx264", "-a53cc", "1", "-bf", "3", tmp_path / "a.mkv")
    assert shown(embedded_captions(tmp_path / "a.mkv")[1]) == SHOWN
    (tmp_path / "twice.ts").write_bytes(2 * broadcast.read_bytes())
    twice = shown(embedded_captions(tmp_path / "twice.ts")[1])
    assert twice == [*SHOWN, *((frame + 210, text) for frame, text in SHOWN)]


def test_a_cut_off_recording_gives_what_it_has(broadcast):
    content = broadcast.read_bytes()
    assert shown(embedded_captions(io.BytesIO(content[: len(content) * 2 // 3]))[1]) == SHOWN[:4]


def test_no_captions_cost_no_decoding_and_are_remembered(plain, monkeypatch, empty_cache):
    monkeypatch.delattr(in_frames, "decoded_frames")
    assert Recording(plain).words is None
    monkeypatch.delattr(transcripts, "embedded_captions")
    assert Recording(plain).words is None


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mkv", "srt"), ("a.mkv", "ass"), ("a.mkv", "webvtt"), ("a.mp4", "mov_text")],
)
def test_a_subtitle_track_is_read(tmp_path, plain, name, codec):
    cues = ("00:00:01", "<i>Привет</i>,\nworld"), ("00:00:04", ">>> Fish & chips")
    words = srt(tmp_path / "words.srt", *cues)
    ffmpeg("-i", plain, "-i", words, "-c:v", "copy", "-c:s", codec, tmp_path / name)
    found = Recording(io.BytesIO((tmp_path / name).read_bytes())).words
    assert found.source == "subtitle track 1"
    assert [cue.text for cue in found.cues] == ["Привет, world", ">>> Fish & chips"]
    assert [(cue.start, cue.end) for cue in found.cues] == [
        pytest.approx(span, abs=0.011) for span in [(1, 1.9), (4, 4.9)]
    ]


def test_the_full_track_in_the_spoken_language_is_chosen(tmp_path, plain):
    texts = ["Sortie", "What is said, in English", "Ce qui est dit, en français" * 2]
    inputs = ["-i", plain, "-f", "lavfi", "-t", "7", "-i", "anullsrc=r=8000"]
    for number, text in enumerate(texts):
        inputs += ["-i", srt(tmp_path / f"{number}.srt", ("00:00:01", text))]
    maps = [part for number in range(5) for part in ("-map", number)]
    languages = {"a:0": "fre", "s:0": "fre", "s:1": "eng", "s:2": "fre"}
    tags = [p for s, tag in languages.items() for p in (f"-metadata:s:{s}", f"language={tag}")]
    ffmpeg(*inputs, *maps, *tags, "-c", "copy", tmp_path / "a.mkv")
    assert Recording(tmp_path / "a.mkv").words.source == "subtitle track 3"


def test_quicktimes_caption_track_is_read(tmp_path, plain):
    (tmp_path / "words.scc").write_text(cc.scc_text([("00:00:02:00", popped("On a track"))]))
    ffmpeg(
        "-i",
        plain,
        "-i",
        tmp_path / "words.scc",
        "-map",
        0,
        "-map",
        1,
        "-c",
        "copy",
        tmp_path / "a.mov",
    )
    assert [cue.text for cue in Recording(tmp_path / "a.mov").words.cues] == ["On a track"]


def test_a_file_comes_before_the_videos_own_captions(tmp_path, broadcast):
    video = tmp_path / "tv.ts"
    video.write_bytes(broadcast.read_bytes())
    (tmp_path / "tv.srt").touch()
    assert Recording(video).words.source == "CEA-608 captions"
    srt(tmp_path / "tv.srt", ("00:00:01", "Beside"))
    assert Recording(video).words.source == "tv.srt"
    assert Recording(video, srt(tmp_path / "b.srt", ("00:00:01", "Given"))).words.source == "b.srt"


@pytest.mark.parametrize("hour", ["00", "01", "10"])
@pytest.mark.parametrize(("separator", "late_frame"), [(":", 59 * 1800), (";", 59 * 1800 - 108)])
def test_scc_timecodes_become_seconds_from_the_start(tmp_path, hour, separator, late_frame):
    rows = [
        ("00:00:00:00".replace(":00", f"{separator}00"), sent(cc.ERASE)),
        (f"{hour}:59:00{separator}02", rolled("LATE")),
        (f"{hour}:00:03{separator}00", rolled("EARLY")),
    ]
    (tmp_path / "a.scc").write_text(cc.scc_text(rows), "utf-16", newline="\r\n")
    assert shown(read_transcript(tmp_path / "a.scc").cues) == [
        (96, "EARLY"),
        (late_frame + 8, "LATE"),
    ]


def test_scc_rows_may_start_before_the_hour_or_at_the_videos_own_timecode(tmp_path):
    path = tmp_path / "a.scc"
    path.write_text(cc.scc_text([("23:59:59:25", rolled("A")), ("00:00:01:00", rolled("B"))]))
    assert shown(read_transcript(path).cues) == [(1, "A"), (36, "B")]
    path.write_text(cc.scc_text([("01:00:01;00", rolled("A"))]))
    assert shown(read_transcript(path, "00:59:50;00").cues) == [(336, "A")]
    assert shown(read_transcript(path, "00:00:00;00").cues) == [(36, "A")]


@quick
@given(st.lists(st.integers(1, 3000), min_size=1, unique=True), st.integers(0, 22))
def test_drop_frame_timecodes_agree_with_opentimelineio(tmp_path_factory, seconds, hour):
    from opentimelineio.opentime import RationalTime

    frames = sorted(30 * second for second in seconds)
    labels = (
        RationalTime(107892 * hour + f, float(cc.RATE)).to_timecode(float(cc.RATE), True)
        for f in frames
    )
    path = tmp_path_factory.getbasetemp() / "drop.scc"
    path.write_text(cc.scc_text((label, rolled(f"{n}.")) for n, label in enumerate(labels)))
    assert [at for at, _ in shown(read_transcript(path).cues)] == [frame + 6 for frame in frames]


@pytest.mark.parametrize(
    ("row", "reason"), [("00:00:02:00\t9420 94zz 942f", "94zz"), ("00:0x:02:00\t9420", "timecode")]
)
def test_a_damaged_scc_row_is_named(tmp_path, row, reason):
    (tmp_path / "a.scc").write_text(f"Scenarist_SCC V1.0\n\n{row}\n\n00:00:03:00\t942c 942c\n")
    with pytest.raises(ScenedetError, match=rf"a\.scc, line 3: .*{reason}"):
        read_transcript(tmp_path / "a.scc")


def test_subtitles_in_a_masters_timecode_are_moved_to_its_start(tmp_path, plain):
    ffmpeg("-i", plain, "-c", "copy", "-timecode", "09:59:58:00", tmp_path / "master.mov")
    words = srt(tmp_path / "a.srt", ("10:00:01", "Hello"))
    assert Recording(tmp_path / "master.mov", words).words.cues[0].start == 3
    assert Recording(plain, words).words.cues[0].start == 1
    with pytest.raises(ScenedetError, match=r"a\.srt starts at 1200 s, and master\.mov lasts 7 s"):
        _ = Recording(tmp_path / "master.mov", srt(words, ("00:20:00", "Hello"))).words
