"""Pretrained models' files, from a folder, from an earlier download, or from Hugging Face."""

import logging
from pathlib import Path

from scenedet.errors import ScenedetError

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

    try:
        found = [hub.try_to_load_from_cache(model, name) for name in files]
        if not all(isinstance(path, str) for path in found):
            # With no connection this fails at once. A download would retry, noisily, for 20 s.
            hub.get_hf_file_metadata(hub.hf_hub_url(model, files[0]))
            log.info("downloading %s, once", model)
            found = [hub.hf_hub_download(model, name) for name in files]
    except Exception as error:  # The hub's and its HTTP client's errors share no base class.
        raise ScenedetError(
            f"cannot download {model} ({_reason(error)}): connect once, or copy "
            "~/.cache/huggingface from a machine that has run `scenedet download`"
            + (f", or {otherwise}" if otherwise else "")
        ) from error
    return Path(str(found[0])).parents[len(Path(files[0]).parts) - 1]


def _reason(error: BaseException) -> str:
    cause = error.__cause__ or error
    return str(cause).strip().partition("\n")[0][:100] or type(cause).__name__
