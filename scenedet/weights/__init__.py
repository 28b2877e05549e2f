"""The models that ship with the package, one folder each."""

from pathlib import Path

SCENES = Path(__file__).parent / "scenes"
STORIES = Path(__file__).parent / "stories"
SHOTS = Path(__file__).parent / "shots"
