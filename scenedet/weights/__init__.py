"""The models that ship with the package, one folder each."""

from pathlib import Path

SCENES = Path(__file__).parent / "scenes"
SHOTS = Path(__file__).parent / "shots"
