"""The fast decode against a plain decode of every frame."""

from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest

import scenedet
from scenedet.errors import ScenedetError
from scenedet.media import video
from scenedet.media.decode.clock import frame_edges
from scenedet.media.frames import PictureRequest
from scenedet.media.video import VideoReader
from scenedet.shots.detector import find_transitions
from tests import footage
from tests.footage import CUTS, FRAMES, encode, remux

FIXED = "scenecut=0:b-adapt=0:bframes=3"
X265 = "log-level=0:keyint=40:open-gop=1:scenecut=0"
VARIABLE = np.cumsum([0, *np.random.default_rng(0).integers(1, 4, FRAMES - 1)])
# name: (codec, options, whether the stream is decoded in parallel)
FORMS = {
    "plain.mp4": ("libx264", {}, True),
    "cuts_in_b_frames.mp4": ("libx264", {"x264-params": FIXED}, True),
    "open_gop.mkv": ("libx264", {"x264-params": f"{FIXED}:open-gop=1"}, True),
    "open_gop.ts": ("libx264", {"x264-params": f"{FIXED}:open-gop=1"}, True),
    "variable_rate.mp4": ("libx264", {"stamps": VARIABLE}, True),
    "hevc_10_bit.mp4": ("libx265", {"x265-params": X265, "pixels": "yuv420p10le"}, True),
    "mpeg2.ts": ("mpeg2video", {"bf": "2", "g": "15"}, True),
    "vp9.webm": ("libvpx-vp9", {"deadline": "realtime", "cpu-used": "8"}, True),
    "av1.mkv": ("libsvtav1", {"preset": "12", "svtav1-params": "rc=1"}, True),
    "intra_refresh.ts": ("libx264", {"x264-params": "intra-refresh=1:scenecut=0"}, False),
    "no_display_times.avi": ("libx264", {}, False),
    "raw.h264": ("libx264", {}, False),
    "mpeg1.mpg": ("mpeg1video", {"bf": "2"}, False),
    "mpeg4.avi": ("mpeg4", {"bf": "2"}, False),
    "prores.mov": ("prores", {"pixels": "yuv422p10le"}, False),
}


def read(path, **options):
    reader = VideoReader(path, **options)
    found = [(frame, replace(t, confidence=None)) for frame, t in find_transitions(reader)]
    return found, reader.timing()


def cuts(path):
    return [shot.start_frame for shot in scenedet.detect_shots(path).shots[1:]]


@pytest.mark.parametrize("name", FORMS)
def test_the_fast_path_equals_a_plain_decode(tmp_path, monkeypatch, name):
    codec, options, splits = FORMS[name]
    path = encode(tmp_path / name, codec, **options)
    expected, timing = read(path, plain=True)
    assert [(t.kind, frame) for frame, t in expected] == [("cut", frame) for frame in CUTS]
    stamps = options.get("stamps", np.arange(FRAMES))
    assert timing.edge_seconds[:-1] == pytest.approx(stamps / 25, abs=1e-3)
    if splits:
        monkeypatch.delattr(video, "straight_blocks")
    for workers in (1, 3):
        found, fast = read(path, workers=workers)
        assert found == expected
        assert fast.edge_seconds.tolist() == timing.edge_seconds.tolist()
        assert not fast.unreadable


def test_thumbnails_are_the_same_for_any_number_of_workers(clip):
    one, five = (
        np.concatenate([block.thumbnails for block in VideoReader(clip, workers=n).blocks()])
        for n in (1, 5)
    )
    assert one.shape[0] == FRAMES
    assert np.array_equal(one, five)


def test_cuts_between_two_fixed_cameras(tmp_path):
    """As in an interview: each picture soon comes back, and no cut gets a keyframe."""
    stills = [footage.take(seed, 1)[0] for seed in (1, 2)]
    lengths = [41, 22, 13, 30, 27, 18, 45]
    pictures = [stills[shot % 2] for shot, length in enumerate(lengths) for _ in range(length)]
    path = encode(tmp_path / "a.mp4", pictures=pictures, **{"x264-params": f"{FIXED}:keyint=250"})
    assert cuts(path) == np.cumsum(lengths[:-1]).tolist()


@pytest.mark.parametrize("suffix", [".mp4", ".ts", ".avi"])
def test_pictures_are_the_frames_asked_for(tmp_path, suffix):
    levels = np.arange(300) * 37 % 200 + 20
    pictures = [np.full((48, 64, 3), level, np.uint8) for level in levels]
    path = encode(tmp_path / f"a{suffix}", pictures=pictures, **{"x264-params": FIXED})
    request = PictureRequest({0, 1, 2, 77, 161, 299}, 32, 24)
    found = {f: p for b in VideoReader(path).blocks(request) for f, p in b.pictures.items()}
    assert found.keys() == request.frames
    for frame, picture in found.items():
        assert picture.rgb(32, 24).mean() == pytest.approx(levels[frame], abs=4)


def test_an_edit_list_hides_frames(clip, tmp_path):
    result = scenedet.detect_shots(remux(clip, tmp_path / "trimmed.mp4", -0.6))
    assert [shot.start_frame for shot in result.shots[1:]] == [cut - 15 for cut in CUTS]
    assert result.shots[1].start == pytest.approx((CUTS[0] - 15) / 25)


