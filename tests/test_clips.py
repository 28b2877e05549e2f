"""Stills and clips hold exactly the frames asked for, and clips keep their sound in place."""

import io
from dataclasses import replace
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from scenedet.errors import ScenedetError
from scenedet.media.decode.frame_index import frame_index
from scenedet.media.stills import stills
from scenedet.media.write.clips import write_clips
from scenedet.report.thumbnails import write_thumbnails
from scenedet.timeline import Segment
from tests import footage, numbered
from tests.archive import CUTS, FRAMES, Form, Track, beep_seconds
from tests.numbered import number_of, result_of

SOUND = (Track(layout="mono"),)
VARIABLE = np.cumsum([0, *np.random.default_rng(0).integers(1, 4, FRAMES - 1)])
OPEN_GOP = {"x264-params": "scenecut=0:b-adapt=0:bframes=3:open-gop=1"}
HDR = {"color_trc": "smpte2084", "color_primaries": "bt2020", "colorspace": "bt2020nc"}


def anamorphic(stream):
    stream.codec_context.sample_aspect_ratio = Fraction(10, 7)


FORMS = {
    "open_gop_late_start.ts": Form(options=OPEN_GOP, start=50000, tracks=SOUND),
    "interlaced.mpg": Form("mpeg2video", {"flags": "+ildct+ilme", "bf": "2"}, tracks=SOUND),
    "variable_rate.mov": Form(stamps=VARIABLE, tracks=(Track("pcm_s16le", "mono", end=17),)),
    "edit_list.mp4": Form(),
    "turned.mov": Form(size=(96, 160), setup=lambda stream: stream.set_display_rotation(90)),
    "anamorphic.mp4": Form(size=(112, 96), setup=anamorphic),
    "odd_ntsc.mkv": Form(pixels="yuv444p", size=(161, 97), rate=Fraction(30000, 1001)),
    "hevc_10_bit.mp4": Form("libx265", pixels="yuv420p10le"),
    "no_display_times.avi": Form(),
    "intra_refresh.ts": Form(options={"x264-params": "intra-refresh=1:scenecut=0"}),
}
DECODED_IN_FULL = {"no_display_times.avi", "intra_refresh.ts"}


@pytest.fixture(scope="module", params=FORMS)
def sample(request, tmp_path_factory):
    """A video, its shots, its frames' times, and the number that its first frame shows."""
    name, first = request.param, 0
    path = tmp_path_factory.mktemp("form") / name
    numbered.write(FORMS[name], path, turns=name == "turned.mov")
    if name == "edit_list.mp4":
        path, first = footage.remux(path, path.with_stem("trimmed"), -0.6), 15
    return path, *result_of(path), first


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    path = numbered.write(Form(tracks=SOUND), tmp_path_factory.mktemp("plain") / "plain.ts")
    return path, result_of(path)[0]


def cut(result, video, folder, suffix=".mp4"):
    paths = [folder / f"{number}{suffix}" for number in range(len(result.segments))]
    write_clips(result, video, paths)
    return paths


def shown(path):
    """The numbers on a clip's frames and their times, read by PyAV alone."""
    with av.open(path) as container:
        frames = list(container.decode(video=0))
    upright = (np.rot90(f.to_ndarray(format="rgb24"), round(f.rotation / 90)) for f in frames)
    return [number_of(rgb) for rgb in upright], [frame.time for frame in frames]


def test_stills_are_the_frames_on_screen(sample, monkeypatch):
    path, _, edges, first = sample
    if path.name not in DECODED_IN_FULL:
        monkeypatch.delattr("scenedet.media.decode.wanted.numbered_frames")
    frames = np.array([0, 1, 1, 22, 23, 24, 25, 26, 99, 148, 150, len(edges) - 2])
    assert frame_index(path).edge_seconds == pytest.approx(edges, abs=1e-6)
    for seconds in (edges[frames], edges[frames + 1] - 0.004):
        pictures = list(stills(path, seconds, 80))
        assert [number_of(rgb) - first for rgb in pictures] == frames.tolist()
        assert {rgb.shape for rgb in pictures} == {(48, 80, 3)}


def test_clips_hold_their_own_frames_and_sound(sample, tmp_path):
    path, result, edges, first = sample
    for segment, clip in zip(result.segments, cut(result, path, tmp_path), strict=True):
        frames = np.arange(segment.start_frame, segment.end_frame)
        numbers, times = shown(clip)
        assert numbers == (frames + first).tolist()
        start = (
            segment.start if "variable" in path.name else edges[frames[1]] - 1 / result.frame_rate
        )
        assert times[1:] == pytest.approx(edges[frames[1:]] - start, abs=0.0015)
        with av.open(clip) as container:
            assert container.duration / 1e6 == pytest.approx(segment.end - start, abs=0.002)
            assert "variable" in path.name or container.streams[0].average_rate == result.frame_rate
            has_sound = bool(container.streams.audio)
        assert next(stills(clip, [0], 80)).shape == (48, 80, 3)
        assert has_sound == bool(FORMS.get(path.name, Form()).tracks)
        if has_sound:
            beeps = [0] if segment.start_frame else []
            assert beep_seconds(clip) == pytest.approx(beeps, abs=0.003)


