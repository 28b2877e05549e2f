"""Load a Whisper model into faster-whisper, by its name on Hugging Face or from a folder.

OpenAI's own weights are turned into 8-bit CTranslate2 ones, once. Later runs import no torch.
"""

import logging
import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.features.hub import model_folder
from scenedet.files import holding
from scenedet.media.video import allowed_cores

if TYPE_CHECKING:
    from faster_whisper import WhisperModel

DEFAULT_MODEL = "openai/whisper-small"
_COPIED = ["tokenizer.json", "preprocessor_config.json"]
_FILES = ["config.json", "generation_config.json", "tokenizer_config.json", *_COPIED]
_OTHERWISE = "set SCENEDET_WHISPER to a folder with the model, or give --transcript"
log = logging.getLogger(__name__)


def chosen_model(given: str | None = None) -> str:
    """A size alone, such as `base` or `large-v3`, is OpenAI's model of that size."""
    model = given or os.environ.get("SCENEDET_WHISPER") or DEFAULT_MODEL
    return model if "/" in model or Path(model).is_dir() else f"openai/whisper-{model}"


def model_identity(model: str) -> str:
    """A folder's content can change under its name."""
    folder = Path(model).expanduser()
    files = sorted(path for path in folder.glob("*") if path.is_file())
    return cache.digest(*map(cache.file_identity, files)) if files else model


def download_recogniser() -> None:
    """Make the chosen model ready for use without a network."""
    prepared(chosen_model())


def prepared(model: str) -> Path:
    """The folder of the model in CTranslate2's form. Downloads and converts it if need be."""
    if (Path(model).expanduser() / "model.bin").is_file():
        # Without its own tokenizer, faster-whisper would fetch one.
        return model_folder(model, "config.json", "tokenizer.json")
    folder = (
        user_cache_path("scenedet") / "networks" / f"whisper-{cache.digest(model_identity(model))}"
    )
    if not folder.is_dir():
        weights = model_folder(model, *_FILES, "model.safetensors", otherwise=_OTHERWISE)
        try:
            with holding(folder.with_suffix(".lock")):
                if not folder.is_dir():
                    log.info("preparing %s for this machine, once", model)
                    _convert(weights, folder)
        except Exception as error:  # Transformers, safetensors and the disk share no error class.
            reason = str(error).strip().partition("\n")[0][:150]
            raise ScenedetError(f"cannot prepare {model} as a Whisper model: {reason}") from error
    return folder


@lru_cache(1)
def loaded(folder: Path) -> "WhisperModel":
    from faster_whisper import WhisperModel

    try:
        return WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=allowed_cores())
    except (RuntimeError, ValueError) as error:
        raise ScenedetError(f"cannot load {folder} as a Whisper model: {error}") from error


def _convert(weights: Path, folder: Path) -> None:
    from ctranslate2.converters import TransformersConverter
    from transformers.utils import logging as transformers_logging

    transformers_logging.disable_progress_bar()
    converter = TransformersConverter(str(weights), copy_files=_COPIED)
    scratch = folder.with_suffix(".partial")  # The next try replaces what a killed one left.
    converter.convert(str(scratch), quantization="int8", force=True)
    scratch.rename(folder)
