"""Write a result in the format that the output's extension names."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from os.path import realpath
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.features.programme import Programme
from scenedet.features.recording import Recording
from scenedet.features.text.encoders import MULTILINGUAL
from scenedet.files import PathLike, Replacing
from scenedet.formats.embeddings import Embeddings
from scenedet.formats.ledger import Origin
from scenedet.formats.text import TEXT_FORMATS
from scenedet.media.source import content_checksum
from scenedet.media.transcript import transcript_beside
from scenedet.media.video import Progress
from scenedet.media.write.chapter_copy import write_chapter_copy
from scenedet.pipeline.details import with_details
from scenedet.pipeline.embeddings import with_embeddings
from scenedet.pipeline.matching import check_copy
from scenedet.pipeline.moved_text import with_moved_text
from scenedet.pipeline.targets import CLIPS, EMBEDDINGS, PAGE, PREVIEW, Target, video_fields
from scenedet.tasks import task_named
from scenedet.timeline import Segment, Segmentation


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
        check_copy(result, Recording(Path(video)))
        result = replace(result, video=Path(video))
    fields = video_fields(result.video or Path(Path(result.source).name))
    (target := Target(os.fspath(path), fields, copy)).check()
    origin = Origin(corrections=result.source if result.is_human_made else None)
    return deliver(completed(result), target, origin, (), overwrite, progress)


def completed(result: Segmentation) -> Segmentation:
    """With the text and keyframes that labels lack, and still known as corrected or not."""
    if result.is_human_made:
        whole = with_details(with_moved_text(result), result.transcript)
        return replace(whole, edited=True) if result.made_by else whole
    whole = with_details(result, result.transcript)
    return whole.with_checksum() if "checksum" in (result.made_by or {}) else whole


def check_inputs(paths: list[Path], inputs: Collection[str]) -> None:
    """`inputs` are real paths."""
    for path in paths:
        if realpath(path) in inputs:
            raise ScenedetError(f"cannot write {path}: it is one of the inputs")


def deliver(
    result: Segmentation,
    target: Target,
    origin: Origin,
    inputs: Collection[str],
    overwrite: bool,
    progress: Progress | None = None,
) -> list[Path]:
    """Write one output, and list its files."""
    paths = target.paths(result)
    check_inputs(paths, inputs)
    if result.video:
        words = transcript_beside(result.video) if overwrite else None
        check_inputs([target.path, *paths], [realpath(p) for p in (result.video, words) if p])
    elif target.is_media:
        raise ScenedetError(f"cannot write {target.path} without the video of {result.source}")
    video = result.video_checksum or (content_checksum(result.video) if result.video else None)
    output = target.output(replace(origin, video=video), overwrite)
    if dumps := TEXT_FORMATS.get(target.suffix):
        output.write_text(dumps(seen_from(target.path.parent, result)))
        return paths
    if target.is_media:  # The others are quick to make, and to compare.
        output.check(paths)
    _write_media(result, target, paths, partial(output.replacing, count=len(paths)), progress)
    output.remove_all_but([*paths, *map(Path, inputs)])
    return paths


def as_manifest(result: Segmentation, target: Target, targets: Sequence[Target]) -> Segmentation:
    """JSON Lines that are written with clips name each segment's, as seen from their folder."""
    clips = [each for each in targets if each.is_per_segment and each.suffix in CLIPS]
    if target.suffix != ".jsonl" or not clips:
        return result
    segments = (
        replace(segment, extra=segment.extra | {"clip": _way(target.path.parent, path).as_posix()})
        for segment, path in zip(result.segments, clips[0].paths(result), strict=True)
    )
    return replace(result, segments=tuple(segments))


def seen_from(folder: Path, result: Segmentation) -> Segmentation:
    """A timeline names its video by the way there, so that it tells nobody the user's folders."""
    return replace(result, video=_way(folder, result.video)) if result.video else result


def _way(folder: Path, file: Path) -> Path:
    try:
        return Path(os.path.relpath(file, folder))
    except ValueError:  # It is on another drive.
        return Path(file.name)


def _embeddings(result: Segmentation) -> Embeddings:
    """A saved or corrected result has none, and gets them from its words."""
    if result.transcript and not result.embedding_model and task_named(result.task).is_spoken:
        result = with_embeddings(result, Programme.of_words(result.transcript), MULTILINGUAL)
    return Embeddings.of(result)


def _write_media(
    result: Segmentation,
    target: Target,
    paths: list[Path],
    replacing: Replacing,
    progress: Progress | None,
) -> None:
    if target.suffix == PAGE:
        from scenedet.pipeline.levels import other_levels
        from scenedet.report.review import write_review

        levels = other_levels(result)
        write_review(result, target.path, result.video, result.transcript, replacing, levels)
    elif target.suffix == EMBEDDINGS:
        embeddings = _embeddings(result)
        with replacing(target.path) as scratch:
            embeddings.save(scratch)
    elif result.video and target.is_copy:
        write_chapter_copy(result, result.video, target.path, replacing)
    elif result.video and target.suffix in (*CLIPS, PREVIEW):
        from scenedet.media.write.clips import write_clips

        whole = replace(result, segments=(Segment(0, result.duration),))
        clipped = whole if target.suffix == PREVIEW else result
        write_clips(clipped, result.video, paths, progress=progress, replacing=replacing)
    elif result.video:
        from scenedet.report.thumbnails import write_thumbnails

        write_thumbnails(result, result.video, paths, replacing)
