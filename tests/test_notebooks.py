"""Each notebook, run from top to bottom in a Jupyter kernel of its own."""

import ast
import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.conftest import ROOT
from tests.newscasts import OVERRIDES, newscasts  # noqa: F401

SHOWS = {
    "news_features_and_ablation": ("without anchor", *["image/png"] * 3),
    "from_video_to_scenes": ("demo_0.mp4: 3 scenes", "data:image/"),
    "inside_the_siamese_model": ("m_iou", *["image/png"] * 6),
}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_and_holds_no_logic(path, tmp_path, monkeypatch, request):
    book = nbformat.read(path, 4)
    cells = [cell for cell in book.cells if cell.cell_type == "code"]
    code = ast.parse(re.sub(r"(?m)^%.*", "", "\n".join(cell.source for cell in cells)))
    logic = (
        ast.FunctionDef,
        ast.ClassDef,
        ast.Lambda,
        ast.For,
        ast.While,
        ast.If,
        ast.comprehension,
    )
    assert not any(isinstance(node, logic) for node in ast.walk(code))

    for cell in cells:
        if "parameters" in cell.metadata.get("tags", ()):  # the tests' own, shorter newscasts
            data = [*OVERRIDES, f"data.root={request.getfixturevalue('newscasts').root}"]
            cell.source += f"\ndata, seeds = {data}, 1\nmodel[1] = model[1].replace('100', '10')"
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for folder in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # not the user's own kernels and history
        monkeypatch.setenv(folder, str(tmp_path / "jupyter"))
    NotebookClient(book, timeout=400).execute(cwd=str(tmp_path))
    nbformat.write(book, tmp_path / path.name)
    outputs, expected = str([cell.outputs for cell in cells]), SHOWS[path.stem]
    assert [text for text in expected if outputs.count(text) < expected.count(text)] == []
