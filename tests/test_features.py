import os
import shutil

import cv2
import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors
from torch.utils.data import DataLoader

from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.features.extraction import shot_features
from scenedet.features.picture import keyframes
from scenedet.features.picture.colour import hue_histogram, palette, rgb_histogram
from scenedet.features.picture.embedding import embedder
from scenedet.features.picture.encoder import Encoder
from scenedet.features.recording import Recording
from scenedet.features.sound.levels import band_levels, shot_sound
from scenedet.features.text.word_clusters import bag_of_words, learn_vocabulary
from scenedet.features.video import ANY_EMBEDDING, Needs
from scenedet.media.audio import SAMPLE_RATE
from scenedet.media.keyframes import read_keyframes, write_keyframes
from scenedet.media.video import VideoReader
from scenedet.media.write.video import write_video
from scenedet.transcript import Cue, Transcript
from tests import footage

TINY = Backbone("timm/test_resnet", "random", 64, 48, 1)


def test_hue_is_opencvs():
    rgb = np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8)
    rgb[:20] = rgb[:20, :, :1]
    expected = np.bincount(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV)[..., 0].ravel(), minlength=256)
    assert hue_histogram(rgb) == pytest.approx(expected / expected.sum())


def test_hue_from_pixels_matches_the_files_that_training_used(real_data):
    root = real_data / "ovsd"
    spans = [(a, b + 1) for a, b in np.loadtxt(root / "shots" / "big_buck_bunny.txt", int).tolist()]
    video, _ = shot_features(
        Recording(root / "videos" / "big_buck_bunny.mp4"), Needs(), spans=spans
    )
    published = np.load(root / "features" / "hue" / "big_buck_bunny.npy")
    assert np.minimum(video.arrays["hue"], published).sum(1).mean() > 0.7


def test_the_colour_cube_has_an_axis_for_each_primary():
    cube = rgb_histogram(np.array([[255, 0, 0], [0, 100, 255]], np.uint8)).reshape(8, 8, 8)
    assert cube[7, 0, 0] == cube[0, 3, 7] == 0.5


def test_a_palette_tells_dim_tints_apart_and_ignores_the_noise_that_moves_hue():
    def shared(histogram, first, second):
        return np.minimum(
            *(histogram(np.full((4, 4, 3), c, np.uint8)) for c in (first, second))
        ).sum()

    grey, nearly_grey, dim_red, dim_blue = (90, 90, 90), (90, 90, 91), (30, 5, 5), (5, 5, 30)
    assert shared(hue_histogram, grey, nearly_grey) == 0 < 0.75 < shared(palette, grey, nearly_grey)
    assert shared(rgb_histogram, dim_red, dim_blue) == 1 > 0.1 > shared(palette, dim_red, dim_blue)
    corners = np.array([*np.ndindex(2, 2, 2)], np.uint8) * 255
    assert palette(corners).sum() == pytest.approx(1) and palette(corners).min() >= 0


def test_the_exported_network_agrees_with_torch():
    pictures = footage.frames()[::100, :, :, :]
    pictures = np.stack([cv2.resize(picture, Backbone().size) for picture in pictures])
    exact = Encoder(Backbone())(torch.from_numpy(pictures)).detach()
    fast = torch.from_numpy(embedder(Backbone(), "cpu")(pictures))
    assert torch.cosine_similarity(exact, fast).min() > 0.96


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_cuda_agrees_with_the_cpu():
    pictures = np.ascontiguousarray(footage.frames()[::100, :48, :64])
    assert embedder(TINY, "cuda")(pictures) == pytest.approx(
        embedder(TINY, "cpu")(pictures), abs=0.02
    )


def test_alexnet_is_cut_before_the_last_relu_and_loads_a_file(tmp_path):
    from torchvision.models import alexnet

    whole = alexnet(num_classes=1183).eval()
    torch.save({"state_dict": whole.state_dict()}, path := tmp_path / "hybrid.pth")
    encoder = Encoder(Backbone("alexnet", str(path), 227, 227))
    output = encoder(torch.zeros(1, 227, 227, 3, dtype=torch.uint8))
    assert output.shape == (1, 4096) and output.min() < 0
    assert torch.equal(encoder.network.classifier[4].weight, whole.classifier[4].weight)


def test_timm_weights_load_from_a_file(tmp_path):
    import timm
    from safetensors.torch import save_file

    whole = timm.create_model("test_resnet")
    save_file(whole.state_dict(), path := tmp_path / "weights.safetensors")
    encoder = Encoder(Backbone("timm/test_resnet", str(path), 64, 48))
    assert torch.equal(encoder.network.conv1[0].weight, whole.conv1[0].weight)


@pytest.mark.parametrize("name", ["hf-hub:someone/net", "timm/no_such_net"])
def test_unknown_networks_are_refused(name):
    with pytest.raises(ScenedetError, match="timm"):
        Encoder(Backbone(name))


