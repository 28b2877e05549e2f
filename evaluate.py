"""Score a model: `python evaluate.py checkpoint=scenes data=ovsd`."""

from pathlib import Path

from scenedet.cli.scripts import evaluate

if __name__ == "__main__":
    evaluate(Path(__file__).resolve().parent / "conf")
