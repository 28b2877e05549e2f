"""A person's corrections hold in the next run, and teach a model its scale."""

import json
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import pytest

from scenedet import Corrections, Limits, ScenedetError, detect_scenes
from scenedet.data.datasets.ovsd import Ovsd
from scenedet.features.backbone import Backbone
from scenedet.grouping.overlap import best_overlap
from scenedet.models.boundary.model import Boundary
from scenedet.models.store import load_model
from scenedet.pipeline.corrections import corrections_in
from scenedet.training.adapting import adapted, rescaled, with_shift
from tests import footage
from tests.command import assert_one_line, scenedet_command, succeeds
from tests.test_scene_evidence import film, starts

MODEL = Boundary(firmness=0.15)
SCORES = np.full(39, 0.01)
SCORES[[9, 10, 19, 29]] = 0.6, 0.4, 0.9, 0.9


def segmented(limits=None, **corrections):
    return MODEL.segment(
        film(), SCORES, limits=limits or Limits(), corrections=Corrections(**corrections)
    )


def test_kept_and_removed_boundaries_hold_and_the_rest_stay():
    assert starts(segmented()) == [0, 50, 100, 150]
    result = segmented(keep=[0, 172.33, 25, 200], remove=[100.2])
    assert starts(result) == [0, 25, 50, 150, 172.3]
    assert [s.confidence == 1 for s in result.segments] == [1, 1, 0, 0, 1]
    footage.assert_tiles(result)


def test_a_moved_boundary_leaves_no_sliver():
    assert starts(segmented(keep=[55])) == [0, 55, 100, 150]


def test_limits_are_kept_around_corrections():
    assert starts(segmented(Limits(count=3), keep=[20], remove=[150])) == [0, 20, 100]
    with pytest.raises(ScenedetError, match="min_seconds=30 and the corrections"):
        segmented(Limits(min_seconds=30), keep=[20])
    with pytest.raises(ScenedetError, match="cannot keep a boundary at 300 s"):
        segmented(keep=[300])
    with pytest.raises(ScenedetError, match="remove takes seconds from 0, not nan"):
        Corrections(remove=[np.nan])


def test_fixed_edges_hold_in_a_long_video():
    rng = np.random.default_rng(0)
    is_fixed, scores = rng.random(999) < 0.01, rng.random(999) * 0.01
    found = best_overlap(
        np.arange(1001.0), np.maximum(scores, is_fixed), price=5, is_fixed=is_fixed
    )
    assert found == [0, *np.flatnonzero(is_fixed) + 1]


def test_a_removed_boundary_does_not_return_beside_itself_or_a_round_later():
    first = segmented()
    edited = first.grouped([20, 30])
    fixed = corrections_in(edited, film(), MODEL)
    assert fixed == Corrections(remove=[45, 50, 55])
    second = replace(segmented(**vars(fixed)), made_by={"corrections": vars(fixed)})
    assert starts(second) == [0, 100, 150]
    assert corrections_in(second, film(), MODEL) == fixed
    with pytest.raises(ScenedetError, match=r"are for film\.mp4, of 200\.0 s"):
        corrections_in(edited, film(30), MODEL)


@pytest.mark.parametrize("part", [(), ("--start", "2.5", "--end", "15")])
def test_the_command_builds_on_a_corrected_file(clip, tmp_path, part):
    network = "--backbone", "timm/test_resnet", "--backbone-weights", "random"
    command, path = ("scenes", clip, *network, *part, "--count", "3"), tmp_path / "clip.json"
    succeeds(*command, "-o", path)
    result = json.loads(path.read_text())
    opening, gone, kept = result["segments"]
    opening |= {"end": gone["end"], "end_frame": gone["end_frame"]}
    kept |= {"confidence": 1, "title": "Typed"}
    path.write_text(json.dumps(result | {"segments": [opening, kept]}))
    again = json.loads(succeeds(*command, "--corrections", path, "--format", "json").stdout)
    at = {scene["start"]: scene for scene in again["segments"]}
    assert len(at) == 3 and gone["start"] not in at and again["edited"]
    assert (at[kept["start"]]["confidence"], at[kept["start"]]["title"]) == (1, "Typed")
    assert again["made_by"]["corrections"]["keep"] == pytest.approx([kept["start"]], abs=1e-3)
    assert_one_line(scenedet_command(*command, "--corrections", tmp_path / "no.json"), "no.json")


def test_corrections_are_on_the_files_clock_and_of_the_same_stretch(clip):
    detect = partial(detect_scenes, clip, backbone=Backbone("timm/test_resnet", "random"))
    part = detect(start=4, end=12, corrections=Corrections(keep=[2, 7, 14]))
    assert [s.start for s in part.segments if s.confidence == 1] == pytest.approx([4, 7], abs=0.03)
    assert starts(detect(start=4, end=12, corrections=part)) == starts(part)
    for other in ({}, {"start": 5, "end": 12}):
        with pytest.raises(ScenedetError, match=r"are for 0:00:0[34].* give the same start"):
            detect(corrections=part, **other)


@pytest.fixture(scope="module")
def films(real_data):
    corpus, model = Ovsd(real_data / "ovsd"), load_model("scenes").segmenter
    return model, [corpus.load(name, model.needs) for name in corpus.names]


def test_three_films_leave_a_fitting_scale_alone(films):
    model, videos = films
    assert all(rescaled(model, few) is model for few in [*combinations(videos, 3)][::17])


@pytest.mark.parametrize("shift", [-2, 2])
def test_three_films_mend_a_wrong_scale(films, shift):
    model, videos = films
    mended = rescaled(with_shift(model, shift), videos[-3:])
    assert abs((mended.weights["boundary_bias"] - model.weights["boundary_bias"]).mean()) < 0.6


def test_new_weights_are_kept_only_where_validation_bears_them_out(tmp_path):
    corpus, good = Ovsd(footage.write_feature_set(tmp_path)), load_model("scenes").segmenter
    videos, blind = [corpus.load(name, good.needs) for name in corpus.names], replace(good)
    blind.restore(good.weights | {"pair": 0 * good.weights["pair"], "cut": 0 * good.weights["cut"]})

    def sees(start, tuned, validation):
        return adapted(start, tuned, videos[:2], validation, 0.25).weights["pair"].any()

    assert sees(blind, good, videos[2:]) and sees(good, blind, videos[2:])
    assert not sees(blind, good, [])
