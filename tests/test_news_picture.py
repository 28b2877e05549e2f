"""The picture features of news, on footage whose truth is known."""

import logging

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from skimage import data

from benchmarks.material.news_truth import colour_bars, dressed_as_news
from benchmarks.news_features import precision_recall
from scenedet.data.generated.textures import palette, texture
from scenedet.features.news.picture import logo, screen_text
from scenedet.features.news.picture.anchor import anchor_confidence
from scenedet.features.news.picture.faces import find_faces
from scenedet.features.news.picture.histogram import hsv_histogram
from scenedet.features.news.region import Region
from scenedet.features.news.seconds import per_second
from scenedet.features.news.signals import channel_logo, programme_signals
from scenedet.media.write.video import write_video

SIZE = (256, 144)


def view(seed):
    rng = np.random.default_rng(seed)
    return Image.fromarray(texture(rng, palette(rng), 128).astype(np.uint8)).resize(SIZE)


@pytest.fixture(scope="module")
def views():
    return [view(seed) for seed in range(40)]


def lettered(image, words, at, size=14, opacity=255):
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).text(at, words, opacity, ImageFont.load_default(size), stroke_width=0.4)
    return Image.composite(Image.new("RGB", image.size, "white"), image, mask)


def barred(image):
    framed = Image.new("RGB", SIZE)
    framed.paste(image.resize((194, 110)), (31, 17))
    return framed


def edge_maps(images):
    return np.stack([logo.edge_map(image.convert("L")) for image in images])


def signals_of(path, images, rate=1, **options):
    write_video(path, map(np.asarray, images), rate, options={"preset": "ultrafast"})
    return programme_signals(path, **options)[0]


@pytest.mark.parametrize(("side", "left"), [(130, 10), (200, 110), (330, 0)])
def test_a_photographed_face_is_found_where_it_is(side, left):
    picture = view(1).resize((320, 180))
    picture.paste(Image.fromarray(data.astronaut()[:340, 60:400]).resize((side, side)), (left, 0))
    (face,) = find_faces(picture.convert("L"), 16 / 9)
    assert face.x * 320 == pytest.approx(left + side * 163 / 340, abs=side / 25)
    assert face.y * 180 == pytest.approx(side * 117 / 340, abs=side / 25)
    assert face.height * 180 == pytest.approx(side * 0.3, rel=0.3)


def test_pictures_without_people_have_no_faces(views):
    photographs = [
        Image.fromarray(p).resize(SIZE) for p in (data.coffee(), data.brick(), data.rocket())
    ]
    assert not any(find_faces(image.convert("L"), 16 / 9) for image in photographs + views)


def test_the_anchor_is_the_face_that_returns_not_the_one_that_stays(views):
    shown = [0] * 4 + [1] * 60 + [0] * 4 + [2] * 30 + [0] * 4 + [3] * 5 + [2] * 30
    histograms = np.stack([hsv_histogram(np.asarray(image)) for image in views[:4]])[shown]
    shots, has_face = np.diff(shown, prepend=0).astype(bool).cumsum(), np.not_equal(shown, 2)
    assert list(anchor_confidence(histograms, has_face, shots) > 0.9) == [s == 0 for s in shown]
    assert not anchor_confidence(histograms, has_face & False, shots).any()


