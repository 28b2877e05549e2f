"""Jumps, damage and missing parts: every time outside `unreadable` is still right."""

import io
import socket
from dataclasses import replace
from functools import cache

import av
import numpy as np
import pytest

import scenedet
from scenedet.errors import ScenedetError
from scenedet.features.extraction import shot_features
from scenedet.features.recording import Recording
from scenedet.features.video import Needs
from scenedet.media import video
from scenedet.media.decode.clock import frame_edges
from tests import footage
from tests.archive import CUTS, FRAMES, Form, Track, beep_seconds, mux, sound_packets

SECONDS = FRAMES / 25
TRUTH = np.array(CUTS) / 25
# Uncompressed sound has no encoder's delay, so the picture starts at exactly 0.
PCM = (Track("pcm_s16le", "mono"),)
OPEN_GOP = {"x264-params": "scenecut=0:b-adapt=0:bframes=2:open-gop=1"}
FORMS = {
    "h264.ts": Form(options=OPEN_GOP, tracks=(Track(start=0.1),)),
    "hevc.ts": Form("libx265"),
    "mpeg2.ts": Form("mpeg2video", {"bf": "2"}, tracks=(Track(start=0.1),)),
    "mpeg2.mpg": Form("mpeg2video", {"bf": "2"}, tracks=(Track(start=0.1),)),
    "h264.mp4": Form(muxer={"movflags": "faststart"}),
    "fragmented.mp4": Form(muxer={"movflags": "frag_keyframe+empty_moov+delay_moov"}),
    "h264.mkv": Form(tracks=PCM, muxer={"cluster_time_limit": "900"}),
    "vp9.webm": Form("libvpx-vp9", muxer={"cluster_time_limit": "900"}),
    "h264.flv": Form(),
    "mpeg4.avi": Form("mpeg4", tracks=PCM),
    "mpeg2.mxf": Form("mpeg2video", tracks=PCM),
    "prores.mov": Form("prores", pixels="yuv422p10le", muxer={"movflags": "faststart"}),
}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    return cache(lambda name: FORMS[name].write(folder / name).read_bytes())


def shots_of(content, workers=None):
    return shot_features(Recording(io.BytesIO(content), workers=workers), Needs())[0].shots


def starts(result):
    return [shot.start for shot in result.shots[1:]]


def assert_honest(result, truth=TRUTH, until=SECONDS):
    """Each boundary is true or flagged, and each true one is found or flagged."""

    def is_flagged(time):
        return any(span.start - 0.05 <= time <= span.end + 0.05 for span in result.unreadable)

    footage.assert_tiles(result)
    found = np.array([0, *starts(result)])
    assert [t for t in found[1:] if abs(truth - t).min() > 0.041 and not is_flagged(t)] == []
    assert [
        t for t in truth[truth < until] if abs(found - t).min() > 0.041 and not is_flagged(t)
    ] == []
    assert result.duration > until - 0.1 or is_flagged(until)


