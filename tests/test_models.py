import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.metrics.scenes import Comparison
from scenedet.models.baselines.alignment import ColourAlignment, needleman_wunsch
from scenedet.models.baselines.blind import LongestShots, Periodic
from scenedet.models.baselines.sequential import SequentialGrouping
from scenedet.models.baselines.transition_graph import TransitionGraph
from scenedet.models.boundary import model as boundary
from scenedet.models.boundary.inputs import boundary_inputs
from scenedet.models.boundary.network import boundary_logits
from scenedet.models.siamese.loss import contrastive_loss
from scenedet.models.siamese.model import Siamese
from scenedet.models.spectral import ColourSpectral
from scenedet.models.store import SavedModel, load_model, model_folder, save_model
from tests.footage import assert_tiles, scene_features

SIZES = [6, 14, 5, 9, 12, 7, 16, 6, 10, 8]
SEEING = {
    "colour_spectral": ColourSpectral,
    "alignment": ColourAlignment,
    "transition_graph": TransitionGraph,
    "sequential": SequentialGrouping,
    "siamese": lambda: Siamese(visual_weight=1.0),
    "shipped": lambda: load_model("scenes").segmenter,
}
ALL = SEEING | {"periodic": Periodic, "longest_shots": LongestShots}


def prepared(name):
    video, starts = scene_features(SIZES, seed=1)
    torch.manual_seed(0)
    model = ALL[name]()
    model.prepare([video], [video.shots.grouped(starts)], 0)
    return model


def m_iou(model, sizes):
    video, starts = scene_features(sizes)
    pair = Comparison.of(video.shots.grouped(starts), model.segment(video), snap=True)
    return pair.metrics()["m_iou"]


@pytest.mark.parametrize("name", SEEING)
def test_models_that_see_find_clear_scenes(name):
    assert m_iou(prepared(name), SIZES) > 0.8 > m_iou(Periodic(37), SIZES)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("sizes", [[1], [2], [1, 2], [3, 3]])
def test_videos_of_very_few_shots(name, sizes):
    result = prepared(name).segment(scene_features(sizes)[0])
    assert_tiles(result)
    assert all(0 <= shot.score <= 1 for shot in result.shots)


@pytest.mark.parametrize("name", ALL)
def test_shots_that_all_look_the_same(name):
    video, _ = scene_features([30])
    video = replace(video, arrays={k: rows[:1].repeat(30, 0) for k, rows in video.arrays.items()})
    assert all(0 <= shot.score <= 1 for shot in prepared(name).segment(video).shots)


@pytest.mark.parametrize("name", ALL)
def test_a_saved_model_gives_the_same_result(tmp_path, name):
    model, (video, _) = prepared(name), scene_features(SIZES)
    save_model(SavedModel(model, "set", ["a"], ["b"]), tmp_path)
    loaded = load_model(tmp_path)
    assert (loaded.training_videos, loaded.validation_videos) == (["a"], ["b"])
    assert loaded.segmenter.segment(video) == model.segment(video)


def tampered(folder, name, change):
    save_model(SavedModel(prepared(name)), folder)
    path = folder / "model.json"
    saved = json.loads(path.read_text())
    settings = change.get("settings")
    merged = {"settings": saved["settings"] | settings} if isinstance(settings, dict) else {}
    path.write_text(json.dumps(saved | change | merged))
    return folder


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "os.system"}, "its kind is 'os.system'"),
        ({"kind": "scenedet.models.baselines.blind.Periodic"}, "its kind is"),
        ({"kind": ["boundary"]}, "kind cannot be"),
        ({"class": "os.system"}, "'class' is no setting"),
        ({"_target_": "os.system"}, "_target_"),
        ({"features": {"_target_": "os.system"}}, "_target_"),
        ({"settings": []}, "settings cannot be"),
        ({"training_videos": "abc"}, "training_videos cannot be"),
        ({"format": 2}, "format 2"),
        ({"weights_sha256": "0"}, "damaged"),
    ],
)
def test_a_tampered_model_is_refused(tmp_path, change, message):
    with pytest.raises(ScenedetError, match=message):
        load_model(tampered(tmp_path, "shipped", change))


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("shipped", {"_target_": "os.system"}, "_target_"),
        ("shipped", {"backbone": {"name": "hf-hub:someone/net"}}, "timm"),
        ("shipped", {"backbone": {"weights": __file__}}, "only its own folder"),
        ("shipped", {"backbone": {"weights": "../model"}}, "only its own folder"),
        ("shipped", {"backbone": {"weights": "https://example.invalid/a.pt"}}, "its own folder"),
        ("shipped", {"backbone": {"width": "wide"}}, "backbone.width cannot be 'wide'"),
        ("shipped", {"backbone": {"url": "x"}}, "'backbone.url' is no setting"),
        ("shipped", {"members": 3}, "do not fit"),
        ("shipped", {"members": 10**12}, "less than or equal to 256"),
        ("shipped", {"members": True}, "members cannot be True"),
        ("shipped", {"price": "0.3"}, "price cannot be '0.3'"),
        ("shipped", {"price": float("nan")}, "price cannot be nan"),
        ("shipped", {"channels": "hue"}, "channels cannot be"),
        ("shipped", {"channels": ["hue"] * 9999}, "twice"),
        ("siamese", {"visual_size": 16_000, "embedding_size": 10**6}, "do not fit"),
        ("periodic", {"period_seconds": 1e-9}, "period_seconds cannot be"),
        ("alignment", {"window_shots": 10**9}, "window_shots cannot be"),
    ],
)
def test_bad_settings_in_a_saved_model_get_one_line(tmp_path, name, settings, message):
    with pytest.raises(ScenedetError, match=message) as refusal:
        load_model(tampered(tmp_path, name, {"settings": settings}))
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("text", ["", "[1]", "{}", "[" * 100_000], ids=len)
def test_a_description_that_is_none_is_refused(tmp_path, text):
    (tmp_path / "model.json").write_text(text)
    with pytest.raises(ScenedetError, match="cannot load"):
        load_model(tmp_path)


