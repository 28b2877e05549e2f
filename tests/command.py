"""Run the `scenedet` command, and make results for it to export."""

import io
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import settings

from scenedet.cli.commands import run
from scenedet.timeline import Segmentation, even_shots

BIN = Path(sys.executable).parent
NTSC, FILM = Fraction(30000, 1001), Fraction(24000, 1001)
quick = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def scenedet_command(*arguments):
    """In this process, which spares each test the imports."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace"), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = run([*map(str, arguments)])
    out.seek(0)
    return subprocess.CompletedProcess(arguments, status, out.read(), err.getvalue())


def succeeds(*arguments):
    result = scenedet_command(*arguments)
    assert result.returncode == 0, result.stderr
    return result


def assert_one_line(result, message):
    assert result.returncode == 1 and not result.stdout
    [line] = result.stderr.splitlines()
    assert line.startswith("error: ") and message in line


def made_result(edges, rate=Fraction(25), titles=(), **more):
    """Scenes of one shot each between the given frames, as a detector would give them."""
    shots = Segmentation.of_shots("film.mp4", rate, even_shots(edges, rate))
    result = shots.grouped(range(len(edges) - 1))
    titled = [replace(s, title=t) for s, t in zip(result.segments, titles, strict=False)]
    segments = (*titled, *result.segments[len(titled) :])
    return replace(result, segments=segments, made_by={"version": "0.1.0"}, **more)


def frame_edges(result):
    return [result.segments[0].start_frame, *(s.end_frame for s in result.segments)]
