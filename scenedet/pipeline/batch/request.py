"""What a command is asked to do with its results, whichever way it comes by them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

from scenedet.errors import ScenedetError


@dataclass(frozen=True)
class Request:
    outputs: Sequence[str] = ()
    copy_to: str | None = None
    printed: str | None = None
    summary: Path | None = None
    transcript: Path | None = None
    start: str | None = None
    end: str | None = None
    crop: str | None = None
    overwrite: bool = False
    workers: int | None = None
    ray: str | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise ScenedetError(f"workers must be at least 1, not {self.workers}")

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        given = {f.name: options[f.name] for f in fields(cls) if options.get(f.name) is not None}
        given |= {name: Path(given[name]) for name in ("summary", "transcript") if name in given}
        printed = given.get("printed") or (
            "" if given.get("outputs") or "copy_to" in given else "table"
        )
        given["printed"] = printed.lower().lstrip(".") or None
        return cls(**given)
