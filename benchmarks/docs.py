"""Run the benchmarks behind the manual's tables, and rewrite each table in place.

    python -m benchmarks.docs [--list] [MODULE]...

The line `<!-- benchmarks.MODULE ARGUMENTS #2 -->` above a table says that it is the second which
that command prints. If it ends in `> FILE.csv`, the table goes to that file instead. A figure that
the command writes to `outputs/MODULE/` replaces its namesake in `docs/`.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.runs import ROOT
from scenedet.files import write_text
from scenedet.formats.spreadsheet import csv_text

_TABLE = r"(?:^\|.*\n?)+"
MARKED = re.compile(
    rf"^(?P<marker><!-- benchmarks\.(?P<command>.+?)(?: #(?P<number>\d+))?"
    rf"(?: > (?P<file>\S+\.csv))? -->\n)(?:\n?{_TABLE})?",
    re.M,
)


def pages(root: Path = ROOT) -> list[Path]:
    return sorted([*root.glob("*.md"), *root.glob("docs/*.md"), *root.glob("scenedet/**/*.md")])


def commands(root: Path = ROOT) -> list[str]:
    texts = (page.read_text("utf-8") for page in pages(root))
    return list(
        dict.fromkeys(found["command"] for text in texts for found in MARKED.finditer(text))
    )


def regenerate(command: str, root: Path = ROOT) -> None:
    """Changes nothing unless the command succeeds and prints every table that is asked of it."""
    module, *arguments = map(os.path.expandvars, shlex.split(command))
    run = [sys.executable, "-m", f"benchmarks.{module}", *arguments]
    printed = subprocess.run(run, cwd=root, stdout=subprocess.PIPE, text=True, check=True).stdout
    tables = re.findall(_TABLE, printed, re.M)

    files: dict[Path, str] = {}

    def renewed(old: re.Match[str]) -> str:
        if old["command"] != command:
            return old[0]
        if not 1 <= (number := int(old["number"] or 1)) <= len(tables):
            raise LookupError(f"it printed no table {number}")
        if old["file"]:
            files[root / old["file"]] = as_csv(tables[number - 1])
            return old["marker"]
        return old["marker"] + tables[number - 1].rstrip("\n") + "\n"

    texts = {page: MARKED.sub(renewed, page.read_text("utf-8")) for page in pages(root)}
    for page, text in texts.items():
        if text != page.read_text("utf-8"):
            write_text(page, text)
            print(f"rewrote {page.relative_to(root)}: read the text around its tables again")
    for file, text in files.items():
        write_text(file, text)
    for figure in root.glob(f"outputs/{module}/*.png"):
        if (shown := root / "docs" / figure.name).exists():
            shutil.copyfile(figure, shown)


def as_csv(table: str) -> str:
    header, _, *rows = (line.strip()[1:-1].split("|") for line in table.splitlines())
    return csv_text([cell.strip().replace("`", "") for cell in row] for row in (header, *rows))


def main(modules: Sequence[str], list_only: bool, root: Path = ROOT) -> None:
    known = commands(root)
    if unknown := set(modules) - {command.split()[0] for command in known}:
        raise SystemExit(f"no table comes from benchmarks.{min(unknown)}")
    failures = []
    for command in known:
        if modules and command.split()[0] not in modules:
            continue
        print(f"python -m benchmarks.{command}", flush=True)
        try:
            if not list_only:
                regenerate(command, root)
        except (subprocess.CalledProcessError, LookupError) as error:
            failures.append(f"the tables of benchmarks.{command} are unchanged: {error}")
    if failures:
        raise SystemExit("\n".join(failures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("modules", nargs="*", metavar="MODULE", help="all, unless given")
    parser.add_argument("--list", dest="list_only", action="store_true", help="run nothing")
    main(**vars(parser.parse_args()))
