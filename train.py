"""Train a model: `python train.py model=siamese data=planet_earth fold=3`."""

from pathlib import Path

from scenedet.training.hydra.scripts import train_script

if __name__ == "__main__":
    train_script(Path(__file__).resolve().parent / "conf")
