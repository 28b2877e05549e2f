"""The text formats by extension, and the protection of files that must not be replaced."""

from collections.abc import Callable
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import replacing
from scenedet.formats import edit_list, ffmetadata, json_file, scene_csv, subrip, webvtt, youtube
from scenedet.formats.receipts import (
    Receipt,
    content_fingerprint,
    fingerprint,
    is_untouched_result,
    key,
    remember_as_detected,
)
from scenedet.timeline import Segmentation

SEGMENT_FORMATS: dict[str, Callable[[Segmentation], str]] = {
    ".json": json_file.dumps,
    ".jsonl": json_file.dumps_lines,
    ".csv": scene_csv.dumps,
    ".vtt": webvtt.dumps,
    ".ffmeta": ffmetadata.dumps,
    ".txt": youtube.dumps,
    ".otio": edit_list.dumps_otio,
    ".edl": edit_list.dumps_edl,
}
SUBTITLES = ".srt"
TEXT_FORMATS = SEGMENT_FORMATS | {SUBTITLES: subrip.dumps}
_PAGE_MARK = b'<meta name="generator" content="scenedet">'


def is_protected(path: Path, receipt: Receipt, corrections: str | None = None) -> bool:
    """Whether replacing the file could lose a person's work.

    What was exported from `corrections` may be exported from them again.
    """
    try:
        if not path.is_file() or not path.stat().st_size:
            return False
        if receipt.vouches_for(path):
            return receipt.corrections not in (None, corrections)
        if path.suffix.lower() == ".html" and not receipt.files:
            with path.open("rb") as file:
                return _PAGE_MARK not in file.read(1000)
        if path.suffix.lower() == ".json":
            return json_file.read(path).is_human_made
        return not is_untouched_result(path)
    except ScenedetError:
        return True
    except OSError as error:
        raise ScenedetError(f"cannot write {path}: {error.strerror}") from error


def refusal(path: Path) -> ScenedetError:
    return ScenedetError(
        f"{path} exists and is not an uncorrected scenedet result; "
        "choose another name, or pass --overwrite"
    )


def check_target(path: Path, overwrite: bool = False) -> None:
    if not overwrite and is_protected(path, Receipt.of(path)):
        raise refusal(path)


def write(result: Segmentation, path: Path) -> None:
    _store(path, TEXT_FORMATS[path.suffix.lower()](result).encode())


def write_with_receipt(path: Path, text: str, new: Receipt, overwrite: bool = False) -> None:
    """Write unless a person's work would go. A file that already has this text is left alone."""
    content, old = text.encode(), Receipt.of(path)
    before, after = fingerprint(path), content_fingerprint(content)
    if before != after:
        if not overwrite and is_protected(path, old, new.corrections):
            raise refusal(path)
        # Killed at any moment, the file is the old one or the new, and this covers both.
        claim = [after, *[before] * old.vouches_for(path)]
        Receipt({key(path): claim}, new.corrections or old.corrections).save(path)
        _store(path, content)
    Receipt({key(path): [after]}, new.corrections, new.note).save(path)
    if new.corrections is None and path.suffix.lower() != ".json":
        remember_as_detected(after)


def _store(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)