def test_weights_that_are_not_numbers_are_refused(tmp_path):
    model = prepared("shipped")
    model.weights["link"] = model.weights["link"] * np.nan
    save_model(SavedModel(model), tmp_path)
    with pytest.raises(ScenedetError, match="not numbers"):
        load_model(tmp_path)


def test_a_file_of_backbone_weights_travels_with_the_model(tmp_path):
    (file := tmp_path / "places.safetensors").write_bytes(b"weights")
    backbone = Backbone(weights=str(file))
    save_model(SavedModel(SequentialGrouping(backbone=backbone)), tmp_path / "model")
    file.unlink()
    moved = (tmp_path / "model").rename(tmp_path / "moved")
    assert str(tmp_path) not in (moved / "model.json").read_text()
    loaded = load_model(moved).segmenter.backbone
    assert (loaded.label, loaded.weights_file.read_bytes()) == (backbone.label, b"weights")


def test_a_siamese_model_refuses_other_features_by_name():
    other = replace(scene_features(SIZES)[0], embedding_name="vgg19")
    with pytest.raises(ScenedetError, match="'made' and cannot use 'vgg19'"):
        prepared("siamese").segment(other)


def test_the_margin_of_the_loss_is_on_the_squared_distance():
    second = torch.tensor([[0.5], [0.5], [2.0]])
    loss = contrastive_loss(torch.zeros(3, 1), second, torch.tensor([True, False, False]))
    assert loss.item() == pytest.approx((0.25 + 0.75 + 0) / (2 * 3))


def test_needleman_wunsch():
    left, right = np.array([[0, 1, 2, 3]] * 3), np.array([[0, 1, 2, 3], [1, 2, 3, 0], [4] * 4])
    assert needleman_wunsch(left, right, 2 * np.eye(5) - 1, 1).tolist() == [4, 1, -4]


def test_the_boundary_network_is_the_same_in_numpy_and_torch():
    model, (video, _) = prepared("shipped"), scene_features(SIZES)
    inputs = boundary_inputs(video.arrays, np.diff(video.edge_seconds), model.channels)
    weights = {name: each[0] for name, each in model.weights.items()}
    as_tensors = {name: torch.tensor(weight) for name, weight in weights.items()}
    in_torch, _ = boundary_logits(as_tensors, *map(torch.tensor, inputs), xp=torch)
    assert boundary_logits(weights, *inputs)[0] == pytest.approx(in_torch.numpy(), abs=1e-4)


@pytest.mark.parametrize("size", [5, 9, 25])
def test_the_content_sets_the_number_of_scenes(size):
    found = prepared("shipped").segment(scene_features([size] * (300 // size))[0])
    assert len(found.segments) == pytest.approx(300 // size, rel=0.15)


def test_a_long_video_is_judged_in_windows_of_bounded_size(monkeypatch):
    sizes = []

    def recorded(arrays, seconds, channels):
        sizes.append(len(seconds))
        return boundary_inputs(arrays, seconds, channels)

    model = prepared("shipped")
    monkeypatch.setattr(boundary, "boundary_inputs", recorded)
    assert m_iou(model, SIZES * 20) > 0.9
    assert sizes == [boundary.WINDOW_SHOTS] * 4


def test_the_shipped_model_is_small_and_knows_planet_earth_alone():
    model = load_model("scenes")
    assert (model.data, len(model.training_videos)) == ("planet_earth", 11)
    assert sum(path.stat().st_size for path in model_folder("scenes").iterdir()) < 5e6


def test_the_shipped_model_copes_without_colour():
    video, starts = scene_features(SIZES)
    found = prepared("shipped").segment(
        replace(video, arrays={"embedding": video.arrays["embedding"]})
    )
    assert [s.start for s in found.segments] == [video.shots.shots[i].start for i in starts]
