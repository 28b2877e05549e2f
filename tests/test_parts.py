"""Detection on a stretch of a recording, or on a part of its picture."""

import json
from itertools import pairwise

import numpy as np
import pytest

import scenedet
from scenedet.features.excerpt import Part
from scenedet.features.recording import Recording
from scenedet.media.area import Area, Crop
from scenedet.media.audio import SAMPLE_RATE
from scenedet.media.frames import PictureRequest
from scenedet.media.video import VideoReader
from scenedet.media.write.video import write_video
from tests.command import assert_one_line, scenedet_command, succeeds
from tests.footage import CUTS, FRAMES, encode, frames


@pytest.mark.parametrize(
    ("suffix", "codec"), [(".mp4", "libx264"), (".ts", "libx264"), (".avi", "mpeg4")]
)
def test_a_stretch_keeps_the_files_clock_and_frames(tmp_path, suffix, codec):
    path = encode(tmp_path / f"a{suffix}", codec)
    result = scenedet.detect_shots(path, start=8, end="0:16")
    edges = [200, 230, 301, 343, 400]
    assert [(s.start_frame, s.end_frame) for s in result.segments] == [*pairwise(edges)]
    assert [s.start for s in result.shots] == pytest.approx(np.divide(edges[:-1], 25))
    assert [s.transition.start_frame for s in result.shots[1:]] == edges[1:-1]
    assert all(s.start < s.keyframe < s.end for s in result.segments)
    assert result.duration == pytest.approx(FRAMES / 25) and not result.is_human_made
    assert len(scenedet.detect_shots(path).shots) == len(CUTS) + 1


def test_a_stretch_has_its_own_pictures_sound_and_words(tmp_path):
    levels = np.arange(300) * 37 % 200 + 20
    pictures = (np.full((48, 64, 3), level, np.uint8) for level in levels)
    seconds = np.arange(12 * SAMPLE_RATE) / SAMPLE_RATE
    sound = 0.5 * np.sin(3000 * seconds) * (np.abs(seconds - 8.5) < 0.5)
    write_video(path := tmp_path / "a.mp4", pictures, options={"g": "40"}, sound=sound)
    cues = [
        scenedet.Cue(at, at + 1, text) for at, text in ((1, "early"), (8, "inside"), (11, "late"))
    ]
    words = scenedet.Transcript("words", tuple(cues))
    recording = Recording(path, words, part=Part(7, 10))

    with recording.pictures() as reader:
        blocks = [*reader.blocks(PictureRequest({0, 30}, 16, 16))]
    seen = {frame: p.rgb(16, 16).mean() for block in blocks for frame, p in block.pictures.items()}
    assert seen == pytest.approx({0: levels[175], 30: levels[205]}, abs=4)
    heard = np.concatenate([*recording.sound.blocks()]).reshape(3, SAMPLE_RATE)
    assert (heard.std(1) > 0.2).tolist() == [False, True, False]
    assert recording.words.cues == (scenedet.Cue(1, 2, "inside"),)
    result = scenedet.detect_shots(path, transcript=words, start=7, end=10)
    assert result.transcript.cues == (cues[1],)


def test_a_stretch_is_exported_and_scored(clip, tmp_path):
    outputs = [tmp_path / f"a.{suffix}" for suffix in ("json", "csv", "html", "otio", "vtt")]
    succeeds("shots", clip, "--start", 8, "--end", 13, *(f"-o{path}" for path in outputs))
    assert json.loads(outputs[0].read_text())["made_by"]["part"] == {"start": 8, "end": 13}
    succeeds("export", outputs[0], "--video", clip, "-o", tmp_path / "{number}.mp4")
    readers = [VideoReader(tmp_path / f"00{number}.mp4") for number in (1, 2, 3)]
    assert [sum(len(b.stamps) for b in reader.blocks()) for reader in readers] == [30, 71, 24]
    labels = tmp_path / "labels.csv"
    labels.write_text("first_frame,kind\n" + "".join(f"{cut},cut\n" for cut in CUTS))
    assert scenedet.score(outputs[0], labels)["f1"] == 1


def test_a_crop_chooses_one_of_two_pictures(tmp_path):
    path = encode(tmp_path / "a.mp4", pictures=np.concatenate([frames(), frames()[::-1]], 2))
    for crop, cuts in (("160:96:0:0", CUTS), ("160x96+160+0", [FRAMES - c for c in CUTS[::-1]])):
        assert [s.start_frame for s in scenedet.detect_shots(path, crop=crop).shots[1:]] == cuts
    block = next(VideoReader(path, crop=Crop(160, 96, 160, 0)).blocks(PictureRequest({0}, 32, 32)))
    colour = block.pictures[0].rgb(8, 8).mean((0, 1))
    assert colour == pytest.approx(frames()[-1].mean((0, 1)), abs=4)


@pytest.mark.parametrize("turns", [-1, 0, 1, 2])
def test_an_area_is_found_in_a_turned_frame(turns):
    stored, area = np.arange(200).reshape(10, 20), Area(0.1, 0.2, 0.5, 0.9)
    upright = np.rot90(stored, turns)
    part = np.rot90(stored[area.stored(turns).slices(*stored.shape)], turns)
    assert np.array_equal(part, upright[area.slices(*upright.shape)])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--start", "soon"], "start must be a time"),
        (["--start", "9", "--end", "3"], "cannot run from 9 s to 3 s"),
        (["--start", "1:00"], "past the end"),
        (["--crop", "left"], "WIDTH:HEIGHT:X:Y"),
        (["--crop", "100:96:100:0"], "which is 160x96"),
        (["--crop", "0:0:0:0"], "too small"),
    ],
)
def test_a_part_that_cannot_be_is_refused(clip, options, message):
    assert_one_line(scenedet_command("shots", clip, *options), message)
