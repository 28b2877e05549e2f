"""The same footage gives the same boundaries, in frames and in seconds, in every form."""

import io
import os
import struct
import time
from dataclasses import replace
from fractions import Fraction

import av
import numpy as np
import pytest
from av.stream import Disposition

from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.features.extraction import shot_features
from scenedet.features.recording import Recording
from scenedet.features.video import Needs
from scenedet.media.bars import bar_sizes
from scenedet.media.decode.clock import true_rate
from scenedet.media.keyframes import read_keyframes
from tests import footage
from tests.archive import CUTS, FRAMES, Form, Track, beep_seconds, mux, sound_packets

NTSC, FILM = Fraction(30000, 1001), Fraction(24000, 1001)
MP2, AAC, PCM = (Track(),), (Track("aac", "mono", 16000),), (Track("pcm_s16le"),)
INTERLACED = {"flags": "+ildct+ilme", "bf": "2"}
VARIABLE = np.cumsum([0, *np.random.default_rng(0).integers(1, 4, FRAMES - 1)])
HELD = np.arange(FRAMES) + 1500 * (np.arange(FRAMES) > 60)
# Three fields and then two, as film is shown on NTSC video.
PULLDOWN = np.cumsum([0, *[3, 2] * FRAMES])[:FRAMES]


def woven(frames):
    """Each frame's lower field comes from the next one, so that each cut falls inside a frame."""
    frames = frames.copy()
    frames[:-1, 1::2] = frames[1:, 1::2]
    return frames


def barred(top, left):
    return lambda frames: np.pad(frames, ((0, 0), (top, top), (left, left), (0, 0)))


def turned(turns):
    return Form(
        size=footage.SIZE[:: -1 if turns % 2 else 1],
        pictures=lambda frames: np.rot90(frames, -turns, (1, 2)),
        setup=lambda stream: stream.set_display_rotation(90 * turns),
    )


def anamorphic(stream):
    stream.codec_context.sample_aspect_ratio = Fraction(160, 112)


def tagged(**options):
    return Form(options=options, pixels="yuv420p10le")


