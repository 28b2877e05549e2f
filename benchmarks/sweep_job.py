"""What a sweep's job on cached features costs outside training and imports.

    SCENEDET_DATA=DIR python -m benchmarks.sweep_job [--cpu-time] [MODEL]...

It runs a real sweep in this process. The first job of each model pays for the imports and is left
out. A job lasts from the end of the one before, so Hydra's own work counts. Training is the
model's `prepare` and `Trainer.fit`; tuning the threshold or the number of scenes counts as outside.
"""

import argparse
import io
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stdout
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
from pytorch_lightning import Trainer

from benchmarks.runs import ROOT, markdown
from scenedet.training import train
from scenedet.training.hydra import scripts

# Training is cut short, as it is not what is measured.
_BRIEF = ("trainer.max_epochs=1", "model.batches.batches_per_epoch=10")
_FOLDS, _SEEDS = ("data=planet_earth", "fold=0,1,2"), ("data=news_captions", "seed=0,1")
_PARTS = ("fit", "learning", "tuning")
SWEEPS = {
    "siamese": (*_FOLDS, *_BRIEF),
    "boundary": (*_FOLDS, *_BRIEF),
    "news_net": (*_SEEDS, *_BRIEF, "model.batches.plain_share=0"),
    "news_forest": (*_SEEDS, "model.segmenter.context=gaussian_15"),
}


def jobs(model: str, clock: Callable[[], float]) -> list[dict[str, float]]:
    """For each job, the time at its end and the seconds in its parts."""
    spent: list[dict[str, float]] = [defaultdict(float)]

    def timed(part: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **keywords: Any) -> Any:
            start, result = clock(), function(*arguments, **keywords)
            spent[-1][part] += clock() - start
            if part == "job":
                spent[-1]["end"] = clock()
                spent.append(defaultdict(float))
            return result

        return wrapper

    with (
        TemporaryDirectory() as folder,
        patch.object(Trainer, "fit", timed("fit", Trainer.fit)),
        patch.object(train.Job, "_fitted", timed("learning", train.Job._fitted)),
        patch.object(train, "tune", timed("tuning", train.tune)),
        patch.object(scripts, "_job", timed("job", scripts._job)),
        redirect_stdout(io.StringIO()),
    ):
        sys.argv[1:] = ["-m", f"model={model}", *SWEEPS[model], f"output_dir={folder}"]
        scripts.train_script(ROOT / "conf")
    return spent[:-1]


def main(models: list[str], cpu_time: bool) -> None:
    rows = []
    for model in models or SWEEPS:
        first, *rest = jobs(model, time.process_time if cpu_time else time.perf_counter)
        whole = np.diff([job["end"] for job in (first, *rest)])
        fit, learning, tuning = ([job[part] for job in rest] for part in _PARTS)
        seconds = whole - learning, tuning, np.subtract(learning, fit)
        rows.append([model, *(f"{np.mean(each):.2f}" for each in seconds)])
    heading = ["model", "outside training, s", "of which tuning", "training before the first step"]
    print(markdown(heading, rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL")
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    main(**vars(parser.parse_args()))
