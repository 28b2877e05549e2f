import json
import struct
import sys
from unittest.mock import Mock

import pytest
from PIL import Image

from tests.runs import BRIEF, captions, files, metrics_of, script  # noqa: F401

# ruff: noqa: F811
OFFLINE = ("logger=wandb", "logger.offline=true")


@pytest.fixture
def wandb_here(tmp_path, monkeypatch):
    import wandb

    for folder in ("DATA", "CACHE", "CONFIG"):
        monkeypatch.setenv(f"WANDB_{folder}_DIR", str(tmp_path / "wandb_home"))
    monkeypatch.setenv("WANDB_MODE", "offline")
    monkeypatch.setenv("WANDB_CONSOLE", "off")
    yield
    wandb.teardown()


def records(run):
    """What `wandb sync` would upload: protocol buffers in LevelDB's log format."""
    from wandb.proto.wandb_internal_pb2 import Record

    data, at, whole = next(run.glob("*.wandb")).read_bytes(), 7, b""
    while at + 7 <= len(data):
        if (left := -at % 32768) and left < 7:
            at += left
        _, size, kind = struct.unpack_from("<IHB", data, at)
        whole, at = whole + data[at + 7 : at + 7 + size], at + 7 + size
        if kind in (1, 4):  # the only part, or the last
            yield Record.FromString(whole)
            whole = b""


def read_back(job):
    (run,) = job.glob("wandb/offline-run-*")
    found = list(records(run))
    (start,) = (record.run for record in found if record.HasField("run"))
    assert [record.exit.exit_code for record in found if record.HasField("exit")] == [0]
    history = {}
    for item in (item for record in found for item in record.history.item):
        history.setdefault(".".join(item.nested_key) or item.key, []).append(
            json.loads(item.value_json)
        )
    return run / "files", start, history


def assert_shows_results(job, scores):
    folder, start, history = read_back(job)
    metrics = metrics_of(job)
    assert [history[f"test/{score}"] for score in scores] == [[metrics["mean"][s]] for s in scores]
    table = json.loads((folder / history["videos.path"][0]).read_text())
    rows = [dict(zip(table["columns"], row, strict=True)) for row in table["data"]]
    assert {row.pop("video"): row for row in rows} == metrics["videos"]
    for picture in ("timeline", "similarity"):
        for video in metrics["videos"]:
            image = Image.open(folder / history[f"{picture}/{video}.path"][0])
            assert len(image.getcolors(1 << 20)) > 50
    return start, history


def test_wandb_gets_one_whole_run_for_each_job_of_a_sweep(wandb_here, script, files, tmp_path):
    script("train", "-m", "model=siamese,boundary", *files, *BRIEF, *OFFLINE, "output_dir=sweep")
    starts = []
    for job, model in enumerate(("Siamese", "Boundary")):
        start, history = assert_shows_results(tmp_path / "sweep" / str(job), ("m_iou", "f_co"))
        assert {len(history[key]) for key in ("train/loss", "val/m_iou", "val/f_co", "val/ap")} == {
            2
        }
        assert history["epoch"] == [0, 0, 1, 1]
        config = {item.key: json.loads(item.value_json) for item in start.config.update}
        assert config["model"]["segmenter"]["_target_"].endswith(model)
        assert config["model"]["segmenter"]["backbone"] == config["backbone"]
        starts.append(start)
    assert starts[0].run_id != starts[1].run_id
    assert starts[0].run_group == starts[1].run_group == f"{tmp_path.name}/sweep"


def test_wandb_keeps_the_folds_of_a_story_model_apart_in_one_run(
    wandb_here, script, captions, tmp_path
):
    model = ("model=news_net", "model.segmenter.features=[cue_phrases]", "fold=all")
    script("train", *model, *captions, *BRIEF, *OFFLINE, "output_dir=out")
    _, history = assert_shows_results(tmp_path / "out", ("precision", "recall", "f1", "f1_strict"))
    for fold in (0, 1):
        assert len(history[f"fold_{fold}_round_1-val/f1_strict"]) == 2
        assert len(history[f"fold_{fold}_round_0-train/loss"]) == len(
            history[f"fold_{fold}_refit-train/loss"]
        )


def test_wandb_without_a_login_says_what_to_do(wandb_here, script, files, monkeypatch, capsys):
    import wandb

    monkeypatch.setattr(wandb, "init", Mock(side_effect=wandb.UsageError("No API key")))
    with pytest.raises(SystemExit, match="1"):
        script("train", "model=periodic", *files, *OFFLINE)
    assert "(No API key); run `wandb login`" in capsys.readouterr().err


def test_tensorboard_gets_one_run_with_every_folds_curves_and_pictures(script, files, tmp_path):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    job = "model=boundary", "fold=all", "logger=tensorboard", "output_dir=out"
    script("train", *job, *files, *BRIEF, "model.segmenter.members=2")
    (folder,) = {path.parent for path in tmp_path.rglob("*tfevents*")}
    run, metrics = EventAccumulator(str(folder)).Reload(), metrics_of(tmp_path / "out")
    last = [run.Scalars(f"fold_{fold}-val/ap")[1].value for fold in range(4)]
    assert sum(last) / 4 == pytest.approx(metrics["validation"]["ap"])
    assert len(run.Scalars("fold_3-train/loss")) == 2
    assert run.Scalars("test/f_co")[0].value == pytest.approx(metrics["mean"]["f_co"])
    pictures = {f"{kind}/film{n}" for kind in ("similarity", "timeline") for n in range(4)}
    assert {*run.Tags()["images"]} == pictures


def test_the_default_logger_needs_no_account(script, files, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "wandb", None)  # Importing it would fail.
    script("train", "model=boundary", *files, *BRIEF)
    (log,) = tmp_path.glob("outputs/*/*/logs/*/metrics.csv")
    assert {"train/loss", "val/m_iou"} < set(log.read_text().splitlines()[0].split(","))
