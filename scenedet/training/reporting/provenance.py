"""What it takes to repeat a run, written before the run begins."""

import platform
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from omegaconf import DictConfig, OmegaConf

from scenedet.errors import ScenedetError
from scenedet.files import read_bytes, write_text

# Other programs use these names too. Ours always hold these words.
_MARKS = {
    "config.yaml": b"output_dir: ",
    "packages.txt": b"# Python ",
    "metrics.json": b'"protocol"',
}


def begin_run(config: DictConfig, folder: Path) -> None:
    """Remove an earlier `metrics.json`, so that the file always marks a finished run."""
    found = {name: read_bytes(folder / name) for name in _MARKS if (folder / name).exists()}
    for name, content in found.items():
        if content and _MARKS[name] not in content:
            raise ScenedetError(f"{folder / name} is not from scenedet: give another output_dir")
    (folder / "metrics.json").unlink(missing_ok=True)
    spares_training = "trainer" not in config and b"\ntrainer:" in found.get("config.yaml", b"")
    prefix = "evaluation-" * spares_training
    write_text(folder / f"{prefix}config.yaml", OmegaConf.to_yaml(config, resolve=True))
    write_text(folder / f"{prefix}packages.txt", _packages())


@cache
def _packages() -> str:
    """In the form that `pip install -r` takes. Of two copies, the first on the path is in use."""
    headers = [distribution.metadata for distribution in distributions()]
    versions = {h["Name"].lower(): h["Version"] for h in reversed(headers) if "Name" in h}
    machine = f"# Python {platform.python_version()} on {platform.system()} {platform.machine()}\n"
    return machine + "".join(f"{name}=={version}\n" for name, version in sorted(versions.items()))