def test_junk_is_black_one_colour_or_bars_but_no_dark_picture(tmp_path, views):
    noise = np.random.default_rng(0).normal(0, 2, (144, 256, 3))
    black, blue = Image.new("RGB", SIZE), (noise + np.array([20, 40, 200])).astype(np.uint8)
    dark, bars = views[3].point(lambda value: value // 3), colour_bars(SIZE)
    rainbow = bars.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    halves = Image.new("RGB", SIZE, (90, 90, 90))
    halves.paste((200, 34, 90), (0, 0, 128, 144))  # as bright as the grey
    seconds = [halves, lettered(black, "TV5", (220, 4)), blue, bars, barred(bars), dark, rainbow]
    frames = [image for image in seconds for _ in range(5)] + [views[1]] * 4 + [black]
    signals = signals_of(tmp_path / "junk.mp4", frames, 5)
    assert signals["junk"].round().tolist() == [0, 1, 1, 1, 1, 0, 0, 1]
    assert signals["black"] == pytest.approx([0, 1, 0, 0, 0, 0, 0, 0.2])
    assert signals["bars"] == pytest.approx([0, 0, 0, 1, 1, 0, 0, 0])


def test_activity_is_the_share_of_the_picture_that_changes(tmp_path):
    frames = np.full((20, 144, 256, 3), 90, np.uint8)
    frames[5:10:2, :, :64] = frames[11:15:2, :, :64] = 200
    frames[15::2] = (200, 34, 90)  # as bright as the grey
    activity = signals_of(tmp_path / "blinking.mp4", frames, 5)["activity"]
    assert activity == pytest.approx([0, 0.25, 0.25, 1], abs=0.03)


def test_clusters_group_like_pictures_and_the_commonest_is_first(tmp_path, views):
    shown = [2, 0, 0, 1, 0, 1, 0, 0, 1, 2]
    write_video(
        path := tmp_path / "a.mp4", (np.asarray(views[i]) for i in shown), 1, options={"qp": "0"}
    )
    assert programme_signals(path)[0]["cluster"].tolist() == shown


def test_text_boxes_need_letters_that_stay(views):
    def boxes(*images):
        return screen_text.text_boxes(
            *(screen_text.strokes(np.asarray(i.convert("L"))) for i in images)
        )

    words = "Storm closes the harbour"
    (box,) = boxes(lettered(views[0], words, (20, 110)), lettered(views[1], words, (20, 110)))
    assert box == pytest.approx((114, 124, 20, 183), abs=6)
    assert not boxes(lettered(views[0], words, (20, 110)), lettered(views[0], words, (20, 60)))
    fence = Image.fromarray(np.tile(np.repeat(np.uint8([40, 220]), 3), (144, 43)))
    assert not any(boxes(image, image) for image in (fence, *views))


@pytest.mark.parametrize("opacity", [255, 110])
@pytest.mark.parametrize("framing", [Image.Image.copy, barred])
def test_a_logo_is_learned_and_missed_during_adverts(views, opacity, framing):
    shown = np.repeat([1, 0, 1], [16, 10, 14])
    maps = edge_maps(
        lettered(framing(image), "TV5", (180, 22), 16, opacity * on)
        for image, on in zip(views, shown.tolist(), strict=True)
    )
    assert logo.learn_logo([maps]).region == pytest.approx((0.7, 0.16, 0.82, 0.28), abs=0.03)
    assert logo.logo_signal(maps, np.arange(40))["logo"].tolist() == shown.tolist()


def test_bars_a_set_and_a_ticker_are_no_logo(views):
    studio = lettered(views[0], "STUDIO", (180, 22))
    ticker = [image.copy() for image in views]
    for image in ticker:
        image.paste((10, 10, 60), (12, 118, 244, 134))
    for images in (
        map(barred, views),
        [studio] * 100 + views + [studio] * 100,
        ticker,
        views[:2] * 30,
    ):
        assert logo.learn_logo([edge_maps(images)]) is None


def test_a_region_picks_among_graphics_and_no_logo_is_said(tmp_path, views, caplog):
    clocked = [lettered(image, "LIVE", (10, 120)) for image in views]
    images = [lettered(image, "TV5", (215, 8)) for image in clocked[:28]] + clocked[28:]
    corner = signals_of(path := tmp_path / "two.mp4", images, logo=Region(0.7, 0, 1, 0.3))
    assert corner["logo"].tolist() == [1] * 28 + [0] * 12
    assert programme_signals(path)[0]["logo"].all()
    with caplog.at_level(logging.INFO):
        assert "logo" not in programme_signals(path, logo=Region(0, 0, 0.5, 0.5))[0]
    assert "two.mp4 shows no logo where its channel has it" in caplog.text


def test_a_channel_shows_a_logo_that_no_one_programme_proves(tmp_path, views):
    paths = [tmp_path / f"{number}.mp4" for number in range(3)]
    for number, path in enumerate(paths):
        images = [lettered(image, "TV5", (215, 8), 16) for image in views[number * 5 :][:5]]
        assert "logo" not in signals_of(path, images)
    learned = channel_logo(paths)
    assert learned.region == pytest.approx((0.83, 0.06, 0.96, 0.19), abs=0.03)
    assert programme_signals(paths[0], logo=learned)[0]["logo"].all()
    assert "logo" not in signals_of(tmp_path / "other.mp4", views[20:30], logo=learned)


def test_a_frame_counts_for_as_long_as_it_is_shown():
    values, edges = np.array([0.0, 1, 0]), np.array([0, 0.5, 2.25, 3.5])
    assert per_second(values, edges, 4).tolist() == [0.5, 1, 0.25, 0]
    assert per_second(values, edges, 4, most=True).tolist() == [1, 1, 1, 0]


def test_tears_of_steel(real_data):
    """The seconds are model-labelled. Its burnt-in caption is both text and a logo."""
    signals, _, _ = programme_signals(real_data / "clips" / "tears_of_steel_opening.mp4")
    assert np.count_nonzero(signals["face"][27:31]) >= 3  # the two on the bridge look our way
    nobody = np.r_[0:25, 40:51, 64:82, 85:92, 95:98]
    assert np.count_nonzero(signals["face"][nobody]) <= 3
    assert signals["black"][[0, 8]].min() > 0.9
    assert not signals["junk"][np.r_[18:64, 70:100]].round().any()
    assert not signals["bars"].any()
    caption, titles = (
        signals["screen_text"][[0, 8]],
        signals["screen_text"][[3, 6, 20, 43, 44, 69]],
    )
    assert (signals["screen_text"] > 0.5).mean() > 0.65  # It is thin, and lost on bright clutter.
    assert titles.min() > caption.max()
    assert signals["logo"].mean() > 0.9
    assert "silence" not in signals


def test_big_buck_bunny_dressed_as_news(real_data, tmp_path):
    film = real_data / "ovsd" / "videos" / "big_buck_bunny.mp4"
    truth = dressed_as_news(film, path := tmp_path / "dressed.mp4", minutes=3)
    pairs = [(programme_signals(path)[0], truth)]
    for name in truth:
        precision, recall = precision_recall(pairs, name)
        assert precision > 0.8, name
        assert recall > (0.7 if name == "screen_text" else 0.95), name  # thin letters on grass
