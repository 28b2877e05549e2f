"""The review page: one HTML file in which a person checks a result and corrects it."""

import base64
import hashlib
import json
import os
import shlex
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from scenedet import bounds
from scenedet.files import Replacing, replacing
from scenedet.formats import json_file, scene_csv
from scenedet.media.decode.container import has_picture, open_media
from scenedet.media.decode.frame_index import ROUNDING_SECONDS, FrameIndex, frame_index
from scenedet.media.decode.streams import may_jump, picture_stream, start_seconds
from scenedet.media.source import content_checksum
from scenedet.report import review_data, review_words
from scenedet.report.previews import NO_PREVIEWS, previews
from scenedet.report.templates import render
from scenedet.tasks import TASKS, task_named
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript

_STYLES = "theme layout header viewer list transcript timeline"
# They become one module, in which each may use at load time only what stands before it.
_SCRIPTS = """
    basics data clock timecode words pictures edits selection levels snapping storage earlier_pages
    saving formats downloads player video_file boundary cards list transcript search timeline_view
    timeline_paint timeline_pointer actions commands controls main
"""
_PREVIEW = ".preview.m4v"


def write_review(
    result: Segmentation,
    path: Path,
    video: Path | None,
    transcript: Transcript | None = None,
    replacing: Replacing = replacing,
    levels: Sequence[Segmentation] = (),
) -> None:
    """The page holds everything but the video, which it finds by its path from the page.

    `levels` are the same result with fewer and with more segments.
    """
    bounds.check_seconds(max(result.duration, result.segments[-1].end), result.source)
    index = frame_index(video) if video and has_picture(video) else None
    pictures = _as_json(previews(result, video, index) if video and index else NO_PREVIEWS)
    edges = review_data.edge_seconds(result, index)
    plain, words = _plain(result), review_words.shown_transcript(result, transcript)
    word_count = len(words.running_text[1])
    stem = PurePath(result.source).stem
    task = task_named(result.task)
    data = {
        "result": plain,
        "task": {
            "noun": task.noun,
            "nouns": task.name if task.name in TASKS else "segments",
            "isSpoken": task.is_spoken,
            "hasBreaks": task.has_breaks,
        },
        "isHumanMade": result.is_human_made,
        "levels": [_level(level, words) for level in levels],
        "words": review_words.timed_words(result, words),
        "wordSpans": review_words.held_words(result, words),
        "editList": review_data.edit_list_facts(replace(result, video=video)),
        "csvHeader": scene_csv.HEADER,
        "frameSteps": None if edges is None else review_data.packed(edges),
        "recording": _digest(_as_json([result.task, _recording_identity(result, video)])),
        "identity": _digest(_as_json([plain | {"made_by": None}, word_count]) + pictures),
        "stem": stem,
        "video": video and _video_facts(video, index, path),
        # A transcript may be a .json file itself, which the corrections must not replace.
        "saveAs": "corrected " * (result.source == f"{stem}.json") + f"{stem}.json",
        "doubtfulBelow": task.doubtful_below,
    }
    style, script = _joined(_STYLES, "css"), _joined(_SCRIPTS, "js")
    policy = (
        f"default-src 'none'; script-src 'sha256-{_digest(script)}'; "
        f"style-src 'sha256-{_digest(style)}'; img-src data:; media-src 'self' file: blob:; "
        "base-uri 'none'; form-action 'none'"
    )
    page = render(
        "page.html",
        source=result.source,
        task=result.task,
        policy=policy,
        style=style,
        script=script,
        data=_as_json(data),
        pictures=pictures,
    )
    with replacing(path) as scratch:
        scratch.write_bytes(page.encode())


def _plain(result: Segmentation) -> dict[str, Any]:
    return json.loads(json_file.dumps(result), parse_constant=lambda _: None)


def _level(level: Segmentation, words: Transcript) -> list[dict[str, Any]]:
    """Its segments, each with its place in the words instead of its text."""
    bare = replace(level, shots=(), segments=tuple(replace(s, text=None) for s in level.segments))
    spans = zip(_plain(bare)["segments"], review_words.held_words(level, words), strict=True)
    return [segment | {"$first": first, "$stop": stop} for segment, (first, stop) in spans]


def _recording_identity(result: Segmentation, video: Path | None) -> object:
    """What stays the same when the recording is split again with other settings."""
    checksum = result.video_checksum or (video and content_checksum(video))
    return checksum or [result.source, result.duration]


def _video_facts(video: Path, index: FrameIndex | None, page: Path) -> dict[str, Any]:
    with open_media(video) as container:
        seconds, origin = (container.duration or 0) / 1e6, max(start_seconds(container), 0)
        picture = picture_stream(container)
        first = float((picture.start_time or 0) * (picture.time_base or 0)) if picture else 0
        starts_late = may_jump(container) or first > origin + ROUNDING_SECONDS
    return {
        "name": video.name,
        "bytes": video.stat().st_size,
        "address": _address(video, page),
        "seconds": seconds,
        "origin": origin,
        "leads": _leads(index) if index and starts_late else [],
        "preview": _address(video.with_name(video.stem + _PREVIEW), page),
        "command": shlex.join(["scenedet", "shots", f"./{video.name}", "-o", "{name}" + _PREVIEW]),
    }


def _leads(index: FrameIndex) -> list[float]:
    """The seconds before the first picture that a silent copy lacks, and that one of ours does."""
    frame = float(1 / index.frame_rate)
    lead = max(float(index.edge_seconds[1]) - frame, 0)
    return [lead, (lead + ROUNDING_SECONDS) % frame - ROUNDING_SECONDS]


def _address(file: Path, page: Path) -> str:
    try:
        relative = Path(os.path.relpath(file, page.parent))
    except ValueError:  # It is on another drive.
        return file.absolute().as_uri()
    return f"./{quote(os.fsencode(relative.as_posix()))}"


def _joined(names: str, suffix: str) -> str:
    folder = files("scenedet.report") / "page"
    return "\n".join((folder / f"{name}.{suffix}").read_text("utf-8") for name in names.split())


def _as_json(value: Any) -> str:
    """With no "<" in it, no text can end the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
