import json
import tracemalloc
from collections import Counter

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from scenedet.data.datamodules.augmentation import Reel, varied
from scenedet.data.datamodules.pair_sampler import PairSampler
from scenedet.data.datamodules.siamese import SiameseDataModule
from scenedet.data.datasets.movienet import MovieNet
from scenedet.data.datasets.ovsd import Ovsd
from scenedet.data.datasets.planet_earth import PlanetEarth
from scenedet.data.datasets.tables import read_spans
from scenedet.data.demo import Demo
from scenedet.data.folds import chosen_folds
from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.features.video import ANY_EMBEDDING, Needs
from scenedet.media.keyframes import read_keyframes
from scenedet.models.siamese.model import Siamese
from tests import footage

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
TINY = Backbone("timm/test_resnet", "random", 64, 48, 1)
EMBEDDED = Needs(ANY_EMBEDDING, TINY, colour=True)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("0\t9\n12\t30\n", "utf-8"),
        ("Shots of épisode 1\r\n\r\nfirst;last\r\n0;9\r\n;\r\n12;30", "cp1252"),
        ('"0","9"\r12.0, 30.0\r', "utf-16"),
        ("Episode 1\n0.000e+00 9.000e+00 the opening\n1.200e+01 3.000e+01\n", "utf-8"),
        ("0 9 # opening\n30 12\n", "utf-8-sig"),
    ],
)
def test_label_files_as_people_save_them(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_spans(tmp_path / "a.txt") == [(0, 10), (12, 31)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 9\n10 x\n", "line 2: 'x'"),
        ("n/a 9\n10 20\n", "line 1: 'n/a'"),
        ("0 9\n10\n", "line 2: expected 2"),
        ("0 900\n901 1,200\n", "line 2: expected 2"),
        ("0 900\n901 1.000\n", "line 2: '1.000'"),
        ("20 29\n0 9\n", "line 2: frames 0 to 9 are out of order"),
        ("\n", "no rows"),
        ("0 9\n10 99999999999\n", "line 2, has more frames than the limit"),
    ],
)
def test_bad_labels_name_their_line(tmp_path, text, message):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(ScenedetError, match=message):
        read_spans(tmp_path / "a.txt")