@pytest.mark.parametrize("start_seconds", [5000, 2**33 / 90000 - 9])
def test_seconds_count_from_the_start_through_a_wrap(clip, tmp_path, start_seconds):
    result = scenedet.detect_shots(remux(clip, tmp_path / "late.ts", start_seconds))
    assert [shot.start for shot in result.shots[1:]] == pytest.approx([cut / 25 for cut in CUTS])


@pytest.mark.parametrize("second_start", [0, 900])
def test_a_jump_in_a_transport_stream_is_closed_up(clip, tmp_path, second_start):
    parts = [remux(clip, tmp_path / f"{at}.ts", at).read_bytes() for at in (100, second_start)]
    (path := tmp_path / "joined.ts").write_bytes(b"".join(parts))
    frames = [*CUTS, FRAMES, *(FRAMES + cut for cut in CUTS)]
    result = scenedet.detect_shots(path)
    assert [shot.start for shot in result.shots[1:]] == pytest.approx([f / 25 for f in frames])


def test_a_long_still_is_no_jump_in_a_file_that_cannot_jump():
    stamps = np.array([0, 0.04, 60, np.nan])
    assert frame_edges(stamps, 0.04, may_jump=False).tolist() == [0, 0.04, 60, 60.04, 60.08]


def test_a_cut_off_file_says_what_is_missing(clip, tmp_path):
    whole = remux(clip, tmp_path / "whole.mkv").read_bytes()
    (path := tmp_path / "half.mkv").write_bytes(whole[: len(whole) // 2])
    result = scenedet.detect_shots(path)
    assert result.shots[1].start_frame == CUTS[0]
    assert result.unreadable[-1].start <= result.duration
    assert result.unreadable[-1].end == pytest.approx(FRAMES / 25, abs=0.2)


def test_damage_is_reported_and_later_times_hold(clip, tmp_path):
    content = bytearray(remux(clip, tmp_path / "whole.ts").read_bytes())
    middle = len(content) // 376 * 188
    del content[middle : middle + 188 * 60]
    (path := tmp_path / "damaged.ts").write_bytes(content)
    result = scenedet.detect_shots(path)
    assert result.unreadable
    assert result.shots[-1].start == pytest.approx(CUTS[-1] / 25)


def test_a_rotated_video_gives_upright_pictures(tmp_path):
    upright = np.zeros((64, 48, 3), np.uint8)
    upright[:16] = 255
    with av.open(path := tmp_path / "phone.mp4", "w") as container:
        stream = container.add_stream("libx264", 25, width=64, height=48)
        stream.set_display_rotation(90)
        stored = av.VideoFrame.from_ndarray(np.rot90(upright, -1).copy(), "rgb24")
        container.mux([*stream.encode(stored), *stream.encode()])
    [block] = VideoReader(path).blocks(PictureRequest({0}, 24, 32))
    assert np.abs(block.pictures[0].rgb(24, 32) - upright[::2, ::2].astype(int)).mean() < 8


@pytest.mark.parametrize("name", ["-dash.mp4", "concat:a b.mp4", "фильм.mp4"])
def test_an_odd_name_is_just_a_name(clip, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).write_bytes(clip.read_bytes())
    assert cuts(name) == CUTS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.mp4", b"", "not a video"),
        ("noise.mp4", bytes(range(256)) * 50, "not a video"),
        ("notes.txt", b"some notes\n" * 500, "holds no video"),
        ("words.srt", b"1\n00:00:01,000 --> 00:00:02,000\nhello\n", "holds no video"),
    ],
)
def test_what_is_no_video_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ScenedetError, match=message):
        scenedet.detect_shots(tmp_path / name)


@pytest.mark.parametrize("open_gop", [0, 1])
def test_a_late_fault_falls_back_without_losing_or_repeating_a_frame(tmp_path, open_gop):
    options = {"x264-params": f"{FIXED}:open-gop={open_gop}"}
    content = bytearray(encode(tmp_path / "whole.ts", **options).read_bytes())
    at = len(content) * 9 // 10 // 188 * 188
    del content[at : at + 188 * 5]
    (path := tmp_path / "damaged.ts").write_bytes(content)
    (expected, plain), (found, fast) = read(path, plain=True), read(path)
    assert found[:8] == expected[:8] and len(found) >= 8
    assert fast.edge_seconds.tolist() == plain.edge_seconds.tolist()
    assert fast.unreadable and fast.unreadable == plain.unreadable


def test_a_last_picture_that_stays_counts_in_full(tmp_path):
    source = encode(tmp_path / "a.mp4", pictures=footage.frames()[:20], bf="0")
    with av.open(source) as old, av.open(path := tmp_path / "slides.mp4", "w") as new:
        stream = new.add_stream_from_template(old.streams.video[0])
        packets = [packet for packet in old.demux() if packet.size]
        packets[-1].duration *= 231
        for packet in packets:
            packet.stream = stream
            new.mux(packet)
    result = scenedet.detect_shots(path)
    assert (result.duration, result.unreadable) == (10, ())


def test_a_picture_for_every_second_whatever_the_rate(tmp_path):
    path = encode(tmp_path / "a.mp4", pictures=footage.frames()[:200], stamps=VARIABLE)
    reader = VideoReader(path)
    request = PictureRequest((), 16, 16, every_second=True)
    kept = [frame for block in reader.blocks(request) for frame in block.pictures]
    seconds = reader.timing().edge_seconds
    assert len(kept) < seconds[-1] + 4
    assert np.diff(seconds[[*kept, -1]]).max() < 1.13
