"""The name of an output: its format, and the fields that stand for a video or a segment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.formats.edit_list import otio_library
from scenedet.formats.ledger import Origin
from scenedet.formats.output import Output
from scenedet.formats.text import SUBTITLES, TEXT_FORMATS
from scenedet.media.write.chapter_copy import FORMATS as COPIES
from scenedet.timeline import Segmentation

PAGE, EMBEDDINGS, PREVIEW = ".html", ".npz", ".m4v"
PICTURES = (".jpg", ".jpeg", ".png", ".webp")
CLIPS = (".mp4", ".mov", ".mkv")
NEEDING_WORDS = {SUBTITLES, EMBEDDINGS}
SUFFIXES = (*TEXT_FORMATS, PAGE, EMBEDDINGS, PREVIEW, *PICTURES, *CLIPS)
_FIELD = re.compile(r"\{([a-z_]+(?::[^{}/]*)?)\}")
_TITLE_LETTERS = 50


def video_fields(video: Path, root: Path | None = None) -> dict[str, str]:
    """`root` is the folder in which the video was found."""
    below = video.relative_to(root).parent if root else Path()
    return {
        "name": video.stem,
        "ext": video.suffix.lstrip("."),
        "path": str(below / video.stem),
        "folder": str(video.parent),
    }


@dataclass(frozen=True)
class Target:
    """With `is_copy`, it is the recording itself with the segments inside as chapters."""

    pattern: str
    fields: Mapping[str, str]
    is_copy: bool = False

    def check(self) -> None:
        """Mistakes that show before any work."""
        if self.suffix not in (suffixes := tuple(COPIES) if self.is_copy else SUFFIXES):
            known = " ".join(suffixes)
            raise ScenedetError(f"cannot write {self.path}: the extension must be one of {known}")
        if os.path.isdir(self.path):  # noqa: PTH112  (unlike Path's, it never raises)
            raise ScenedetError(f"cannot write {self.path}: it is a folder")
        if self.suffix == ".otio":
            otio_library()
        names = [*self.fields, *("number", "title") * self.is_per_segment]
        for name in _FIELD.findall(self.pattern):
            if name not in names:
                known = " ".join(f"{{{name}}}" for name in names)
                raise ScenedetError(f"{self.pattern} has {{{name}}}, which is none of {known}")

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def is_per_segment(self) -> bool:
        return self.suffix in PICTURES + CLIPS and not self.is_copy

    @property
    def is_media(self) -> bool:
        """Whether it is made from the recording's own pictures or sound."""
        return self.is_per_segment or self.is_copy or self.suffix == PREVIEW

    @property
    def is_per_video(self) -> bool:
        return not self.fields.keys().isdisjoint(_FIELD.findall(self.pattern))

    @property
    def path(self) -> Path:
        """The file, or for a file a segment, what their names have in common."""
        return self._filled(self.pattern)

    def output(self, origin: Origin | None = None, overwrite: bool = False) -> Output:
        return Output(self.path, origin or Origin(), overwrite, self.is_per_segment)

    def paths(self, result: Segmentation) -> list[Path]:
        if not self.is_per_segment:
            return [self.path]
        pattern, width = self.pattern, max(len(str(len(result.segments))), 3)
        if "{number}" not in pattern:
            pattern = f"{pattern[: -len(self.suffix)]}-{{number}}{pattern[-len(self.suffix) :]}"
        return [
            self._filled(pattern, number=f"{number:0{width}}", title=_plain(title))
            for number, title in enumerate(result.titles, 1)
        ]

    def _filled(self, pattern: str, **more: str) -> Path:
        fields = {**self.fields, **more}
        return Path(_FIELD.sub(lambda match: fields.get(match[1], match[0]), pattern))


def _plain(title: str) -> str:
    """A title may not choose the folder, nor look like an option."""
    unsafe = r"[\x00-/:-@\[-^`{-\xa0\u2000-\u206f\ud800-\udfff]+"
    return re.sub(unsafe, "_", title)[:_TITLE_LETTERS].strip("_") or "untitled"
