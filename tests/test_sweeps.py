import json
import os
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import yaml
from scipy.stats import ttest_rel

from scenedet.data.datasets.ovsd import Ovsd
from scenedet.errors import ScenedetError
from scenedet.training.reporting import gather
from scenedet.training.reporting.runs import by_settings, read_runs
from scenedet.training.reporting.summary import holm, paired, spread
from scenedet.training.train import train
from tests.conftest import ROOT
from tests.runs import (  # noqa: F401
    BRIEF,
    captions,
    files,
    metrics_of,
    on_files,
    script,
    train_py,
    write_captions,
)

# ruff: noqa: F811


def rows_of(text):
    return {line.split("  ")[0]: line.split() for line in text.splitlines()}


def test_a_sweep_is_gathered_into_means_spreads_and_a_paired_test(script, files, tmp_path, capsys):
    models = ("periodic", "sequential")
    fixed = (*files, "output_dir=sweep")
    script("train", "-m", f"model={','.join(models)}", "fold=range(4)", *fixed)
    assert not (tmp_path / "multirun").exists()
    scores = [metrics_of(tmp_path / "sweep" / str(job))["mean"]["m_iou"] for job in range(8)]
    blind, seeing = np.reshape(scores, (2, 4))
    capsys.readouterr()
    gather.main(["sweep"])
    rows = rows_of(capsys.readouterr().out)
    for model, each in zip(models, (blind, seeing), strict=True):
        assert rows[model][1:6] == ["4", "4", f"{each.mean():.3f}", "±", f"{each.std():.3f}"]
    low, high = ttest_rel(seeing, blind).confidence_interval()
    difference, margin = f"{(low + high) / 2:+.3f}", f"{(high - low) / 2:.3f}"
    # Four wins of four have the chance 2 / 2**4.
    assert rows["sequential less periodic"][3:] == ["4", difference, "±", margin, "4:0", "0.12"]

    (tmp_path / "sweep/7/metrics.json").unlink()
    rows = rows_of(gather.gather([tmp_path / "sweep"], "f_co", "sequential"))
    assert (rows["sequential"][1], rows["periodic less sequential"][3]) == ("3", "3")
    assert "7 has not finished" in "".join(capsys.readouterr())
    for wrong, message in (({"score": "x"}, "no score x"), ({"against": "x"}, "no row 'x'")):
        with pytest.raises(ScenedetError, match=message):
            gather.gather([tmp_path / "sweep"], **wrong)
    with pytest.raises(ScenedetError, match="no finished run"):
        gather.gather([tmp_path / "set"])


def test_seeds_are_averaged_and_settings_name_the_rows(on_files, tmp_path):
    for number, (period, seed) in enumerate([(20, 0), (20, 1), (20, 1), (50, 0)]):
        settings = f"model.segmenter.period_seconds={period}", f"seed={seed}", "fold=all"
        train(on_files("train", "model=periodic", *settings, out=f"runs/{number}"))
    for number in (1, 2):  # As if the seed had cost each film 0.1.
        metrics = metrics_of(tmp_path / f"runs/{number}")
        for scores in metrics["videos"].values():
            scores["m_iou"] -= 0.1
        (tmp_path / f"runs/{number}/metrics.json").write_text(json.dumps(metrics))
    groups = by_settings(read_runs([tmp_path / "runs"]))
    assert list(groups) == ["periodic period_seconds=20", "periodic period_seconds=50"]
    first = metrics_of(tmp_path / "runs/0")
    assert spread(groups["periodic period_seconds=20"], "m_iou") == pytest.approx(
        (first["mean"]["m_iou"] - 0.05, first["std"]["m_iou"], 0.05)
    )


