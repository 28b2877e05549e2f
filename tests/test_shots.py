import numpy as np
import pytest

import scenedet
from scenedet.data.generated import editing
from scenedet.data.generated.stock import drawn_stock, real_stock
from scenedet.features.picture import keyframes
from scenedet.formats.labels.transitions import read_transitions
from scenedet.media.frames import FrameBlock, thumbnails_of
from scenedet.media.video import VideoReader
from scenedet.media.write.video import write_video
from scenedet.media.write.xfade import joined
from scenedet.metrics.transitions import Matches
from scenedet.shots import network
from scenedet.shots.detector import TransitionDetector
from scenedet.shots.plain_cuts import plain_cuts
from scenedet.training import transitions
from tests.footage import CUTS, assert_tiles, encode, frames, take


@pytest.fixture
def shots_of(tmp_path):
    def detected(pictures):
        result = scenedet.detect_shots(encode(tmp_path / "a.mp4", pictures=pictures))
        assert_tiles(result)
        return result.shots

    return detected


def starts(shots):
    return [shot.start_frame for shot in shots[1:]]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *(("fade", "dissolve"), ("fadeblack", "fade")),
        *(("wipeleft", "wipe"), ("slideleft", "wipe")),
    ],
)
def test_gradual_transitions_have_their_kind_and_span(shots_of, name, kind):
    takes = (take(seed, 90) for seed in range(100, 104))
    pictures, truths = joined(takes, [(name, frames) for frames in (14, 22, 30)])
    found = [shot.transition for shot in shots_of(pictures)[1:]]
    assert [transition.kind for transition in found] == [kind] * 3
    for transition, truth in zip(found, truths, strict=True):
        spans = [set(range(t.start_frame, t.end_frame)) for t in (transition, truth)]
        assert len(set.intersection(*spans)) / len(set.union(*spans)) > 0.5


def test_each_iris_is_found_once(shots_of):
    takes = (take(seed, 90) for seed in range(100, 104))
    pictures, truths = joined(takes, [("circleopen", frames) for frames in (14, 22, 30)])
    assert Matches.of(truths, starts(shots_of(pictures))).f1 == 1