@pytest.mark.parametrize("workers", [0, 2])
def test_decord_returns_exactly_the_frames_asked_for(tmp_path, workers):
    rng = np.random.default_rng(0)
    pictures = rng.integers(0, 256, (300, 47, 67, 3), np.uint8)
    write_keyframes(path := tmp_path / "keys.mp4", pictures)
    assert np.array_equal(
        read_keyframes(path, [299, 0]), pictures[[299, 0]]
    )  # opened before a fork
    loader = DataLoader(
        rng.integers(300, size=200).tolist(),
        batch_size=20,
        num_workers=workers,
        collate_fn=lambda shots: (shots, read_keyframes(path, shots)),
        multiprocessing_context="fork" if workers else None,
    )
    assert [np.array_equal(read, pictures[shots]) for shots, read in loader] == [True] * 10


def test_known_shots_get_their_exact_middle_frame(tmp_path):
    pictures = [np.full((48, 64, 3), 20 + 37 * frame % 200) for frame in range(60)]
    path = footage.encode(tmp_path / "a.mp4", pictures=pictures)
    needs = Needs(backbone=TINY, keyframes=True)
    video, _ = shot_features(Recording(path), needs, spans=[(0, 11), (15, 16), (15, 60)])
    levels = read_keyframes(video.keyframes, range(3)).mean((1, 2, 3))
    assert levels == pytest.approx([pictures[frame].mean() for frame in (5, 15, 37)], abs=4)
    with pytest.raises(ScenedetError, match="has 60 frames, but its shot 1"):
        shot_features(Recording(path), needs, spans=[(0, 50), (50, 90)])


def test_a_long_shot_keeps_pictures_from_all_over_it(tmp_path):
    still = footage.frames()[0, :32, :32] * 0.2
    pictures = [(still - still.mean() + 20 + frame / 15).clip(0) for frame in range(3000)]
    reader = VideoReader(footage.encode(tmp_path / "a.mp4", pictures=pictures))
    [(middle, spread)] = keyframes.of_detected_shots(reader, [], (16, 16), 3)
    levels = [picture.rgb(16, 16).mean() for picture in (middle, *spread)]
    assert levels == pytest.approx([120, 53, 120, 187], abs=5)


def test_the_cache_spares_the_decode_until_something_changes(clip, tmp_path, empty_cache):
    path = shutil.copy(clip, tmp_path / "a.mp4")

    def extracted(backbone=TINY):
        calls = []
        recording = Recording(path, progress=lambda *counts: calls.append(counts))
        return shot_features(recording, Needs(ANY_EMBEDDING, backbone))[0], bool(calls)

    (first, decoded), (second, decoded_again) = extracted(), extracted()
    assert decoded and not decoded_again
    assert first.shots == second.shots
    assert np.array_equal(first.arrays["embedding"], second.arrays["embedding"])
    assert extracted(Backbone(TINY.name, "random", 64, 48, 2))[1]
    for entry in empty_cache.iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    assert extracted()[1]
    before = path.stat()
    footage.encode(path, pictures=footage.frames()[:80])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert len(extracted()[0]) == 2


def test_a_cache_that_cannot_be_written_costs_no_result(clip, empty_cache):
    empty_cache.write_text("a file in the folder's place")
    assert len(shot_features(Recording(clip), Needs(colour=True))[0]) == len(footage.CUTS) + 1


def test_each_shot_gets_its_own_sound(tmp_path, clip):
    pitch = np.repeat([200, 3000], 2 * SAMPLE_RATE)
    tones = 0.3 * np.sin(2 * np.pi * pitch.cumsum() / SAMPLE_RATE)
    write_video(path := tmp_path / "a.mp4", footage.frames()[:100], sound=tones)
    low, high = shot_sound(Recording(path).sound.measured(band_levels), np.array([0, 2, 4]))[
        :, :20
    ].argmax(1)
    assert (low, high) == (5, 16)
    assert len(Recording(clip).sound.measured(band_levels)) == 0


def test_the_word_window_is_the_shot_or_twenty_seconds():
    cues = tuple(Cue(at, at, word) for at, word in [(10, "a"), (12, "b"), (61, "c"), (70, "x")])
    bags = bag_of_words(
        Transcript("t", cues), np.array([0, 2, 62]), {"a": 0, "b": 1, "c": 2}, 3, 20
    )
    assert (bags > 0).tolist() == [[True, False, False], [True, True, True]]


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin"])
def test_words_cluster_by_direction_in_a_word2vec_file(tmp_path, name):
    vectors = KeyedVectors(2)
    vectors.add_vectors(
        ["ice", "Snow", "sand", "dune", "frost"], [[1, 0], [50, 1], [0, 1], [1, 50], [9, 1]]
    )
    vectors.save_word2vec_format(tmp_path / name, binary=name.endswith(".bin"))
    spoken = Transcript("t", (Cue(0, 1, "ice snow sand dune unknown"),))
    cluster = learn_vocabulary([spoken], 2, tmp_path / name, 0)
    assert (
        cluster["ice"] == cluster["snow"] == cluster["frost"] != cluster["sand"] == cluster["dune"]
    )
