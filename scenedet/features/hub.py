"""Pretrained models' files, from a folder, from an earlier download, or from Hugging Face."""

import logging
from contextlib import suppress
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.features.cache import digest, file_identity

WEIGHTS_FILE = "model.safetensors"
# A publisher may replace a model under its name. These commits are the ones that were tested.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "google/flan-t5-small": "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
    "timm/mobilenetv3_large_100.ra_in1k": "96f46a1c52932f27492dff66c72378eb99b443a7",
    "timm/resnet50.a1_in1k": "767268603ca0cb0bfe326fa87277f19c419566ef",
    "timm/vit_small_patch14_dinov2.lvd142m": "4610ca143709d58a633b6397a74412c2c3842454",
}
log = logging.getLogger(__name__)


def model_folder(model: str, *files: str, otherwise: str = "") -> Path:
    """A folder that holds `files` of `model`, which is a folder itself or a Hugging Face name.

    Files that are here already cost no request. `otherwise` ends the message of a failure with
    another way out, such as "give subtitles with --transcript".
    """
    if (folder := Path(model).expanduser()).is_dir():
        if missing := [name for name in files if not (folder / name).is_file()]:
            raise ScenedetError(f"the model folder {folder} has no {missing[0]}")
        return folder
    import huggingface_hub as hub

    revision = REVISIONS.get(model)
    try:
        found = [hub.try_to_load_from_cache(model, name, revision=revision) for name in files]
        if not all(isinstance(path, str) for path in found):
            # With no connection this fails at once. A download would retry, noisily, for 20 s.
            hub.get_hf_file_metadata(hub.hf_hub_url(model, files[0], revision=revision))
            log.info("downloading %s, once", model)
            found = [hub.hf_hub_download(model, name, revision=revision) for name in files]
    except Exception as error:  # The hub's and its HTTP client's errors share no base class.
        raise ScenedetError(
            f"cannot download {model} ({_reason(error)}): connect once, or copy "
            "~/.cache/huggingface from a machine that has run `scenedet download`"
            + (f", or {otherwise}" if otherwise else "")
        ) from error
    return Path(str(found[0])).parents[len(Path(files[0]).parts) - 1]


def model_identity(model: str, file: str = "config.json") -> str:
    """For cache keys: it changes with a folder's content, and with the commit behind a name.

    To learn the commit of a model that is not pinned, its `file` is downloaded once.
    """
    if (folder := Path(model).expanduser()).is_dir():
        paths = sorted(path for path in {*folder.glob("*"), folder / file} if path.is_file())
        return digest(*map(file_identity, paths))
    with suppress(ScenedetError):  # Whoever needs the model itself will say why it is not there.
        return f"{model}@{REVISIONS.get(model) or model_folder(model, file).name}"
    return model


def _reason(error: BaseException) -> str:
    cause = error.__cause__ or error
    return str(cause).strip().partition("\n")[0][:100] or type(cause).__name__
