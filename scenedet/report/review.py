"""The review page: one HTML file in which a person checks a result and corrects it."""

import base64
import hashlib
import json
import os
from importlib.resources import files
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from scenedet import bounds
from scenedet.files import Replacing, replacing
from scenedet.formats import json_file
from scenedet.media.decode.container import has_picture, open_media
from scenedet.media.decode.frame_index import frame_index
from scenedet.media.decode.streams import start_seconds
from scenedet.report import review_data
from scenedet.report.previews import NO_PREVIEWS, previews
from scenedet.report.templates import render
from scenedet.tasks import TASKS, task_named
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript

_STYLES = "theme layout viewer list transcript timeline"
# They become one module, in which each may use at load time only what stands before it.
_SCRIPTS = """
    basics data clock words pictures edits snapping storage saving player video_file boundary cards
    list transcript timeline_view timeline_paint timeline_pointer actions commands controls main
"""


def write_review(
    result: Segmentation,
    path: Path,
    video: Path | None,
    transcript: Transcript | None = None,
    replacing: Replacing = replacing,
) -> None:
    """The page holds everything but the video, which it finds by its path from the page."""
    bounds.check_seconds(max(result.duration, result.segments[-1].end), result.source)
    index = frame_index(video) if video and has_picture(video) else None
    pictures = _as_json(previews(result, video, index) if video and index else NO_PREVIEWS)
    edges = review_data.edge_seconds(result, index)
    plain = json.loads(json_file.dumps(result), parse_constant=lambda _: None)
    save_as = PurePath(result.source).stem + ".json"
    task = task_named(result.task)
    data = {
        "result": plain,
        "task": {
            "noun": task.noun,
            "nouns": task.name if task.name in TASKS else "segments",
            "isSpoken": task.is_spoken,
            "hasBreaks": task.has_breaks,
        },
        "words": review_data.timed_words(result, transcript),
        "frameSteps": None if edges is None else review_data.packed(edges),
        "identity": _digest(_as_json(plain | {"made_by": None}) + pictures),
        "video": video and _video_facts(video, path),
        # A transcript may be a .json file itself, which the corrections must not replace.
        "saveAs": f"corrected {save_as}" if save_as == result.source else save_as,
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


def _video_facts(video: Path, page: Path) -> dict[str, Any]:
    try:
        relative = Path(os.path.relpath(video, page.parent))
        address = f"./{quote(os.fsencode(relative.as_posix()))}"
    except ValueError:  # It is on another drive.
        address = video.absolute().as_uri()
    with open_media(video) as container:
        seconds, origin = (container.duration or 0) / 1e6, max(start_seconds(container), 0)
    return {"name": video.name, "address": address, "seconds": seconds, "origin": origin}


def _joined(names: str, suffix: str) -> str:
    folder = files("scenedet.report") / "page"
    return "\n".join((folder / f"{name}.{suffix}").read_text("utf-8") for name in names.split())


def _as_json(value: Any) -> str:
    """With no "<" in it, no text can end the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