def test_story_scores_are_pooled_over_the_folds_of_a_sweep(configure, captions, tmp_path):
    for fold in (0, 1, "all"):
        out = "whole" if fold == "all" else f"sweep/{fold}"
        train(configure("train", "model=news_periodic", *captions, f"fold={fold}", out=out))
    runs, whole = read_runs([tmp_path / "sweep"]), metrics_of(tmp_path / "whole")["mean"]
    for score in ("precision", "recall", "f1", "f1_strict"):
        assert 0 < spread(runs, score).mean == pytest.approx(whole[score])


def test_the_corrections_and_corner_cases_of_the_paired_test():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert paired({"a": 1.0}, {"b": 1.0}) is None
    assert paired({"a": 1.0, "b": 0.5}, {"a": 1.0, "b": 0.5}) == (2, 0, 0, 0, 0, 1)


def test_a_failed_job_says_why_and_the_others_go_on(script, files, tmp_path, capsys):
    with pytest.raises(SystemExit, match="1"):
        script("train", "-m", "model=periodic", "fold=9,1", *files, "output_dir=sweep")
    errors = capsys.readouterr().err
    assert "error: fold must be 0 to 3" in errors and "Traceback" not in errors
    assert list(metrics_of(tmp_path / "sweep/1")["videos"]) == ["film1"]


def test_each_trainable_model_has_a_search():
    trainable = {p.stem for p in ROOT.glob("conf/model/*") if "learner:" in p.read_text("utf-8")}
    assert {"siamese", "boundary"} <= trainable <= {p.stem for p in ROOT.glob("conf/search/*")}


def test_jobs_share_loaded_videos_only_within_a_sweep_on_the_same_data(script, files, monkeypatch):
    loads, load = [], Ovsd.load
    monkeypatch.setattr(Ovsd, "load", lambda *a, **k: loads.append(a[1]) or load(*a, **k))
    script("train", "-m", "model=periodic", *files, "data.frame_rate=25,50", "fold=0,1")
    assert len(loads) == 2 * 4
    script("train", "-m", "model=periodic", *files, "data.frame_rate=50")
    assert len(loads) == 3 * 4


@pytest.mark.parametrize("model", ["news_net", "news_forest"])
def test_a_search_for_a_story_model_maximises_the_strict_f1(script, tmp_path, model):
    data = write_captions(tmp_path / "captions", days=6)
    net = (
        "trainer.max_epochs=1",
        "model.batches.batches_per_epoch=40",
        "model.batches.stretches=2",
    )
    forest = ("+model.segmenter.options.n_estimators=20",)
    quick = (*net, "model.segmenter.features=[cue_phrases]") if model == "news_net" else forest
    script("train", f"search={model}", *data, *quick, "hydra.sweeper.n_trials=1", "output_dir=s")
    trial = metrics_of(tmp_path / "s/0")
    best = yaml.safe_load((tmp_path / "s/optimization_results.yaml").read_text())
    assert 0.9 < best["best_value"] == trial["validation"]["f1_strict"] and not trial["videos"]
    assert len(best["best_params"]) >= 4


@pytest.mark.parametrize("model", ["siamese", "boundary"])
def test_a_search_maximises_validation_and_never_reads_the_test_video(
    script, files, tmp_path, model
):
    (tmp_path / "set/scenes/film0.txt").write_text("not labels at all")
    script("train", f"search={model}", *files, *BRIEF, "hydra.sweeper.n_trials=2", "output_dir=s")
    trials = [metrics_of(tmp_path / "s" / str(trial)) for trial in range(2)]
    scores = [trial["validation"]["m_iou"] + trial["validation"]["f_co"] for trial in trials]
    best = yaml.safe_load((tmp_path / "s/optimization_results.yaml").read_text())
    assert best["best_value"] == pytest.approx(max(scores)) != min(scores)
    assert [trial["videos"] for trial in trials] == [{}, {}]
    assert not list(tmp_path.glob("s/*/predictions"))


