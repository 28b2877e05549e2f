"""Where the feature cache is, and how much of the disk it takes. It imports nothing heavy."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from scenedet.errors import ScenedetError

_DEFAULT_GB = "10"
# The user may keep other things in the folder, so only names of our own making are touched.
_ENTRY = re.compile(r"[\w-]+-[0-9a-f]{32}(\.\w+)*")
_SCRATCH = re.compile(r"\.[0-9a-f]{32}\.partial.*|\.[\w-]+-[0-9a-f]{32}[.\w]*\.lock")
_DAY_SECONDS = 86400
_SPARE_SHARE = 0.1

_room: dict[tuple[Path, int], float] = {}  # bytes to store before a folder is measured again


class _Item(NamedTuple):
    used: float
    size: int
    path: Path


def cache_folder() -> Path:
    given = os.environ.get("SCENEDET_CACHE")
    return Path(given).expanduser() if given else user_cache_path("scenedet") / "features"


def cap_bytes() -> int:
    given = os.environ.get("SCENEDET_CACHE_GB") or _DEFAULT_GB
    with suppress(ValueError, OverflowError):
        if float(given) >= 0:
            return round(float(given) * 1e9)
    raise ScenedetError(f"SCENEDET_CACHE_GB must be a number of gigabytes, not '{given}'")


def size_bytes() -> int:
    return sum(item.size for item in _items())


def clear() -> int:
    """Delete every entry, and return the bytes freed. What is being written now is left."""
    freed = 0
    for item in _items():
        if _ENTRY.fullmatch(item.path.name) or _is_abandoned(item):
            try:
                _delete(item.path)
            except OSError as error:
                raise ScenedetError(f"cannot delete {item.path}: {error.strerror}") from error
            freed += item.size
    return freed


def note_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def note_stored(path: Path) -> None:
    """Keep the cap. Listing a large folder after every entry would make a batch quadratic."""
    cap = cap_bytes()
    key = cache_folder(), cap
    with suppress(OSError):
        _room[key] = _room.get(key, 0) - path.stat().st_size
        if _room[key] < 0:
            _room[key] = min(cap - _evict(cap, kept=path), _SPARE_SHARE * cap)


def _evict(cap: int, kept: Path) -> int:
    """Delete the entries that were used longest ago, and return the size of the rest."""
    items = sorted(_items())
    size = sum(item.size for item in items)
    target = cap if size <= cap else (1 - _SPARE_SHARE) * cap
    for item in items:
        if _is_abandoned(item) or (size > target and item.path != kept and not _is_in_use(item)):
            with suppress(OSError):
                _delete(item.path)
                size -= item.size
    return size


def _is_in_use(item: _Item) -> bool:
    """Training reads keyframe videos and generated data sets long after it has asked for them."""
    is_loaded_at_once = item.path.suffix not in (".mp4", "") and _ENTRY.fullmatch(item.path.name)
    return not is_loaded_at_once and time.time() - item.used < 7 * _DAY_SECONDS


def _is_abandoned(item: _Item) -> bool:
    return bool(_SCRATCH.fullmatch(item.path.name)) and time.time() - item.used > _DAY_SECONDS


def _items() -> Iterator[_Item]:
    for path in cache_folder().glob("*"):
        if _ENTRY.fullmatch(path.name) or _SCRATCH.fullmatch(path.name):
            with suppress(OSError):  # Another process may have just deleted it.
                files = path.rglob("*") if path.is_dir() else [path]
                yield _Item(path.stat().st_mtime, sum(file.stat().st_size for file in files), path)


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
