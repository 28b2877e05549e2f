"""`scenedet scenes --fast`: scenes from keyframes and packet sizes, on their exact cuts."""

import numpy as np
import pytest

import scenedet
from benchmarks.fast import skim_of
from scenedet.features.skim import sampled_frames
from scenedet.media.decode import wanted
from scenedet.media.decode.frame_index import packet_index
from scenedet.media.sparse import SparseReader
from scenedet.models.store import load_model
from scenedet.shots.packets import cut_signs
from tests.command import frame_edges, succeeds
from tests.footage import assert_tiles, encode, remux, scene_features, take

SHOT_FRAMES = [113, 87, 131, 94, 122, 79, 141, 103, 97, 126, 88, 119]
CUTS = np.cumsum(SHOT_FRAMES)[:-1].tolist()
KEYFRAMES = {
    "at cuts": {"g": "250"},
    "each second": {"g": "25", "sc_threshold": "0"},
    "all frames": {"g": "1"},
}
THREE = scenedet.Limits(count=3)


@pytest.fixture(scope="module")
def pictures():
    """Three places, each filmed by two cameras in turn."""
    cameras = [take(200 + place, 40, 0.03).astype(np.uint8) for place in range(3)]
    shots = (
        cameras[number // 4][np.abs(np.arange(frames) % 78 - 39), :, :: (-1) ** number]
        for number, frames in enumerate(SHOT_FRAMES)
    )
    return np.concatenate([*shots])


@pytest.fixture(scope="module")
def films(tmp_path_factory, pictures):
    folder = tmp_path_factory.mktemp("fast")
    return {
        name: encode(folder / f"{name}.mp4", pictures=pictures, crf="23", preset="veryfast", **own)
        for name, own in KEYFRAMES.items()
    }


@pytest.mark.parametrize("keyframes", KEYFRAMES)
def test_scenes_start_on_their_exact_cuts_with_few_frames_decoded(films, keyframes, monkeypatch):
    frames, read = [], SparseReader._wanted
    monkeypatch.setattr(SparseReader, "_wanted", lambda s, f: frames.extend(f) or read(s, f))
    result = scenedet.detect_scenes(films[keyframes], fast=True, limits=THREE)
    assert_tiles(result)
    assert frame_edges(result) == [0, CUTS[3], CUTS[7], sum(SHOT_FRAMES)]
    assert result.partial_shots and {s.start_frame for s in result.shots[1:]} < {*CUTS}
    assert 0 < len(frames) < sum(SHOT_FRAMES) / 2


def test_a_keyframe_out_of_turn_a_large_frame_or_a_step_in_size_is_a_sign_of_a_cut():
    def signed(sizes, keys):
        is_key = np.isin(np.arange(500), keys)
        return np.flatnonzero(cut_signs(sizes + 9000 * is_key, is_key)).tolist()

    usual = np.random.default_rng(0).integers(400, 600, 500)
    assert signed(usual, range(0, 500, 50)) == []
    assert signed(usual, [0, 100, 130, 230, 330, 371, 471]) == [130, 371]
    assert signed(usual + 6000 * np.isin(np.arange(500), [77, 310]), range(0, 500, 50)) == [77, 310]
    assert signed(usual + 4000 * (np.arange(500) >= 240), range(500)) == [240]


def test_a_whole_picture_that_the_decoder_holds_back_costs_no_second_pass(tmp_path, monkeypatch):
    """It is the 16th frame after a true keyframe, at which H.264's frame counter is 0 again."""
    path = tmp_path / "a.mp4"
    pictures = np.concatenate([take(100, 16), take(101, 16), take(102, 16)])
    encode(path, pictures=pictures, preset="veryfast", bf="0", g="250", crf="20")
    index = packet_index(path)
    assert np.flatnonzero(index.own_packets == index.key_packets).tolist()[:2] == [0, 16]
    monkeypatch.setattr(wanted, "_from_the_start", None)
    [(_, frame)] = wanted.wanted_frames(path, index, np.array([16]))
    assert np.abs(frame.to_ndarray(format="rgb24") - pictures[16]).mean() < 5


def test_a_video_with_one_keyframe_is_read_whole(pictures, tmp_path):
    path = encode(tmp_path / "a.mp4", pictures=pictures[:500], g="9999", sc_threshold="0")
    result = scenedet.detect_scenes(path, fast=True)
    assert not result.partial_shots and [s.start_frame for s in result.shots[1:]] == CUTS[:4]


def test_a_stretch_and_a_transport_stream_keep_the_files_frames(films, tmp_path):
    stream, two = remux(films["at cuts"], tmp_path / "a.ts", 1), scenedet.Limits(count=2)
    result = scenedet.detect_scenes(stream, fast=True, limits=two, start=20)
    assert frame_edges(result) == [500, CUTS[7], sum(SHOT_FRAMES)] and result.partial_shots


def test_the_result_says_that_its_shots_are_partial_and_exports(films, tmp_path):
    outputs = [tmp_path / f"a.{suffix}" for suffix in ("json", "html", "otio", "csv", "jpg", "npz")]
    arguments = [each for path in outputs for each in ("-o", path)]
    succeeds("scenes", films["at cuts"], "--fast", "--count", 3, *arguments)
    assert scenedet.load(outputs[0]).partial_shots is True
    assert '"partial_shots": true' in outputs[0].read_text()
    query = scenedet.embed_query(
        tmp_path / "a-002.jpg", (saved := scenedet.load_embeddings(outputs[-1])).model
    )
    assert "98x56" in saved.model and (saved.vectors @ query).argmax() == 1
    assert len([*tmp_path.glob("a-*.jpg")]) == 3
    succeeds("scenes", films["at cuts"], "--count", 3, "-o", outputs[0])
    assert "partial_shots" not in outputs[0].read_text()


def test_no_stretch_goes_without_a_picture_where_keyframes_are_rare():
    seconds, is_key = np.arange(15001) / 25, np.arange(15000) % 1500 == 0
    samples = sampled_frames(seconds, is_key, np.zeros(15000))
    assert np.diff([0, *seconds[samples], 600]).max() < 12.1 and len(samples) < 70


def test_a_guessed_cut_that_is_none_starts_no_scene():
    video, _ = scene_features([12, 9, 14, 10, 11])
    cuts = [shot.start_frame for shot in video.shots.shots]
    skim, model = skim_of(video, 2, False), load_model("scenes").segmenter
    assert {shot.start_frame for shot in skim.video.shots.shots} - {*cuts}
    result = skim.scenes(lambda guessed: model.segment(guessed, limits=scenedet.Limits(count=25)))
    assert len(result.segments) == 25 and {*frame_edges(result)[:-1]} < {*cuts}
