"""What a sweep's job on cached features costs outside `Trainer.fit` and imports.

    SCENEDET_DATA=DIR python -m benchmarks.sweep_job [--cpu-time] [OVERRIDE]...

It runs a real sweep in this process. The first job of each model pays for the imports and is left
out. A job lasts from the end of the one before, so Hydra's own work counts.
"""

import argparse
import io
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stdout
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
from pytorch_lightning import Trainer

from benchmarks.runs import ROOT, markdown
from scenedet.training import scripts, train

MODELS = ("siamese", "boundary")
_JOBS = 4


def jobs(model: str, overrides: list[str], clock: Callable[[], float]) -> list[Counter]:
    """For each job, the time at its end and the seconds in two of its parts."""
    spent: list[Counter] = [Counter()]

    def timed(part: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **keywords: Any) -> Any:
            start, result = clock(), function(*arguments, **keywords)
            spent[-1].update({part: clock() - start})
            if part == "job":
                spent[-1].update(end=clock())
                spent.append(Counter())
            return result

        return wrapper

    with (
        TemporaryDirectory() as folder,
        patch.object(Trainer, "fit", timed("fit", Trainer.fit)),
        patch.object(train, "tune", timed("tuning", train.tune)),
        patch.object(scripts, "_job", timed("job", scripts._job)),
        redirect_stdout(io.StringIO()),
    ):
        sweep = [f"model={model}", "data=planet_earth", f"fold=range({_JOBS})"]
        sys.argv[1:] = ["-m", *sweep, "trainer.max_epochs=1", f"output_dir={folder}", *overrides]
        scripts.train_script(ROOT / "conf")
    return spent[:-1]


def main(overrides: list[str], cpu_time: bool) -> None:
    rows = []
    for model in MODELS:
        first, *rest = jobs(model, overrides, time.process_time if cpu_time else time.perf_counter)
        whole = np.diff([job["end"] for job in (first, *rest)])
        outside = np.median(whole - [job["fit"] for job in rest])
        rows.append([model, f"{outside:.2f}", f"{np.median([j['tuning'] for j in rest]):.2f}"])
    print(markdown(["model", "seconds outside training", "of which tuning"], rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*")
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    main(**vars(parser.parse_args()))
