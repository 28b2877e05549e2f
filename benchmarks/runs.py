"""Run `train.py` and `evaluate.py` for a benchmark, one run a core, and tabulate their scores."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from scenedet.media.video import allowed_cores

ROOT = Path(__file__).resolve().parent.parent
Metrics = dict[str, Any]


def run_all(script: str, runs: Mapping[str, Sequence[str]], out: Path) -> dict[str, Metrics]:
    """Each run's `metrics.json` and `seconds`. A run has its overrides, and a folder in `out`."""

    def run(name: str) -> Metrics:
        folder = out / name
        command = [sys.executable, str(ROOT / script), *runs[name]]
        command += [f"output_dir='{folder}'"]
        for earlier in [*folder.glob("checkpoints"), *folder.glob("fold_*/checkpoints")]:
            shutil.rmtree(earlier)  # A resumed run would report the code of an earlier day.
        one_core = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        start = time.perf_counter()
        done = subprocess.run(command, env=one_core, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{' '.join(command)}\n{done.stderr}")
        seconds = time.perf_counter() - start
        print(f"{name}: {seconds:.0f} s", file=sys.stderr)
        return json.loads((folder / "metrics.json").read_text()) | {"seconds": seconds}

    with ThreadPoolExecutor(allowed_cores()) as pool:
        return dict(zip(runs, pool.map(run, runs), strict=True))


def markdown(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    cells = ([f"{c:.3f}" if isinstance(c, float) else str(c) for c in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)
