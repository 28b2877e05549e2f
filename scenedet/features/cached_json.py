"""Cache entries that hold plain values in place of arrays."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from scenedet.features import cache


def cached_json(entry: Path, compute: Callable[[], object]) -> Any:
    """What `compute` gives, as JSON gives it back: tuples become lists."""
    arrays = cache.cached(
        entry, lambda: {"json": np.frombuffer(json.dumps(compute()).encode(), "u1")}
    )
    return json.loads(arrays["json"].tobytes())
