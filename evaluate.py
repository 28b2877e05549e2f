"""Score a model: `python evaluate.py checkpoint=scenes data=ovsd`."""

from pathlib import Path

from scenedet.training.hydra.scripts import evaluate_script

if __name__ == "__main__":
    evaluate_script(Path(__file__).resolve().parent / "conf")
