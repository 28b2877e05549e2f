"""Load a Whisper model into faster-whisper, by its name on Hugging Face or from a folder.

OpenAI's own weights are turned into 8-bit CTranslate2 ones, once, and without torch.
"""

import os
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.features.hub import model_folder
from scenedet.features.hub import model_identity as model_identity
from scenedet.features.networks.runtime import converted

if TYPE_CHECKING:
    from faster_whisper import WhisperModel

QUICK_AND_CAREFUL = "openai/whisper-base", "openai/whisper-small"
_OTHERWISE = "set SCENEDET_WHISPER to a folder with the model, or give --transcript"


def chosen_models(given: str | None = None) -> tuple[str, ...]:
    """A size alone, such as `base` or `large-v3`, is OpenAI's model of that size."""
    if not (model := given or os.environ.get("SCENEDET_WHISPER")):
        return QUICK_AND_CAREFUL
    return (model if "/" in model or Path(model).is_dir() else f"openai/whisper-{model}",)


def download_recogniser() -> None:
    """Make the chosen models ready for use without a network."""
    for model in chosen_models():
        prepared(model)


def prepared(model: str) -> Path:
    """The folder of the model in CTranslate2's form. Downloads and converts it if need be."""
    if (Path(model).expanduser() / "model.bin").is_file():
        # Without its own tokenizer, faster-whisper would fetch one.
        return model_folder(model, "config.json", "tokenizer.json")
    from scenedet.features.networks.whisper_weights import SOURCE_FILES, convert

    source = partial(model_folder, model, *SOURCE_FILES, otherwise=_OTHERWISE)
    name = f"whisper-{cache.digest(model_identity(model))}"
    return converted(name, f"the Whisper model {model}", source, convert)


@lru_cache(len(QUICK_AND_CAREFUL))
def loaded(folder: Path, workers: int = 1) -> WhisperModel:
    """So many threads may call it at once, and each call takes one core."""
    from faster_whisper import WhisperModel

    try:
        return WhisperModel(
            str(folder), "cpu", compute_type="int8", cpu_threads=1, num_workers=workers
        )
    except (RuntimeError, ValueError) as error:
        raise ScenedetError(f"cannot load {folder} as a Whisper model: {error}") from error
