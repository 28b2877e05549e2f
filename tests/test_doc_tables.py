import re

import pytest

from benchmarks import docs
from tests.conftest import ROOT

PAGE = """Before.

<!-- benchmarks.toy $WORD #2 -->
| old |
| --- |
| 0.1 |

| a table | of prose |

<!-- benchmarks.toy $WORD -->

After.
"""
TOY = """
import pathlib, sys
with open("calls", "a") as calls:
    calls.write("once")
print("chatter", "| first |", "", f"| {sys.argv[1]} |", r"| \\1 |", sep="\\n")
pathlib.Path("outputs/toy").mkdir(parents=True, exist_ok=True)
for name in ("shown", "other"):
    pathlib.Path(f"outputs/toy/{name}.png").write_text("new")
sys.exit(sys.argv[1] == "fails")
"""


@pytest.fixture
def project(tmp_path):
    files = {"docs/a.md": PAGE, "docs/shown.png": "old", "benchmarks/toy.py": TOY}
    for name, text in (files | {"benchmarks/__init__.py": ""}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_a_table_may_go_to_a_csv_file(project):
    page = "<!-- benchmarks.toy `a`|b #2 > results/toy.csv -->\n"
    (project / "docs/a.md").write_text(page)
    docs.main([], False, project)
    assert (project / "docs/a.md").read_text() == page
    assert (project / "results/toy.csv").read_text() == "a,b\n"


def test_marked_tables_and_figures_are_rewritten_in_place(project, monkeypatch):
    monkeypatch.setenv("WORD", "two words")
    docs.main([], False, project)
    expected = PAGE.replace("| old |\n| --- |\n| 0.1 |", "| two words |\n| \\1 |")
    assert (project / "docs/a.md").read_text() == expected.replace("D -->\n", "D -->\n| first |\n")
    assert (project / "calls").read_text() == "once"
    assert [path.read_text() for path in project.glob("docs/*.png")] == ["new"]


@pytest.mark.parametrize(("word", "number"), [("fails", "#2"), ("works", "#3")])
def test_a_benchmark_that_fails_changes_nothing(project, monkeypatch, word, number):
    monkeypatch.setenv("WORD", word)
    (project / "docs/a.md").write_text(page := PAGE.replace("#2", number))
    with pytest.raises(SystemExit, match="unchanged"):
        docs.main([], False, project)
    assert (project / "docs/a.md").read_text() == page


def test_each_marker_names_a_benchmark():
    modules = {command.split()[0] for command in docs.commands()}
    assert {"boundary", "table1"} <= modules <= {path.stem for path in ROOT.glob("benchmarks/*.py")}


def test_each_table_of_scene_scores_has_a_marker():
    unmarked = docs.MARKED.sub("", (ROOT / "docs/results.md").read_text("utf-8"))
    assert not re.findall(r"(?m)^\|.*\d\.\d.*", unmarked)