def test_a_trial_that_diverges_scores_worst_and_the_study_is_stored(script, files, tmp_path):
    rates = "model.learner.learning_rate=choice(1e9,0.004)", "hydra.sweeper.n_trials=2", "seed=1"
    storage = f"hydra.sweeper.storage=sqlite:///{tmp_path}/study.db", "hydra.sweeper.study_name=s"
    script("train", "search=siamese", *files, *BRIEF, *rates, *storage)
    import optuna

    trials = optuna.load_study(study_name="s", storage=storage[0].partition("=")[2]).trials
    assert {(t.params["model.learner.learning_rate"], t.value > 0) for t in trials} == {
        (1e9, False),
        (0.004, True),
    }


@pytest.mark.parametrize(
    ("override", "message"), [("fold=all", "one fold"), ("data.validation_videos=0", "has none")]
)
def test_a_search_that_could_not_be_honest_is_refused(on_files, override, message):
    with pytest.raises(ScenedetError, match=message):
        train(on_files("train", "test=false", override))


def test_parallel_jobs_generate_and_extract_each_video_once(tmp_path):
    (notes := tmp_path / "notes").mkdir()
    spy = f"+hydra.callbacks.spy={{_target_:tests.spies.Writes,folder:{notes}}}"
    demo = ("data.videos=3", "data.scenes=3", "data.frame_rate=5", "model=colour_spectral")
    parallel = ("hydra/launcher=joblib", "hydra.launcher.n_jobs=2")
    cache = tmp_path / "cache"
    train_py("-m", *parallel, spy, *demo, "seed=0,1", cwd=tmp_path, SCENEDET_CACHE=str(cache))
    jobs = [path.read_text().splitlines() for path in notes.iterdir()]
    written = Counter(Path(path) for job in jobs for path in job if path.startswith(str(cache)))
    assert len(jobs) == 2 and set(written.values()) == {1}
    suffixes = Counter(path.suffix for path in written)
    assert suffixes[".mp4"] == 3 and suffixes[".safetensors"] >= 3
    first, second = (metrics_of(run) for run in tmp_path.glob("multirun/*/*/[01]"))
    assert first["videos"] == second["videos"]


def test_the_ray_launcher_gives_the_results_of_one_process(on_files, files, tmp_path):
    pytest.importorskip("hydra_plugins.hydra_ray_launcher")
    if "RAY_ADDRESS" in os.environ:
        pytest.skip("RAY_ADDRESS would send this test to a real cluster")
    launcher = ("hydra/launcher=ray", "+hydra.launcher.ray.init.num_cpus=1")
    sweep = ("model=sequential", "fold=0,1", "output_dir=sweep")
    done = train_py("-m", *launcher, *files, *sweep, cwd=tmp_path)
    assert "Ray is already running" in done.stdout  # ours, on loopback
    for fold in (0, 1):
        alone = train(on_files("train", "model=sequential", f"fold={fold}"))
        assert metrics_of(tmp_path / "sweep" / str(fold)) == alone


def test_a_run_keeps_what_it_takes_to_repeat_it(script, files, tmp_path):
    def fingerprint(run):
        return metrics_of(tmp_path / run)["protocol"]["data_fingerprint"]

    script("train", "model=boundary", *files, *BRIEF, "seed=7", "output_dir=a")
    assert "${" not in (tmp_path / "a/config.yaml").read_text()
    assert f"numpy=={np.__version__}\n" in (tmp_path / "a/packages.txt").read_text()
    assert metrics_of(tmp_path / "a")["protocol"]["seed"] == 7
    moved = shutil.copytree(tmp_path / "set", tmp_path / "moved")
    again = ("--config-path", tmp_path / "a", "--config-name", "config", f"data.root={moved}")
    script("train", *again, "output_dir=b")
    assert metrics_of(tmp_path / "b") == metrics_of(tmp_path / "a")

    np.save(moved / "features/made/film2.npy", np.load(moved / "features/made/film2.npy") * 2)
    script("train", *again, "output_dir=c")
    (moved / "scenes/film0.txt").write_text("0 500\n501 3000\n")
    script("train", *again, "output_dir=d")
    assert len({fingerprint(run) for run in "acd"}) == 3
