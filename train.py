"""Train a model: `python train.py model=siamese data=planet_earth fold=3`."""

from pathlib import Path

from scenedet.cli.scripts import train

if __name__ == "__main__":
    train(Path(__file__).resolve().parent / "conf")
