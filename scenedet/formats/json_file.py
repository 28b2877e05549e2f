"""The JSON shape shared by predictions, command output and labels."""

import json
import math
import re
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from itertools import pairwise
from numbers import Integral, Real
from pathlib import Path
from types import NoneType
from typing import Any, get_args, get_origin

from scenedet.errors import ScenedetError
from scenedet.files import read_text, write_text
from scenedet.timeline import Segmentation

FORMAT = 1
_SECONDS = {"start", "end", "duration", "keyframe"}
_UNSAVED = {"extra", "embedding", "embedding_model", "video", "transcript", "finer"}
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")  # to some readers of JSON Lines


def dumps(result: Segmentation) -> str:
    """JSON text with one segment or shot a line."""
    lines = []
    for key, value in {"format": FORMAT, **_plain(result)}.items():
        if key in ("segments", "shots"):
            text = "[\n" + ",\n".join(f"    {_compact(item)}" for item in value) + "\n  ]"
        else:
            text = _compact(value)
        lines.append(f"  {_compact(key)}: {text}")
    return "{\n" + ",\n".join(lines) + "\n}\n"


def dumps_lines(result: Segmentation) -> str:
    """JSON Lines: a segment a line, each complete in itself for a search index."""
    about = {"source": result.source, "task": result.task}
    rows = (
        about
        | {"number": number, "text": "", "keyframe": None}
        | _plain(segment)
        | {"title": title}
        for number, (segment, title) in enumerate(
            zip(result.segments, result.titles, strict=True), 1
        )
    )
    return "".join(f"{_compact(row)}\n" for row in rows)


def write(result: Segmentation, path: Path) -> None:
    write_text(path, dumps(result))


def read(path: Path) -> Segmentation:
    try:
        content = json.loads(read_text(path))
        if not isinstance(content, dict):
            raise ValueError("it is not a JSON object")
        if (version := content.pop("format", FORMAT)) != FORMAT:
            raise ValueError(f"it has format {version!r} and this scenedet reads format {FORMAT}")
        result = built(Segmentation, {"frame_rate": None, **content}, "the file")
        _check_order(result)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise ScenedetError(f"cannot read {path} as a segmentation: {error}") from error
    return result


def _compact(value: Any) -> str:
    # A file name that is not valid Unicode holds surrogates, which JSON can only carry escaped.
    text = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return _LINE_BREAKS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return f"{value.numerator}/{value.denominator}"
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Real) and not isinstance(value, bool):  # NumPy's numbers too
        return int(value) if isinstance(value, Integral) else float(value)
    if not is_dataclass(value):
        return value
    known = {
        name: round(float(item), 6) if name in _SECONDS else _plain(item)
        for name, item in vars(value).items()
        if name not in _UNSAVED and item is not None and not (isinstance(item, tuple) and not item)
    }
    return known | vars(value)["extra"]


def built[T](cls: type[T], content: Any, where: str) -> T:
    if not isinstance(content, dict):
        raise ValueError(f"{where} should be an object")
    extra, known = dict(content), {}
    for spec in fields(cls):  # type: ignore[arg-type]
        if spec.name in _UNSAVED:
            continue
        if spec.name in extra:
            known[spec.name] = _typed(spec.type, extra.pop(spec.name), f"'{spec.name}' of {where}")
        elif spec.default is MISSING:
            raise ValueError(f"{where} has no '{spec.name}'")
    return cls(**known, extra=extra)  # type: ignore[call-arg]


def _typed(annotation: Any, value: Any, where: str) -> Any:
    if NoneType in get_args(annotation):
        return None if value is None else _typed(get_args(annotation)[0], value, where)
    if get_origin(annotation) is tuple and isinstance(value, list):
        item_type = get_args(annotation)[0]
        return tuple(
            built(item_type, item, f"{item_type.__name__.lower()} {number}")
            for number, item in enumerate(value, 1)
        )
    if isinstance(annotation, type) and is_dataclass(annotation):
        return built(annotation, value, where)
    if annotation is Fraction and isinstance(value, str | int | float) and Fraction(value) > 0:
        return Fraction(str(value))
    if annotation in (int, float):
        if type(value) in (int, float) and math.isfinite(value) and annotation(value) == value:
            return annotation(value)
    elif isinstance(value, get_origin(annotation) or annotation):
        return value
    raise ValueError(f"{where} cannot be {value!r}")


def _check_order(result: Segmentation) -> None:
    if not result.segments:
        raise ValueError("it has no segments")
    for number, segment in enumerate(result.segments, 1):
        if not 0 <= segment.start <= segment.end:
            raise ValueError(f"segment {number} runs from {segment.start} to {segment.end}")
    for name, spans in (("segment", result.segments), ("shot", result.shots)):
        for number, (before, after) in enumerate(pairwise(spans), 2):
            if after.start < before.start or (after.start_frame or 0) < (before.start_frame or 0):
                raise ValueError(f"{name} {number} starts before the {name} above it")
