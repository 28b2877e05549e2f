"""Past a limit comes a refusal, before the work and without the memory that it would take."""

import tracemalloc
from fractions import Fraction

import av
import numpy as np
import pytest

import scenedet
from scenedet import bounds, files
from scenedet.errors import ScenedetError
from scenedet.features.recording import Recording
from scenedet.features.sound.levels import band_levels
from scenedet.grouping import spectral
from scenedet.grouping.constrained import within_limits
from scenedet.grouping.limits import Limits
from scenedet.media.video import VideoReader
from scenedet.timeline import Segmentation, even_shots
from tests.archive import Form, Track, mux, sound_packets


def slides(count, seconds, size=(16, 16)):
    pictures = np.zeros((count, 16, 16, 3), np.uint8)
    return Form(size=size, stamps=25 * seconds * np.arange(count), pictures=lambda _: pictures)


@pytest.fixture
def no_decoding(monkeypatch):
    monkeypatch.delattr(VideoReader, "blocks")


def test_the_widest_picture_is_read(tmp_path):
    assert len(scenedet.detect_shots(slides(2, 1, (8192, 16)).write(tmp_path / "a.mp4")).shots) == 1


def test_a_wider_one_is_refused(tmp_path, no_decoding):
    with pytest.raises(ScenedetError, match="is 8200x16, and the limit is 8192"):
        scenedet.detect_shots(slides(2, 1, (8200, 16)).write(tmp_path / "a.mp4"))


def test_a_whole_day_is_read(tmp_path):
    result = scenedet.detect_shots(slides(25, 3600).write(tmp_path / "a.mkv"))
    assert (result.duration, result.unreadable) == (pytest.approx(86400.04), ())


@pytest.mark.parametrize(
    ("name", "count", "seconds"),
    [("a.mkv", 3, 10**8), ("a.mp4", 27, 3600), ("a.ts", 10_000, 9), ("wraps.ts", 12_000, 9)],
)
def test_more_than_a_day_is_refused(tmp_path, no_decoding, name, count, seconds):
    with pytest.raises(ScenedetError, match="hours, and the limit is 24"):
        scenedet.detect_shots(slides(count, seconds).write(tmp_path / name))


def test_sound_stamped_years_ahead_is_not_filled_up_to(tmp_path):
    with av.open(path := tmp_path / "a.mkv", "w") as container:
        packets = list(sound_packets(container, Track(end=1), [], 0))
        for packet in packets[20:]:
            packet.pts = packet.dts = packet.pts + 48000 * 10**8
        mux(container, packets)
    with pytest.raises(ScenedetError, match="hours, and the limit is 24"):
        Recording(path).sound.measured(band_levels)


@pytest.mark.parametrize(("limit", "most"), [("SHOTS", 9), ("FRAMES", 519), ("SECONDS", 20)])
def test_what_no_header_tells_is_refused_as_it_is_read(tmp_path, monkeypatch, limit, most):
    path = Form().write(tmp_path / "raw.h264")
    path.write_bytes(3 * path.read_bytes())
    monkeypatch.setattr(bounds, f"MOST_{limit}", most)
    with pytest.raises(ScenedetError, match=r"raw\.h264 .* limit"):
        scenedet.detect_shots(path)


def test_a_huge_file_is_not_read_as_text(tmp_path):
    with (path := tmp_path / "a.srt").open("wb") as file:
        file.truncate(10**10)
    with pytest.raises(ScenedetError, match="limit for text, 100 MB"):
        files.read_text(path)


def test_spectral_clustering_has_a_limit_of_its_own():
    with pytest.raises(ScenedetError, match="up to 5000 shots"):
        spectral.distances(np.zeros((5001, 2)))


def test_many_short_scenes_from_one_long_shot_take_little_memory():
    frames = 2 * 3600 * 25
    shots = Segmentation.of_shots("a", Fraction(25), even_shots([0, frames], 25)).grouped([], [])
    edges = np.arange(frames + 1) / 25
    tracemalloc.start()
    result = within_limits(shots, Limits(max_seconds=1), edges, list)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(result.segments) >= 7200 and peak < 80e6
    with pytest.raises(ScenedetError, match="limit is 100,000 segments"):
        within_limits(shots, Limits(count=100_001), edges, list)