@pytest.mark.parametrize("rate", [30, 50, 60])
def test_repeated_frames_neither_invent_nor_lose_transitions(tmp_path, rate):
    gradual, truths = joined([take(100, 80), take(101, 80)], [("wipeleft", 24)])
    pictures = np.concatenate([gradual, take(102, 61, energy=1), take(103, 40)]).astype(np.uint8)
    shown = np.arange(len(pictures) * rate // 24) * 24 // rate
    write_video(tmp_path / "a.mp4", pictures[shown], rate, options={"preset": "veryfast"})
    wipe, *cuts = starts(scenedet.detect_shots(tmp_path / "a.mp4").shots)
    assert truths[0].start_frame < shown[wipe] < truths[0].end_frame
    assert cuts == shown.searchsorted([136, 197]).tolist()


def test_held_drawings(shots_of):
    shown = np.arange(len(frames())) // 4 * 4
    after_a_whip_pan, *others = shown.searchsorted(CUTS).tolist()
    # At six pictures a second, each step of that pan is as unlike the last as the cut is.
    assert [cut for cut in starts(shots_of(frames()[shown])) if cut != after_a_whip_pan] == others


def boxed(pictures, height, width, top, left):
    canvas = np.tile(np.array([0, 0, 128], np.uint8), (len(pictures), height, width, 1))
    canvas[:, top : top + pictures.shape[1], left : left + pictures.shape[2]] = pictures
    return canvas


@pytest.mark.parametrize("layout", [(144, 80, 48, 0), (108, 192, 10, 100)], ids=["upright", "box"])
def test_a_picture_that_fills_part_of_the_frame(tmp_path, layout):
    small = frames()[:, ::2, ::2]
    path = encode(tmp_path / "a.mp4", pictures=boxed(small, *layout))
    found = []
    (first, _), *_ = keyframes.of_detected_shots(VideoReader(path), found, (64, 64), 1)
    assert [boundary.frame for boundary in found] == CUTS
    assert first.rgb(8, 8).mean((0, 1)) == pytest.approx(small[18].mean((0, 1)), abs=8)


def test_a_caption_on_a_still_picture_is_not_the_live_area(shots_of):
    pictures = take(100, 1).repeat(200, 0)
    pictures[60:140, 70:90, 10:150] = 250, 250, 0
    assert len(shots_of(pictures)) == 1


@pytest.mark.parametrize("light", ["flicker", "strobe", "stage"])
def test_changing_light_neither_invents_nor_hides_cuts(shots_of, light):
    pictures, count = frames().astype(np.float32), np.arange(len(frames()))
    if light == "stage":
        pictures *= np.array([[1.3, 0.6, 0.6], [0.5, 0.9, 0.5], [0.6, 0.6, 1.4]])[
            count // 8 % 3, None, None
        ]
    else:
        flicker = np.random.default_rng(0).uniform(-20, 20, len(count))
        change = flicker if light == "flicker" else np.where(count % 6 < 2, 90, -50)
        pictures += change[:, None, None, None]
    assert starts(shots_of(pictures.clip(0, 255))) == CUTS


def test_confidence_falls_as_a_cut_gets_harder_to_see(shots_of):
    pair, confidences = np.stack([take(103, 1)[0], take(104, 1)[0]]), []
    for contrast in (1, 0.1, 0.06, 0.04, 0.03, 0.02, 0.01):
        pictures = (128 + contrast * (pair - 128)).repeat(30, 0)
        confidences += [shot.transition.confidence for shot in shots_of(pictures)[1:]]
    assert confidences[0] > 0.99 > confidences[-1] >= 0.5


def test_a_calm_picture_that_gives_way_to_another_is_a_plain_cut():
    def cuts(before, after, frames=10):
        luma = np.stack([*[before] * 10, *[after] * frames, *[before] * 10]).reshape(-1, 576)
        return plain_cuts(np.pad(luma, ((0, 0), (0, 288)), constant_values=128))

    one, other = np.random.default_rng(0).uniform(16, 200, (2, 18, 32)).astype("f")
    assert cuts(one, other) == cuts(0 * one + 60, 0 * one + 120) == [10, 20]
    assert cuts(one, other, frames=2) == []  # a flash
    assert cuts(one, 0.5 * one + 90) == []  # another light
    assert cuts(one, np.vstack([one[:9], other[9:]])) == []  # an overlay


def test_flashes_are_no_cuts(shots_of):
    pictures = take(100, 200)
    for start, length in ((20, 1), (60, 2), (100, 3), (140, 1), (144, 1)):
        pictures[start : start + length] = (pictures[start : start + length] * 2 + 90).clip(0, 255)
    assert len(shots_of(pictures)) == 1


def test_dark_letterboxed_footage(shots_of):
    pictures = np.pad(frames() * 0.2, ((0, 0), (16, 16), (0, 0), (0, 0)))
    assert [shot.start_frame for shot in shots_of(pictures)[1:]] == CUTS


def test_cuts_between_plain_colours(shots_of):
    colours = [(200, 0, 0), (0, 102, 0), (0, 0, 0), (255, 255, 255), (0, 0, 255)]
    pictures = [np.full((48, 64, 3), colour) for colour in colours for _ in range(30)]
    assert [shot.start_frame for shot in shots_of(pictures)] == [0, 30, 60, 90, 120]


@pytest.mark.parametrize("length", [1, 5, 15, 100])
def test_black_between_two_cuts_is_a_shot(shots_of, length):
    pictures = np.concatenate([take(100, 60), take(100, length) * 0, take(103, 60)])
    found = [(shot.start_frame, shot.transition.kind) for shot in shots_of(pictures)[1:]]
    assert found == [(60, "cut"), (60 + length, "cut")]


def test_after_a_fade_the_shot_starts_where_the_picture_does(shots_of):
    gain = np.interp(np.arange(100), [50, 80], [1, 0])[:, None, None, None]
    _, second = shots_of(np.concatenate([take(100, 100) * gain, take(101, 60)]))
    assert (second.start_frame, second.transition.kind) == (100, "fade")


def test_fading_in_and_out_starts_no_shot(shots_of):
    gain = np.interp(np.arange(150), [5, 30, 120, 145], [0, 1, 1, 0])
    assert len(shots_of(take(100, 150) * gain[:, None, None, None])) == 1


@pytest.mark.parametrize("pictures", [np.full((1, 48, 64, 3), 90), np.zeros((900, 48, 64, 3))])
def test_one_frame_or_all_black_is_one_shot(shots_of, pictures):
    [shot] = shots_of(pictures)
    assert (shot.end_frame, shot.end) == (len(pictures), len(pictures) / 25)


def test_the_result_does_not_depend_on_how_frames_arrive(clip):
    samples = np.concatenate([block.samples for block in VideoReader(clip).blocks()] * 4)
    results = []
    for pieces in (1, 7, 300):
        detector, found = TransitionDetector(), []
        for piece in np.array_split(samples, pieces):
            settled = detector.settled
            found += (new := detector.feed(FrameBlock(0, [], 25, piece, thumbnails_of(piece), 0)))
            assert all(transition.start_frame >= settled for _, transition in new)
        results.append(found + detector.finish())
    assert len(results[0]) == 4 * len(CUTS) + 3
    assert results[0] == results[1] == results[2]


def test_the_classifier_learns_from_spliced_footage(tmp_path):
    video = encode(tmp_path / "a.mp4")
    rows = "".join(f"{cut},{cut},cut\n" for cut in CUTS)
    video.with_suffix(".transitions.csv").write_text(f"first_frame,last_frame,kind\n{rows}")
    real = real_stock(video)
    assert [len(shot) for shot in real.shots] == [n - 4 for n in np.diff([0, *CUTS, 520]) if n > 19]
    stocks = [real, drawn_stock([real], shots=4)]
    reels = [transitions.generated_reel(seed, stocks) for seed in range(5)]
    inputs, labels = map(np.concatenate, zip(*reels, strict=True))
    weights = {name: w.numpy() for name, w in transitions.fit(inputs, labels, 80).items()}
    scores = network.transition_logits(weights, inputs)[:, 0]
    is_cut = labels[network.REACH : -network.REACH] == editing.CUT
    assert np.median(scores[is_cut]) > np.percentile(scores[~is_cut], 97)


def test_a_real_film(real_data):
    labels = read_transitions(real_data / "clips" / "big_buck_bunny.transitions.csv")
    shots = scenedet.detect_shots(real_data / "ovsd" / "videos" / "big_buck_bunny.mp4").shots
    assert Matches.of(labels, [shot.start_frame for shot in shots[1:]]).f1 >= 0.98
