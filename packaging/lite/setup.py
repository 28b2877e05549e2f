"""scenedet-lite: the same source as scenedet, with the requirements of detection alone.

Everything here is read from the full package's setup.cfg, so that nothing is listed twice.
"""

import runpy
import shutil
from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.sdist import sdist

# In a clone the source lies two folders up. A source archive holds a copy of it.
SOURCE = Path("source") if Path("source").is_dir() else Path("../..")
LAST_LINE = "# The light package, packaging/lite, needs only the lines above."


class SourceArchive(sdist):
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, [name for name in files if Path(name).name == name])
        copy, caches = Path(base_dir, "source"), shutil.ignore_patterns("__pycache__")
        shutil.copytree(SOURCE / "scenedet", copy / "scenedet", ignore=caches)
        for name in ("setup.cfg", "README.md", "LICENSE"):
            shutil.copy(SOURCE / name, copy)


def parsed(text: str) -> ConfigParser:
    (config := ConfigParser()).read_string(text)
    return config


def lines(value: str) -> list[str]:
    return value.strip().splitlines()


text = (SOURCE / "setup.cfg").read_text(encoding="utf-8")
full, light = parsed(text), parsed(text[: text.index(LAST_LINE)])
setup(
    name="scenedet-lite",
    version=runpy.run_path(str(SOURCE / "scenedet" / "version.py"))["__version__"],
    description=f"{full['metadata']['description']}: detection alone, without torch",
    long_description=(SOURCE / "README.md").read_text(encoding="utf-8"),
    long_description_content_type=full["metadata"]["long_description_content_type"],
    license=full["metadata"]["license"],
    classifiers=lines(full["metadata"]["classifiers"]),
    python_requires=full["options"]["python_requires"],
    install_requires=lines(light["options"]["install_requires"]),
    package_dir={"scenedet": (SOURCE / "scenedet").as_posix()},
    packages=find_packages(str(SOURCE), include=["scenedet", "scenedet.*"]),
    package_data={name: value.split(", ") for name, value in full["options.package_data"].items()},
    entry_points={name: lines(value) for name, value in full["options.entry_points"].items()},
    cmdclass={"sdist": SourceArchive},
)
