"""Spread videos over a Ray cluster, or over a Ray that stays on this machine."""

import logging
import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from types import ModuleType

from scenedet.errors import ScenedetError, needing_packages
from scenedet.media.video import allowed_cores
from scenedet.pipeline.batch.local import Outcomes, Work, attempt
from scenedet.timeline import Segmentation

_CHECKED_RAY = "2.61"  # as in setup.cfg; docs/install.md says what to read before raising it
_LOOPBACK = "127.0.0.1"
_RETRIES, _TASKS_PER_CORE = 3, 4
_POLL_SECONDS, _CONNECT_SECONDS = 0.1, 10
log = logging.getLogger("scenedet")


def start_local(cores: int | None = None) -> str:
    """Start a Ray that listens on loopback and contacts no other host, and return its address."""
    # The first is Ray's switch for a single machine. Both are read by every process that it starts.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    ray = _imported()
    if not ray.__version__.startswith(f"{_CHECKED_RAY}."):
        raise ScenedetError(
            f"only Ray {_CHECKED_RAY} is known to stay on this machine, and this is "
            f"{ray.__version__}: install that one, or give the address of a cluster of your own"
        )
    ray._private.ray_constants.ENABLE_RAY_CLUSTER = False  # Ray may have read it already.
    with _without_api_server(ray):
        context = ray.init(
            "local",
            num_cpus=cores,
            include_dashboard=False,
            logging_level=logging.ERROR,
            _node_ip_address=_LOOPBACK,
        )
    return context.address_info["gcs_address"]


@contextmanager
def _without_api_server(ray: ModuleType) -> Iterator[None]:
    """The process for the dashboard and the usage statistics, which tasks do not need.

    Even with both turned off, it asks the clouds' metadata addresses where it runs, and no setting
    keeps it from starting. So this replaces a private method, and Ray's version is capped.
    """
    node = ray._private.node.Node
    start, node.start_api_server = node.start_api_server, lambda *_, **__: None
    try:
        yield
    finally:
        node.start_api_server = start


@contextmanager
def connected(address: str, least_cores: int = 1) -> Iterator[None]:
    """Join the cluster at `HOST:PORT` or `auto`, or with `local` start one for this block."""
    ray = _imported()
    import psutil  # Ray brings it.

    others = set(psutil.Process().children(recursive=True))
    try:
        if address == "local":
            start_local(max(allowed_cores(), least_cores))
        else:
            _join(address)
        yield
    except KeyboardInterrupt:
        # Ray's own shutdown takes seconds, and a busy worker outlives it.
        for process in set(psutil.Process().children(recursive=True)) - others:
            with suppress(psutil.Error):
                process.kill()
        raise
    ray.shutdown()


def on_cluster(work: Work, videos: Sequence[Path], workers: int | None) -> Outcomes:
    """One task a video, on `workers` cores. The task of a worker that dies is given to another.

    Results come back to this process, so however often a task starts, its video is delivered once.
    """
    ray, cores = _imported(), workers or 1
    task = ray.remote(num_cpus=cores, max_retries=_RETRIES)(_task)
    shared, waiting = ray.put(work), iter(videos)
    running: dict[object, Path] = {}
    while True:
        # Enough to fill the cluster and make it grow, and not a whole archive's results.
        room = _TASKS_PER_CORE * int(ray.cluster_resources().get("CPU", 1)) - len(running)
        for video in islice(waiting, max(room, not running)):
            running[task.remote(shared, video.absolute(), cores)] = video
        if not running:
            return
        for done in ray.wait(list(running), timeout=_POLL_SECONDS)[0]:
            video = running.pop(done)
            try:
                outcome = ray.get(done)
            except ray.exceptions.RayError as error:
                reason = str(error).strip().splitlines()[-1][:200]
                outcome = ScenedetError(f"{video} failed on the cluster: {reason}")
            yield video, outcome


def _task(work: Work, video: Path, cores: int) -> Segmentation | ScenedetError:
    if not log.handlers:  # Ray passes a worker's standard error on to the command's.
        log.addHandler(logging.StreamHandler())
        log.setLevel(logging.INFO)
    return attempt(work, video, workers=cores)


def _join(address: str) -> None:
    host, _, port = address.removeprefix("ray://").rpartition(":")
    try:
        if address != "auto":  # Ray itself would keep trying for many minutes.
            if not (host and port.isdigit()):
                raise ValueError("give HOST:PORT, auto or local")
            socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()
        _imported().init(address, logging_level=logging.ERROR)
    except (OSError, OverflowError, ValueError, RuntimeError, ImportError) as error:
        reason = str(error).strip().partition("\n")[0][:160]
        raise ScenedetError(f"cannot join the Ray cluster at {address}: {reason}") from error


def _imported() -> ModuleType:
    with needing_packages("a cluster"):
        import ray
    return ray