def damaged(content, kind, seed):
    rng, content = np.random.default_rng(seed), bytearray(content)
    at, size = int(rng.uniform(0.15, 0.8) * len(content)), len(content) // 25
    if kind == "cut off":
        del content[at:]
    elif kind == "unfinished download":
        content[at:] = bytes(len(content) - at)
    elif kind == "dropout":
        del content[at // 188 * 188 : (at + size) // 188 * 188]
    else:
        content[at : at + size] = bytes(size) if kind == "zeros" else rng.bytes(size)
    return bytes(content)


@pytest.mark.parametrize("kind", ["zeros", "noise", "cut off", "unfinished download"])
@pytest.mark.parametrize("name", FORMS)
def test_damage_is_listed_and_all_other_times_hold(whole, name, kind):
    result = shots_of(damaged(whole(name), kind, 1))
    states_no_length = name.endswith((".ts", ".mpg")) or name == "fragmented.mp4"
    if kind == "unfinished download":
        assert result.unreadable[-1].end > SECONDS - 1.5  # without a header, a guess from the bytes
    if kind in ("zeros", "noise"):
        assert_honest(result)
        lost = sum(span.duration for span in result.unreadable)
        # FFmpeg finds no fragment after one whose header is gone.
        assert 0 < lost < (SECONDS if name == "fragmented.mp4" else 3)
    else:
        assert result.duration < SECONDS - 1 and result.unreadable[-1].end >= result.duration
        assert_honest(result, until=result.duration - 0.1 if states_no_length else SECONDS)


@pytest.mark.parametrize("name", ["h264.mp4", "h264.flv", "prores.mov"])
def test_less_than_a_second_cut_off_is_listed_too(whole, name):
    result = shots_of(whole(name)[: len(whole(name)) * 95 // 100])
    assert SECONDS - 1 < result.duration < SECONDS - 0.1
    assert result.unreadable[-1].end == pytest.approx(SECONDS, abs=0.1)


@pytest.mark.parametrize("name", ["h264.ts", "mpeg2.ts"])
def test_after_a_dropout_sound_and_picture_are_in_time(whole, name):
    content = damaged(whole(name), "dropout", 3)
    assert_honest(result := shots_of(content))
    assert result.unreadable
    assert beep_seconds(io.BytesIO(content))[-1] == pytest.approx(TRUTH[-1], abs=0.02)


@pytest.mark.parametrize("name", ["h264.ts", "hevc.ts", "mpeg2.ts"])
def test_a_recording_that_starts_between_keyframes(whole, name, monkeypatch):
    content = whole(name)[len(whole(name)) // 14 // 188 * 188 :]
    with av.open(io.BytesIO(content)) as container, av.open(io.BytesIO(whole(name))) as original:
        lost = (container.start_time - original.start_time) / av.time_base
    monkeypatch.delattr(video, "straight_blocks")
    result = shots_of(content)
    assert starts(result) == pytest.approx(TRUTH - lost, abs=1e-3)
    [span] = result.unreadable
    assert (span.start, span.end) == (0, pytest.approx(1 - lost, abs=0.13))


def test_bytes_missing_from_the_middle_of_a_matroska_file(whole):
    assert_honest(shots_of(damaged(whole("h264.mkv"), "dropout", [33, 8])))


def test_packets_at_the_very_end_that_give_no_frame(tmp_path):
    form = Form(options={"x264-params": "bframes=0:keyint=250:scenecut=0"})
    with av.open(path := tmp_path / "a.ts", "w") as container:
        packets = form.video_packets(form.video_stream(container))
        for packet in packets[-5:]:  # a slice that names parameters which were never sent
            packet.update(b"\0\0\0\1\x41\x98\x04".ljust(packet.size, b"\xaa"))
        mux(container, packets)
    result = scenedet.detect_shots(path)
    assert result.duration == pytest.approx(SECONDS - 0.2)
    assert [(s.start, s.end) for s in result.unreadable] == [(result.duration, SECONDS)]


@pytest.mark.parametrize("suffix", [".ts", ".mpg"])
@pytest.mark.parametrize("second_start", [0, 103, 107.6, 900, 95441])
def test_sound_stays_with_the_picture_over_many_jumps(tmp_path, suffix, second_start):
    """Each part's sound is shorter than its picture, so a clock of its own would drift."""
    form = Form("mpeg2video", {"bf": "2"}, tracks=(Track(start=0.3, end=SECONDS - 0.4),))
    first, second = (
        replace(form, start=start).write(tmp_path / f"{start}{suffix}").read_bytes()
        for start in (100, second_start)
    )
    content = first + second + first
    truth = np.concatenate([np.array([0, *TRUTH]) + part * SECONDS for part in range(3)])
    result = shots_of(content)
    assert [0, *starts(result)] == pytest.approx(truth, abs=1e-3)
    assert result.duration == pytest.approx(3 * SECONDS)
    beeps = truth.reshape(3, -1)[:, 1:].ravel()
    assert beep_seconds(io.BytesIO(content)) == pytest.approx(beeps, abs=0.025)


def test_a_broadcast_that_moves_to_another_stream_number(tmp_path):
    """The first part is longer than what FFmpeg looks at on opening."""
    parts = [
        Form("mpeg2video", muxer={"mpegts_start_pid": pid, "tables_version": version})
        for pid, version in (("256", "0"), ("900", "1"))
    ]
    first, second = (form.write(tmp_path / "a.ts").read_bytes() for form in parts)
    result = shots_of(first + first + second)
    assert starts(result)[-4:] == pytest.approx(2 * SECONDS + TRUTH, abs=0.041)


def test_a_picture_that_is_away_while_the_sound_plays_on_is_no_jump(tmp_path):
    stamps = np.arange(FRAMES) + 500 * (np.arange(FRAMES) >= 50)
    form = Form("mpeg2video", stamps=stamps, tracks=(Track(start=0.1, end=28),))
    result = scenedet.detect_shots(path := form.write(tmp_path / "a.ts"))
    assert starts(result) == pytest.approx(form.seconds[CUTS])
    assert beep_seconds(path) == pytest.approx(form.seconds[CUTS], abs=0.02)
    assert [(span.start, span.end) for span in result.unreadable] == [(1.96, 22.04)]


def restamped(content, pid, number, seconds):
    """Move the timestamps of one packet of a transport stream, as a flipped bit would."""
    content = bytearray(content)
    heads = [
        at
        for at in range(0, len(content), 188)
        if content[at + 1] & 0x40 and int.from_bytes(content[at + 1 : at + 3]) & 0x1FFF == pid
    ]
    head = content.index(b"\0\0\1", heads[number] + 4)
    for at in range(head + 9, head + 9 + 5 * (content[head + 7] >> 6).bit_count(), 5):
        old = int.from_bytes(content[at : at + 5])
        stamp = (old >> 3 & 7 << 30) | (old >> 2 & 0x7FFF << 15) | (old >> 1 & 0x7FFF)
        stamp = (stamp + round(seconds * 90000)) % (1 << 33)
        new = (stamp & 7 << 30) << 3 | (stamp & 0x7FFF << 15) << 2 | (stamp & 0x7FFF) << 1
        content[at : at + 5] = (old & 0xF100010001 | new).to_bytes(5)
    return bytes(content)


@pytest.mark.parametrize("seconds", [-5000, -2, 0.5, 5, 5000])
@pytest.mark.parametrize(("name", "pid", "number"), [("h264.ts", 256, 60), ("mpeg2.ts", 257, 20)])
def test_one_wrong_timestamp_moves_nothing(whole, name, pid, number, seconds):
    content = restamped(whole(name), pid, number, seconds)
    assert content != whole(name)
    assert starts(shots_of(content)) == pytest.approx(TRUTH)
    assert beep_seconds(io.BytesIO(content)) == pytest.approx(TRUTH, abs=0.02)


@pytest.mark.parametrize("wrong", [[-50], [9000], [30, 30.04, 30.08], [np.nan], [0.76]])
def test_stray_timestamps_of_frames_move_no_other(wrong):
    stamps = np.arange(60) / 25
    stamps[20 : 20 + len(wrong)] = wrong
    assert frame_edges(stamps, 0.04, may_jump=False) == pytest.approx(np.arange(61) / 25)


def test_frames_that_share_one_timestamp_follow_the_rate():
    assert frame_edges(np.zeros(50), 0.04, may_jump=False) == pytest.approx(np.arange(51) / 25)


def test_a_gap_in_the_sound_is_silence_and_an_overlap_is_dropped(tmp_path):
    with av.open(path := tmp_path / "a.mkv", "w") as container:
        stream = Form().video_stream(container)
        sound = list(sound_packets(container, PCM[0], TRUTH, 0))
        kept = [packet for packet in sound if not 2 < packet.pts * packet.time_base < 3]
        repeated = [packet for packet in sound if 4.5 < packet.pts * packet.time_base < 5]
        mux(container, Form().video_packets(stream), kept, map(copied, repeated))
    assert beep_seconds(path) == pytest.approx(TRUTH, abs=0.02)


def copied(packet):
    copy = av.Packet(bytes(packet))
    copy.stream, copy.time_base = packet.stream, packet.time_base
    copy.pts, copy.dts = packet.pts, packet.dts
    return copy


def test_a_recording_without_its_index_says_so(clip):
    with pytest.raises(ScenedetError, match="index is missing"):
        shots_of(clip.read_bytes()[:100_000])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:8\n#EXTINF:8,\n{part}\n#EXT-X-ENDLIST\n"),
        ("a.mp4", "ffconcat version 1.0\nfile {part}\n"),
    ],
)
def test_a_playlist_opens_no_other_file_and_no_address(whole, tmp_path, name, text):
    (tmp_path / "part.ts").write_bytes(whole("h264.ts"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for part in ("part.ts", f"http://127.0.0.1:{server.getsockname()[1]}/part.ts"):
            (path := tmp_path / name).write_text(text.format(part=part))
            with path.open("rb") as file:
                for source in (path, file):
                    with pytest.raises(ScenedetError, match="playlist"):
                        shot_features(Recording(source), Needs())
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_percent_sign_names_no_sequence_of_images(tmp_path):
    from PIL import Image

    for name in ("%d", "0", "1", "2"):
        Image.fromarray(footage.frames()[0]).save(tmp_path / f"{name}.jpg")
    assert scenedet.detect_shots(tmp_path / "%d.jpg").shots[-1].end_frame == 1