FORMS = {
    "h264.mp4": Form(tracks=AAC),
    "h264.mov": Form(rate=FILM),
    "h264.mkv": Form(rate=NTSC, tracks=MP2),
    "h264.ts": Form(tracks=AAC),
    "h264.m2ts": Form(tracks=(Track("ac3"),)),
    "h264.flv": Form(tracks=AAC),
    "h264.avi": Form(tracks=PCM),
    "h264.mxf": Form(tracks=PCM),
    "h264.nut": Form(),
    "h264.3gp": Form(),
    "raw.h264": Form(rate=NTSC),
    "fragmented.mp4": Form(muxer={"movflags": "frag_keyframe+empty_moov+delay_moov"}, tracks=AAC),
    "live.mkv": Form(muxer={"live": "1"}, stamps=HELD),
    "h264_interlaced.ts": Form(options=INTERLACED, pictures=woven),
    "h264_444.mkv": Form(pixels="yuv444p", size=(161, 97)),
    "h264_rgb.mkv": Form("libx264rgb", {"preset": "ultrafast"}, "rgb24"),
    "h264_grey.mkv": Form(pixels="gray"),
    "hdr.mp4": tagged(color_trc="smpte2084", color_primaries="bt2020", colorspace="bt2020nc"),
    "constant_luminance.mkv": tagged(colorspace="bt2020c"),
    "ycgco.mkv": tagged(colorspace="ycgco"),
    "reserved_colours.mkv": tagged(colorspace="3", color_trc="3", color_primaries="3"),
    "hevc_10_bit.mp4": Form("libx265", pixels="yuv420p10le"),
    "hevc.ts": Form("libx265", rate=50),
    "vp8.webm": Form("libvpx"),
    "vp9.webm": Form("libvpx-vp9", tracks=(Track("libopus"),)),
    "av1.mp4": Form("libsvtav1"),
    "mpeg1.mpg": Form("mpeg1video", {"bf": "2"}, tracks=MP2),
    "mpeg2.vob": Form("mpeg2video", INTERLACED, tracks=(Track("ac3"),), rate=NTSC),
    "mpeg2_interlaced.ts": Form("mpeg2video", INTERLACED, pictures=woven, tracks=MP2),
    "mpeg2_422.mxf": Form("mpeg2video", INTERLACED, "yuv422p", tracks=PCM),
    "mpeg2.wtv": Form("mpeg2video", tracks=MP2),
    "raw.m2v": Form("mpeg2video", {"bf": "2"}),
    "mpeg4.avi": Form("mpeg4", {"bf": "2"}, tracks=(Track("libmp3lame"),)),
    "mpeg4.mp4": Form("mpeg4", {"bf": "2"}),
    "divx3.avi": Form("msmpeg4"),
    "prores.mov": Form("prores", pixels="yuv422p10le", tracks=(Track("pcm_s24le"),)),
    "prores_alpha.mov": Form("prores", pixels="yuva444p10le"),
    "dnxhr.mxf": Form("dnxhd", {"profile": "dnxhr_lb"}, "yuv422p", (256, 128)),
    "dv.dv": Form("dvvideo", size=(720, 576), tracks=PCM),
    "ffv1.mkv": Form("ffv1", pixels="yuv422p10le", tracks=(Track("flac"),)),
    "uncompressed.mov": Form("v210", pixels="yuv422p10le"),
    "mjpeg.avi": Form("mjpeg", pixels="yuvj422p"),
    "wmv.wmv": Form("wmv2", tracks=MP2),
    "sorenson.flv": Form("flv"),
    "real.rm": Form("rv20"),
    "palette.gif": Form("gif", pixels="rgb8"),
    "raw.y4m": Form("rawvideo"),
    "variable_rate.mp4": Form(stamps=VARIABLE, tracks=(replace(AAC[0], end=17),)),
    "variable_rate.mkv": Form(stamps=VARIABLE),
    "variable_rate.ts": Form(stamps=VARIABLE),
    "dropped_frames.avi": Form("mpeg4", stamps=VARIABLE),
    "a_picture_stays.mp4": Form(stamps=HELD),
    "a_picture_stays.webm": Form("libvpx", stamps=HELD),
    "pulldown.ts": Form("mpeg2video", rate=2 * NTSC, stamps=PULLDOWN),
    "milliseconds.webm": Form("libvpx", rate=1000, stamps=40 * np.arange(FRAMES)),
    "late_start.ts": Form(start=50000, tracks=MP2),
    "late_start.mkv": Form(start=90000, tracks=PCM),
    "late_start.mp4": Form(start=3600),
    "late_start.flv": Form(start=3600),
    "late_start.mpg": Form("mpeg2video", start=36000, tracks=MP2),
    "wrap.ts": Form(start=round(2**33 / 90000) - 4, tracks=MP2),
    "wrap.mpg": Form("mpeg2video", start=round(2**33 / 90000) - 4, tracks=MP2),
    "turned_left.mp4": turned(1),
    "upside_down.mov": turned(2),
    "turned_right.mkv": turned(3),
    "anamorphic.mp4": Form(size=(112, 96), setup=anamorphic),
    "letterbox.mp4": Form(size=(160, 144), pictures=barred(24, 0)),
    "pillarbox.mp4": Form(size=(400, 96), pictures=barred(0, 120)),
    "windowbox.mp4": Form(size=(224, 144), pictures=barred(24, 32)),
    "surround.mkv": Form(tracks=(Track("ac3", "5.1(side)", channel=2),)),
    "eight_channels.mov": Form(tracks=(Track("pcm_s16le", "7.1", channel=1),)),
    "sixteen_channels.mxf": Form("mpeg2video", tracks=(Track("pcm_s16le", "hexadecagonal"),)),
    "second_language.ts": Form(tracks=(Track(), Track("ac3", "5.1(side)", beeps=[1]))),
    "commentary_first.mkv": Form(tracks=(Track(beeps=[1], disposition=Disposition.comment), *MP2)),
    "default_second.mkv": Form(tracks=(Track(beeps=[1]), Track(disposition=Disposition.default))),
    "sound_starts_late.mp4": Form(tracks=(replace(AAC[0], start=0.08),)),
    "sound_starts_late.ts": Form(tracks=(Track(start=1.2),)),
    "sound_runs_on.mkv": Form(tracks=(Track(end=20),)),
    "sound_runs_on.wmv": Form("wmv2", tracks=(Track(end=20),)),
    "sound_runs_on.flv": Form(tracks=(replace(AAC[0], end=20),)),
}


def shots_of(source):
    return shot_features(Recording(source), Needs(colour=True))[0].shots


def assert_right(source, form, *, delay=0.0, frames_off=0):
    """`delay` is how long the sound runs before the picture. A codec adds up to a frame to it."""
    result = shots_of(source)
    footage.assert_tiles(result)
    starts = [shot.start for shot in result.shots[1:]]
    assert [s.start_frame for s in result.shots[1:]] == pytest.approx(CUTS, abs=frames_off)
    assert result.shots[-1].end_frame == FRAMES
    frames = [shot.start_frame for shot in result.shots[1:]]
    slack = 0.07 if form.tracks else 0.0011
    assert starts == pytest.approx(form.seconds[frames] + delay, abs=slack)
    assert np.diff(starts) == pytest.approx(np.diff(form.seconds[frames]), abs=0.0011)
    assert result.duration == pytest.approx(form.seconds[-1] + delay, abs=0.15)
    assert result.unreadable == ()
    heard = starts if form.tracks else []
    assert beep_seconds(source) == pytest.approx(heard, abs=0.041 + 0.04 * frames_off)
    return result


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_boundaries(tmp_path, name):
    form = FORMS[name]
    result = assert_right(form.write(tmp_path / name), form, frames_off=form.pictures is woven)
    if form.stamps is None:
        assert result.frame_rate == form.rate


