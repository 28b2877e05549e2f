"""Split video into its scenes. Names load on first use, so importing the package is instant."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scenedet.errors import ScenedetError
    from scenedet.grouping.limits import Limits
    from scenedet.pipeline.scenes import detect_scenes
    from scenedet.pipeline.shots import detect_shots
    from scenedet.timeline import Segment, Segmentation, Shot

__version__ = "0.1.0"
__all__ = [
    "Limits",
    "ScenedetError",
    "Segment",
    "Segmentation",
    "Shot",
    "detect_scenes",
    "detect_shots",
]

_HOMES = {
    "Limits": "grouping.limits",
    "ScenedetError": "errors",
    "Segment": "timeline",
    "Segmentation": "timeline",
    "Shot": "timeline",
    "detect_scenes": "pipeline.scenes",
    "detect_shots": "pipeline.shots",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'scenedet' has no attribute {name!r}")
    return getattr(import_module(f"scenedet.{_HOMES[name]}"), name)
