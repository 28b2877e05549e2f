"""The models that ship with the package, one folder each."""

from pathlib import Path

FOLDER = Path(__file__).parent
SHOTS = FOLDER / "shots"
GRAPHS = FOLDER / "graphs"
TITLES = FOLDER / "titles"