@pytest.mark.parametrize("suffix", [".mp4", ".ts", ".mkv"])
def test_sound_that_starts_first_delays_the_picture(tmp_path, suffix):
    form = Form(start=20, tracks=(Track(start=-1.5),))
    assert_right(form.write(tmp_path / f"a{suffix}"), form, delay=1.5)


def test_a_broadcast_whose_picture_starts_long_after_its_sound(tmp_path):
    form = Form("mpeg2video", start=100, tracks=(Track(start=-15),))
    assert_right(form.write(tmp_path / "a.ts"), form, delay=15)


@pytest.mark.parametrize("mixed", [1, 2])
def test_a_cut_that_a_conversion_has_blended(tmp_path, mixed):
    def blended(frames):
        return np.mean([np.concatenate([frames[at:], frames[[-1] * at]]) for at in lags], 0)

    lags = range(mixed + 1)
    result = shots_of(Form(pictures=blended).write(tmp_path / "a.mp4"))
    found = [shot.start_frame for shot in result.shots[1:]]
    assert [found[-3], found[-1]] == pytest.approx([CUTS[-3], CUTS[-1]], abs=1)


@pytest.mark.parametrize("name", ["letterbox.mp4", "windowbox.mp4", "turned_left.mp4"])
def test_framing_does_not_change_what_the_scene_model_sees(tmp_path, name):
    needs = Needs(colour=True, keyframes=True, backbone=Backbone(width=80, height=48))
    plain, framed = (
        shot_features(Recording(form.write(tmp_path / f"{number}.mp4")), needs)[0]
        for number, form in enumerate([Form(), FORMS[name]])
    )
    assert np.minimum(plain.arrays["rgb"], framed.arrays["rgb"]).sum(1).min() > 0.85
    pictures = [read_keyframes(video.keyframes, range(5)).astype(int) for video in (plain, framed)]
    assert np.abs(np.subtract(*pictures)).mean() < 4


def test_bars_are_told_from_darkness():
    luma = np.full((100, 200), 16)
    assert bar_sizes(luma, 16) == (0, 0)
    luma[30:70, 90:110] = 200  # a title card
    assert bar_sizes(luma, 16) == (0, 0)
    luma[12:88] = 80
    luma[92:96, 60:140:2] = 235  # a subtitle in the bar
    assert bar_sizes(luma, 16) == (12, 0)
    luma[60:] = 80  # a night sky
    assert bar_sizes(luma, 16) == (0, 0)


@pytest.mark.parametrize(("suffix", "marked"), [(".mp4", True), (".mkv", False), (".mov", False)])
def test_cover_art_is_not_the_picture(tmp_path, suffix, marked):
    with av.open(path := tmp_path / f"a{suffix}", "w") as container:
        cover = container.add_stream("mjpeg", 25, width=600, height=600, pix_fmt="yuvj420p")
        if marked:
            cover.disposition = Disposition.attached_pic
        video = Form().video_stream(container)
        art = av.VideoFrame.from_ndarray(np.zeros((600, 600, 3), np.uint8), "rgb24")
        mux(container, [*cover.encode(art), *cover.encode()], Form().video_packets(video))
    assert_right(path, Form())


def test_a_multiplex_gives_the_sound_of_the_picture_that_is_read(tmp_path):
    other, form = Form(size=(64, 48), start=3), Form(start=3, tracks=MP2)
    with av.open(path := tmp_path / "a.ts", "w") as container:
        small = other.video_stream(container)
        noise = sound_packets(container, Track(), [1], other.start)
        video = form.video_stream(container)
        beeps = sound_packets(container, Track(), form.seconds[CUTS], form.start)
        mux(container, other.video_packets(small), noise, form.video_packets(video), beeps)
    assert_right(path, form)


@pytest.mark.parametrize("suffix", [".ts", ".h264"])
@pytest.mark.parametrize("workers", [1, 3])
def test_the_resolution_changes_midway(tmp_path, suffix, workers):
    parts = [
        Form(size=size, pictures=lambda frames, part=part: frames[part]).write(tmp_path / name)
        for name, size, part in (
            (f"a{suffix}", (160, 96), slice(140)),
            (f"b{suffix}", (96, 54), slice(140, None)),
        )
    ]
    joined = io.BytesIO(b"".join(part.read_bytes() for part in parts))
    shots = shot_features(Recording(joined, workers=workers), Needs(colour=True))[0].shots
    assert [(s.start_frame, s.start) for s in shots.shots[1:]] == [(c, c / 25) for c in CUTS]
    assert shots.duration == FRAMES / 25