@quick
@given(
    st.lists(st.integers(1, 10**6), min_size=1, max_size=8, unique=True).map(sorted),
    st.sampled_from(
        ["{} {}", "{}\t{}\t", '"{}","{}"', " {}; {} ", "{}.0|{}.0", "[{}, {}] # a shot"]
    ),
    st.sampled_from(["", "Shots of film 7\n\n", "FIRST,LAST\n", "sep=;\n"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_spans_are_read_back(tmp_path_factory, ends, row, title, newline, encoding):
    spans = list(zip([0, *ends], ends, strict=False))
    text = title + "".join(row.format(first, end - 1) + "\n" for first, end in spans)
    path = tmp_path_factory.getbasetemp() / "spans.txt"
    path.write_bytes(text.replace("\n", newline).encode(encoding))
    assert read_spans(path) == spans


@quick
@given(st.text("0123456789 ,.\n-+e#x٣", max_size=30))
def test_any_text_gives_spans_in_order_or_names_the_file(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "noise.txt"
    path.write_text(text, "utf-8")
    try:
        spans = read_spans(path)
    except ScenedetError as error:
        assert str(path) in str(error)
    else:
        assert spans == sorted(spans) and all(0 <= first < end for first, end in spans)


def test_labels_past_their_video_name_their_line(tmp_path, clip):
    write(tmp_path / "scenes/FILM_Scenes.TXT", "first last\n0 89\n90 899\n")
    write(tmp_path / "videos/film.MP4", "")
    (tmp_path / "videos/film.MP4").write_bytes(clip.read_bytes())
    with pytest.raises(ScenedetError, match=r"Scenes\.TXT, line 3: FILM has 520 frames, not 900"):
        Ovsd(tmp_path).load("FILM", Needs())
    write(tmp_path / "shots/film.txt", "0 89\n90 499\n\n500 899\n")
    for shots in ("ground_truth", "detected"):
        with pytest.raises(ScenedetError, match=r"film\.txt, line 4: .*520 frames"):
            Ovsd(tmp_path, "pixels", shots).load("FILM", Needs(colour=True))


@pytest.mark.parametrize("corpus", [PlanetEarth, Ovsd, MovieNet])
def test_a_missing_data_set_says_where_to_get_it(tmp_path, corpus):
    with pytest.raises(ScenedetError, match=r"Get .* lay (it|them) out"):
        corpus(tmp_path)


def test_planet_earth(real_data):
    corpus = PlanetEarth(real_data / "planet_earth")
    videos = [corpus.load(name, EMBEDDED) for name in corpus.names]
    assert sum(len(video.features) for video in videos) == 4855
    assert sum(len(video.truth.segments) for video in videos) == 568
    assert videos[0].features.embedding_name == "vgg19" and len(videos[0].opinions) == 5
    split = corpus.split(3, seed=0)
    assert split.test == ["04_Great Plains"] and len(split.validation) == 2
    assert sorted(split.training + split.validation + split.test) == corpus.names


def test_planet_earth_from_the_publishers_videos(tmp_path, clip):
    spans = zip([0, *footage.CUTS], [*footage.CUTS, footage.FRAMES], strict=True)
    write(tmp_path / "annotations/shots/01_Pole.txt", "".join(f"{a}\t{b - 1}\n" for a, b in spans))
    write(tmp_path / "annotations/scenes/annotator_0/01_Pole.txt", "0,4,4,7,10")
    write(tmp_path / "videos/bbc_01.srt", "1\n00:00:01,000 --> 00:00:02,000\nIce\n")
    (tmp_path / "videos/bbc_01.mp4").write_bytes(clip.read_bytes())
    for shots in ("ground_truth", "detected"):
        video = PlanetEarth(tmp_path, shots=shots).load("01_Pole", Siamese(backbone=TINY).needs)
        assert video.scenes.tolist() == [0, 0, 0, 0, 1, 1, 1, 2, 2, 2]
        assert len(video.features.arrays["embedding"]) == 10
        assert video.features.transcript.cues[0].text == "Ice"


@pytest.mark.parametrize("fold", [11, -1, "x", 1.5, True])
def test_a_fold_out_of_range(fold):
    with pytest.raises(ScenedetError, match="fold must be 0 to 10"):
        chosen_folds(fold, 11)


def test_features_that_do_not_fit_their_shots(tmp_path):
    path = footage.write_feature_set(tmp_path) / "features/made/film0.npy"
    rows = np.load(path)
    for bad, message in ((rows[1:], "for each of"), (rows * np.nan, "row 0 holds NaN")):
        np.save(path, bad)
        with pytest.raises(ScenedetError, match=message):
            Ovsd(tmp_path).load("film0", EMBEDDED)


def test_features_of_another_kind_than_the_rest(tmp_path):
    features, corpus = footage.write_feature_set(tmp_path) / "features", Ovsd(tmp_path)
    corpus.load("film0", EMBEDDED)
    np.save(features / "made/film1.npy", np.load(features / "made/film1.npy")[:, 1:])
    with pytest.raises(ScenedetError, match=r"film1\.npy has \d+ numbers a shot, but .*film0"):
        corpus.load("film1", EMBEDDED)
    np.save(features / "hue/film0.npy", np.load(features / "hue/film0.npy") - 1)
    with pytest.raises(ScenedetError, match="row 0 holds a negative number"):
        corpus.load("film0", EMBEDDED)


@quick
@given(st.integers(0, 140), st.binary(max_size=3), st.booleans())
def test_a_damaged_feature_file_is_read_whole_or_named(tmp_path_factory, at, filling, cut_off):
    root = tmp_path_factory.getbasetemp() / "damaged"
    for folder in ("scenes", "shots", "features/made"):
        write(root / folder / "a.txt", "0 9\n10 19\n")
    np.save(path := root / "features/made/a.npy", np.ones((2, 3), np.float32))
    whole = path.read_bytes()
    path.write_bytes(whole[:at] + (b"" if cut_off else filling + whole[at + len(filling) :]))
    try:
        assert len(Ovsd(root).load("a", Needs("made")).features.array("embedding")) == 2
    except ScenedetError as error:
        assert "a.npy" in str(error)


def test_shuffling_moves_all_features_of_a_shot_together(tmp_path):
    footage.write_feature_set(tmp_path)
    plain, mixed = (
        np.hstack(
            [*Ovsd(tmp_path, shuffle_features=on).load("film0", EMBEDDED).features.arrays.values()]
        )
        for on in (False, True)
    )
    assert (plain != mixed).any(1).mean() > 0.9
    assert sorted(plain.tolist()) == sorted(mixed.tolist())


def test_movienet(tmp_path):
    for name in ("tt1", "tt2", "tt3"):
        write(tmp_path / f"label318/{name}.txt", "0000 0\n0001 1\n0002 -1\n0003 0\n")
        rows = (f"{at} {at + 23} {at + 2} {at + 12} {at + 20}\n" for at in range(0, 120, 24))
        write(tmp_path / f"shot_movie318/{name}.txt", "".join(rows))
    write(
        tmp_path / "meta/split318.json",
        json.dumps({"train": ["tt2"], "val": ["tt3"], "test": ["tt1"]}),
    )
    (tmp_path / "240P/tt1").mkdir(parents=True)
    for shot, image in np.ndindex(5, 3):
        picture = Image.new("RGB", (80, 45), (40 * shot + 10 * image,) * 3)
        picture.save(tmp_path / f"240P/tt1/shot_{shot:04}_img_{image}.jpg")
    corpus = MovieNet(tmp_path)
    assert vars(corpus.split(0, 0)) == {"training": ["tt2"], "validation": ["tt3"], "test": ["tt1"]}
    video = corpus.load("tt1", Needs(ANY_EMBEDDING, TINY, keyframes=True))
    assert video.scenes.tolist() == [0, 0, 1, 2, 2]
    levels = read_keyframes(video.features.keyframes, range(5)).mean((1, 2, 3))
    assert levels == pytest.approx([10, 50, 90, 130, 170], abs=3)

    (tmp_path / "features/places").mkdir(parents=True)
    np.save(tmp_path / "features/places/tt2.npy", np.ones((5, 7)))
    assert corpus.load("tt2", EMBEDDED).features.embedding_name == "places"


def test_the_demo_never_writes_into_a_folder_in_use(tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(ScenedetError, match="other files"):
        Demo(tmp_path)


@pytest.mark.parametrize("window", [None, 2])
def test_pairs_are_uniform_over_those_allowed(window):
    scenes, videos = np.array([0, 0, 0, 1, 1, 0, 1, 1]), np.array([0] * 5 + [1] * 3)
    sampler = PairSampler(scenes, videos, np.array([0, 1, 2, 3, 4, 0, 1, 2]), window)
    drawn = sampler.draw(np.random.default_rng(0), 20_000).T.tolist()
    pairs = [(a, b) for a in range(8) for b in range(a + 1, 8) if videos[a] == videos[b]]
    same = [(a, b) for a, b in pairs if scenes[a] == scenes[b]]
    others = [(a, b) for a, b in pairs if (a, b) not in same and b - a <= (window or 8)]
    for half, allowed in ((drawn[:10_000], same), (drawn[10_000:], others)):
        expected = dict.fromkeys(allowed, 10_000 / len(allowed))
        assert Counter(map(tuple, half)) == pytest.approx(expected, rel=0.1)


def test_pair_memory_grows_with_shots_and_not_with_pairs():
    rows = np.arange(507_530)
    tracemalloc.start()
    PairSampler(rows % 1600 // 12, rows // 1600, rows % 1600, None).draw(
        np.random.default_rng(0), 128
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6  # Its 400 million pairs would take gigabytes.


def test_fine_tuning_batches_hold_few_shots_all_flipped_alike(demo_root):
    model = Siamese(backbone=TINY, fine_tune=True)
    video = Ovsd(demo_root).load("demo_0", model.needs)
    model.prepare([video.features], [video.truth], 0)
    stored = torch.from_numpy(read_keyframes(video.features.keyframes, range(len(video.features))))
    assert torch.allclose(model.network["encoder"].mean_frame, stored.float().mean(0), atol=0.01)
    positions = model.other_inputs(video.features)[1]
    flips = set()
    module = SiameseDataModule(model, [video], [], seed=0, batches_per_epoch=20, pool_shots=12)
    for batch in module.train_dataloader():
        assert len(batch.visual) <= 14 and len(batch.first) == 128 and batch.same_scene.sum() == 64
        shots = torch.searchsorted(positions, batch.position)
        scenes = torch.from_numpy(video.scenes)[shots]
        assert torch.equal(scenes[batch.first] == scenes[batch.second], batch.same_scene)
        [flip] = [
            f for f in [(), (1,), (2,), (1, 2)] if torch.equal(stored[shots].flip(f), batch.visual)
        ]
        flips.add(flip)
    assert len(flips) == 4


def test_augmentation_keeps_shots_with_their_scenes():
    scenes = np.repeat(np.arange(12), 6)[None]
    reel = Reel({"hue": np.eye(12, dtype="f")[scenes[0]]}, np.ones(72), scenes)
    lengths = set()
    for seed in range(40):
        new = varied(reel, np.random.default_rng(seed), 100)
        assert np.array_equal(
            np.diff(new.arrays["hue"].argmax(1)) != 0, np.diff(new.scenes[0]) != 0
        )
        lengths.add(len(new.seconds))
    assert min(lengths) < 40 and 72 < max(lengths) <= 100
