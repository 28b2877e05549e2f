"""Lightning's checkpoints, made whole or absent, and free of paths."""

import io
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning.callbacks import ModelCheckpoint
from pytorch_lightning.plugins import TorchCheckpointIO

from scenedet.files import PathLike, replacing


class WholeCheckpoints(TorchCheckpointIO):
    """Lightning's own writer moves files from the temporary folder, which a kill can interrupt."""

    def save_checkpoint(
        self, checkpoint: dict[str, Any], path: PathLike, storage_options: Any = None
    ) -> None:
        torch.save(checkpoint, content := io.BytesIO())  # torch would obscure a full disk
        with replacing(Path(path)) as scratch:
            scratch.write_bytes(content.getbuffer())


class OneCheckpoint(ModelCheckpoint):
    """Keeps one file: the best by `monitor`, or the last. It takes no path from a checkpoint."""

    def __init__(self, path: Path, monitor: str | None = None) -> None:
        super().__init__(
            path.parent,
            path.stem,
            monitor,
            mode="max",
            save_weights_only=bool(monitor),
            enable_version_counter=False,
        )

    def state_dict(self) -> dict[str, Any]:
        return {"score": self.best_model_score}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        path = self.format_checkpoint_name({})
        if state_dict["score"] is not None and Path(path).exists():
            self.best_model_score = self.kth_value = self.best_k_models[path] = state_dict["score"]
            self.best_model_path = self.kth_best_model_path = path