def scaled_number(content, at, order, factor):
    number = round(int.from_bytes(content[at : at + 4], order) * factor)
    content[at : at + 4] = number.to_bytes(4, order)


@pytest.mark.parametrize("factor", [0.3, 3, 20000])
@pytest.mark.parametrize("suffix", [".avi", ".mp4", ".mkv", ".flv"])
def test_a_wrong_length_in_the_header_changes_nothing(tmp_path, suffix, factor):
    form = Form(options={"x264-params": "bframes=0"})
    content = bytearray(form.write(path := tmp_path / f"a{suffix}").read_bytes())
    if suffix == ".avi":
        for name, offset in ((b"avih", 24), (b"strh", 40)):
            scaled_number(content, content.index(name) + offset, "little", factor)
    elif suffix == ".mp4":
        for name, offset in ((b"mvhd", 20), (b"tkhd", 24), (b"mdhd", 20), (b"elst", 12)):
            if name != b"elst" or factor > 1:  # A shorter edit would be a trim.
                scaled_number(content, content.rindex(name) + offset, "big", factor)
    else:
        key = b"\x44\x89\x88" if suffix == ".mkv" else b"duration\x00"
        at = content.index(key) + len(key)
        struct.pack_into(">d", content, at, struct.unpack_from(">d", content, at)[0] * factor)
        stated = time.strftime("%H:%M:%S", time.gmtime(8 * factor)).encode()
        content = content.replace(b"00:00:08.", stated + b".")
    path.write_bytes(content)
    assert_right(path, form)


def test_a_trim_without_encoding_keeps_the_sound_in_place(tmp_path):
    source = Form(tracks=AAC).write(tmp_path / "a.mp4")
    trimmed = footage.remux(source, tmp_path / "trimmed.mp4", -0.6)
    result = shots_of(trimmed)
    assert [shot.start_frame for shot in result.shots[1:]] == [cut - 15 for cut in CUTS]
    expected = [(cut - 15) / 25 for cut in CUTS]
    assert [shot.start for shot in result.shots[1:]] == pytest.approx(expected)
    assert beep_seconds(trimmed) == pytest.approx(expected, abs=0.005)
    assert result.unreadable == ()


@pytest.mark.parametrize(
    ("name", "rate", "timecode"),
    [
        ("a.mov", 25, "10:00:00:00"),
        ("a.mov", NTSC, "00:59:58;02"),
        ("a.mp4", FILM, "01:00:00:00"),
        ("a.mxf", 25, "09:59:30:12"),
        ("a.mxf", NTSC, "10:00:00;00"),
        ("a.mkv", 25, "10:00:00:00"),
        ("a.mov", 25, None),
    ],
)
def test_a_master_gives_its_timecode(tmp_path, name, rate, timecode):
    tags = {"timecode": timecode} if timecode else {}
    form = Form("mpeg2video", rate=rate, tags=tags, pictures=lambda frames: frames[:40])
    path = form.write(tmp_path / name)
    for _ in ("decoded", "cached"):
        result = shots_of(path)
        assert (result.start_timecode, result.shots[0].start) == (timecode, 0)


@pytest.mark.parametrize("name", ["h264.mp4", "h264.ts", "mpeg1.mpg", "mpeg4.avi", "h264.mxf"])
def test_a_file_object_is_read_as_its_file_is(tmp_path, name):
    path = FORMS[name].write(tmp_path / name)
    file = io.BytesIO(path.read_bytes())
    file.seek(99)
    assert replace(assert_right(file, FORMS[name]), source=name) == shots_of(path)
    assert file.tell() == 99
    with path.open("rb") as opened:
        assert shots_of(opened) == shots_of(path)


def test_a_file_object_that_cannot_be_read_is_refused(clip):
    class Failing(io.BytesIO):
        def read(self, size=-1):
            if size < 1 << 20 and 100_000 < self.tell() < 200_000:
                raise ConnectionResetError(104, "Connection reset")
            return super().read(size)

    with pytest.raises(ScenedetError, match="cannot read video: Connection reset"):
        shots_of(Failing(clip.read_bytes()))
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe, os.fdopen(writing, "wb"), clip.open() as text:
        for file in (pipe, text):
            with pytest.raises(ScenedetError, match="open, binary and seekable"):
                shots_of(file)


@pytest.mark.parametrize("stated", [Fraction(25), NTSC, 2 * NTSC, Fraction(1000)])
def test_the_frame_rate_is_the_one_at_which_frames_come(stated):
    stamps = (np.arange(FRAMES) / float(NTSC)).round(3)
    assert true_rate(stamps, stated, 0.001) == NTSC
