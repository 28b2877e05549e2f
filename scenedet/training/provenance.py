"""What it takes to repeat a run, written before the run begins."""

import platform
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from omegaconf import DictConfig, OmegaConf

from scenedet.files import write_text


def write_provenance(config: DictConfig, folder: Path) -> None:
    write_text(folder / "config.yaml", OmegaConf.to_yaml(config, resolve=True))
    write_text(folder / "packages.txt", _packages())


@cache
def _packages() -> str:
    """In the form that `pip install -r` takes. Of two copies, the first on the path is in use."""
    headers = [distribution.metadata for distribution in distributions()]
    versions = {
        each["Name"].lower(): each["Version"] for each in reversed(headers) if "Name" in each
    }
    machine = f"# Python {platform.python_version()} on {platform.system()} {platform.machine()}\n"
    return machine + "".join(f"{name}=={version}\n" for name, version in sorted(versions.items()))
