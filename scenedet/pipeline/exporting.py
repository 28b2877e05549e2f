"""Write a result in the format that the output's extension names."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.files import PathLike
from scenedet.formats import output
from scenedet.formats.embeddings import Embeddings
from scenedet.formats.receipts import ANY, Receipt, fingerprint, key
from scenedet.media.transcript import transcript_beside
from scenedet.media.video import Progress
from scenedet.media.write.chapter_copy import write_chapter_copy
from scenedet.pipeline.details import with_details
from scenedet.pipeline.targets import CLIPS, EMBEDDINGS, PAGE, Target, video_fields
from scenedet.timeline import Segmentation


def export(
    result: Segmentation,
    path: PathLike,
    *,
    video: PathLike | None = None,
    copy: bool = False,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> list[Path]:
    """Write chapters, a table, a timeline, the review page, thumbnails or clips; list the files.

    `video` is needed where the result does not know it. With `copy`, `path` becomes a copy of the
    recording with the segments inside as chapters. Without `overwrite`, a file that a person made
    or corrected is not replaced. `progress` follows the writing of clips.
    """
    if video:
        result = replace(result, video=Path(video))
    target = Target(
        os.fspath(path), video_fields(result.video or Path(Path(result.source).name)), copy
    )
    target.check()
    receipt = Receipt(corrections=result.source if result.is_human_made else None)
    return deliver(completed(result), target, receipt, (), overwrite, progress)


def completed(result: Segmentation) -> Segmentation:
    """With the text and keyframes that labels lack, and still known as corrected or not."""
    whole = with_details(result, result.transcript)
    if result.is_human_made:
        return replace(whole, edited=True) if result.made_by else whole
    if result.made_by and "checksum" in result.made_by:
        return replace(whole, made_by=result.made_by | {"checksum": whole.checksum})
    return whole


def check_inputs(paths: list[Path], inputs: Collection[str]) -> None:
    for path in paths:
        if key(path) in inputs:
            raise ScenedetError(f"cannot write {path}: it is one of the inputs")


def deliver(
    result: Segmentation,
    target: Target,
    receipt: Receipt,
    inputs: Collection[str],
    overwrite: bool,
    progress: Progress | None = None,
) -> list[Path]:
    """Write one output. `receipt` says what the result was made from; the files are added to it."""
    paths = target.paths(result)
    check_inputs(paths, inputs)
    if result.video:
        words = transcript_beside(result.video) if overwrite else None
        check_inputs([target.path, *paths], [key(path) for path in (result.video, words) if path])
    if dumps := output.TEXT_FORMATS.get(target.suffix):
        output.write_with_receipt(target.path, dumps(result), receipt, overwrite)
        return paths
    if (target.is_per_segment or target.is_copy) and not result.video:
        raise ScenedetError(f"cannot write {target.path} without the video of {result.source}")
    old = Receipt.of(target.path)
    for path in paths:
        if not overwrite and output.is_protected(path, old, receipt.corrections):
            raise output.refusal(path)
    ours = {name: prints for name, prints in old.files.items() if old.vouches_for(Path(name))}
    # Claimed beforehand, what a killed run leaves is known to be ours. A person's file that is
    # to be overwritten stays theirs until that has happened.
    claim = {key(p): [ANY] for p in paths if not output.is_protected(p, old, old.corrections)}
    Receipt(ours | claim, receipt.corrections or old.corrections).save(target.path)
    _write_media(result, target, paths, progress)
    written = {key(path): [fingerprint(path)] for path in paths}
    for name in ours.keys() - written.keys():  # from a run with more segments
        if name not in inputs and (overwrite or old.corrections in (None, receipt.corrections)):
            with suppress(OSError):
                Path(name).unlink()
    replace(receipt, files=written).save(target.path)
    return paths


def _write_media(
    result: Segmentation, target: Target, paths: list[Path], progress: Progress | None
) -> None:
    if target.suffix == PAGE:
        from scenedet.report.review import write_review

        write_review(result, target.path, result.video, result.transcript)
    elif target.suffix == EMBEDDINGS:
        Embeddings.of(result).save(target.path)
    elif result.video and target.is_copy:
        write_chapter_copy(result, result.video, target.path)
    elif result.video and target.suffix in CLIPS:
        from scenedet.media.write.clips import write_clips

        write_clips(result, result.video, paths, progress=progress)
    elif result.video:
        from scenedet.report.thumbnails import write_thumbnails

        write_thumbnails(result, result.video, paths)