@pytest.mark.parametrize("suffix", [".mov", ".mkv"])
def test_every_track_is_kept_with_its_channels(tmp_path, suffix):
    tracks = (Track("ac3", "5.1(side)", channel=2, end=2), Track(beeps=[], end=2))
    path = numbered.write(Form(tracks=tracks), tmp_path / "a.ts")
    result, _ = result_of(path)
    only = replace(
        result.segments[1], end=result.segments[1].start + 0.4, end_frame=None, title="é"
    )
    [clip] = cut(replace(result, segments=(only,)), path, tmp_path, suffix)
    assert shown(clip)[0] == list(range(CUTS[0], CUTS[0] + 10))
    with av.open(clip) as container:
        assert container.metadata["title"] == "é"
        assert [stream.codec_context.layout.name for stream in container.streams.audio] == [
            "5.1",
            "stereo",
        ]
        peaks = abs(np.hstack([frame.to_ndarray() for frame in container.decode(audio=0)])).max(1)
    assert (peaks > 0.1).tolist() == [False, False, True, False, False, False]


def test_sound_stays_in_place_after_a_jump_of_the_clock(plain, tmp_path):
    (path := tmp_path / "joined.ts").write_bytes(2 * plain[0].read_bytes())
    result, _ = result_of(path, [FRAMES + CUTS[0], FRAMES + CUTS[1]])
    [clip] = cut(replace(result, segments=result.segments[1:2]), path, tmp_path)
    assert shown(clip)[0] == list(range(*CUTS[:2]))
    assert beep_seconds(clip) == pytest.approx([0], abs=0.02)  # A smaller step counts as rounding.


def test_a_clip_whose_first_frames_are_lost_shows_none_of_its_neighbour(tmp_path):
    source = numbered.write(Form("mjpeg", pixels="yuvj420p"), tmp_path / "whole.mkv")
    with av.open(source) as old, av.open(path := tmp_path / "damaged.mkv", "w") as new:
        stream = new.add_stream_from_template(old.streams.video[0])
        for number, packet in enumerate(p for p in old.demux() if p.size):
            if number in (CUTS[0], CUTS[0] + 1):
                packet.update(bytes(packet.size))
            packet.stream = stream
            new.mux(packet)
    result, _ = result_of(source)
    before, after = cut(replace(result, segments=result.segments[:2]), path, tmp_path)
    assert shown(before)[0] == list(range(CUTS[0]))
    assert shown(after)[0] == list(range(CUTS[0] + 2, CUTS[1]))
    [lost] = stills(path, [CUTS[0] / 25])
    assert number_of(lost) == CUTS[0] - 1


def test_times_without_frames_cut_a_held_picture_and_round_elsewhere(tmp_path):
    held = np.arange(FRAMES) + 250 * (np.arange(FRAMES) > 10)
    path = numbered.write(Form(stamps=held), tmp_path / "slides.mp4")
    segments = (Segment(0.21, 4), Segment(4, 10.55))
    clips = cut(replace(result_of(path)[0], segments=segments), path, tmp_path)
    assert [shown(clip)[0] for clip in clips] == [[5, 6, 7, 8, 9, 10], [10, 11, 12, 13]]
    for clip, seconds in zip(clips, [3.8, 6.56], strict=True):
        with av.open(clip) as container:
            assert container.duration / 1e6 == pytest.approx(seconds, abs=0.002)


def test_high_dynamic_range_stays_so_in_a_clip(tmp_path):
    path = numbered.write(Form(options=HDR, pixels="yuv420p10le"), tmp_path / "hdr.mp4")
    result, _ = result_of(path)
    [clip] = cut(replace(result, segments=result.segments[2:3]), path, tmp_path)
    with av.open(path) as old, av.open(clip) as new:
        frames = [next(container.decode()) for container in (old, new)]
    tags = {(f.format.name, f.color_trc, f.color_primaries, f.colorspace) for f in frames}
    assert tags == {("yuv420p10le", 16, 9, 9)}


def test_a_mirrored_video_is_shown_mirrored(tmp_path):
    form = Form(setup=lambda stream: stream.set_display_rotation(0, hflip=True))
    result, _ = result_of(path := numbered.write(form, tmp_path / "selfie.mp4"))
    [clip] = cut(replace(result, segments=result.segments[2:3]), path, tmp_path)
    for video, seconds in ((path, CUTS[1] / 25), (clip, 0)):
        assert number_of(next(stills(video, [seconds]))[:, ::-1]) == CUTS[1]


def test_a_clip_that_is_interrupted_is_absent(plain, tmp_path):
    def stop(done, total):
        if done > CUTS[0] + 5:
            raise KeyboardInterrupt

    path, result = plain
    paths = [tmp_path / f"{number}.mp4" for number in range(len(result.segments))]
    with pytest.raises(KeyboardInterrupt):
        write_clips(result, path, paths, progress=stop)
    assert list(tmp_path.iterdir()) == paths[:1]
    assert shown(paths[0])[0] == list(range(CUTS[0]))


def test_a_segment_past_the_end_is_refused_before_any_clip(plain, tmp_path):
    path, result = plain
    with pytest.raises(ScenedetError, match=r"shot 2, from 60\.000 s, holds none of its frames"):
        cut(replace(result, segments=(Segment(0, 60), Segment(60, 70))), path, tmp_path)
    assert not list(tmp_path.iterdir())


def test_thumbnails_show_each_keyframe_at_full_size(plain, tmp_path):
    path, result = plain
    first, second, third = result.segments[:3]
    segments = (replace(first, keyframe=0.42), second, replace(third, keyframe=0))
    paths = [tmp_path / name for name in ("a.JPG", "b.png", "c.webp")]
    write_thumbnails(replace(result, segments=segments), io.BytesIO(path.read_bytes()), paths)
    images = [Image.open(path) for path in paths]
    assert [(i.format, i.size) for i in images] == [(f, (160, 96)) for f in ("JPEG", "PNG", "WEBP")]
    assert [number_of(np.asarray(image)) for image in images] == [10, 63, 92]
