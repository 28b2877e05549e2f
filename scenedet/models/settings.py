"""A model's settings as JSON, checked against the types and ranges of its fields."""

import json
from collections.abc import Mapping
from dataclasses import asdict, field, fields
from functools import cache
from typing import Any

from scenedet.errors import ScenedetError


def within[T](default: T, least: float, most: float) -> T:
    """A field with a range. Give one to each setting that decides how much memory is taken."""
    return field(default=default, metadata={"ge": least, "le": most})


def settings_of(model: Any) -> dict[str, Any]:
    return {spec.name: getattr(model, spec.name) for spec in fields(model) if spec.init}


def as_json(content: object, indent: int | None = None) -> str:
    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else asdict(value)

    try:
        return json.dumps(content, indent=indent, default=plain)
    except TypeError as error:
        raise ScenedetError("a model's settings must be values that JSON can hold") from error


def checked[T](cls: type[T], settings: Mapping[str, Any]) -> T:
    """The dataclass with these settings, or a ValueError that names the first bad one."""
    from pydantic import ValidationError

    try:
        return _adapter(cls).validate_json(as_json(settings), strict=True)  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        name, why = ".".join(map(str, first["loc"])) or "settings", first["msg"]
        if first["type"] == "missing":
            raise ValueError(f"it has no '{name}'") from error
        if first["type"] == "unexpected_keyword_argument":
            raise ValueError(f"{name!r:.60} is no setting that it can have") from error
        why = why.replace("Input", "it")
        raise ValueError(f"{name} cannot be {first['input']!r:.60}: {why}") from error


@cache
def _adapter(cls: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(cls)
