"""Split video into scenes, news stories and chapters. Heavy names load on first use."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from scenedet.timeline import Segmentation as Segmentation
from scenedet.version import __version__ as __version__

if TYPE_CHECKING:
    from scenedet.errors import ScenedetError as ScenedetError
    from scenedet.formats.embeddings import Embeddings as Embeddings
    from scenedet.formats.embeddings import load_embeddings as load_embeddings
    from scenedet.grouping.corrections import Corrections as Corrections
    from scenedet.grouping.limits import Limits as Limits
    from scenedet.pipeline.exporting import export as export
    from scenedet.pipeline.queries import embed_query as embed_query
    from scenedet.pipeline.saved import load as load
    from scenedet.pipeline.scenes import SceneDetector as SceneDetector
    from scenedet.pipeline.scenes import detect_scenes as detect_scenes
    from scenedet.pipeline.scoring import score as score
    from scenedet.pipeline.shots import ShotDetector as ShotDetector
    from scenedet.pipeline.shots import detect_shots as detect_shots
    from scenedet.pipeline.spoken import ChapterDetector as ChapterDetector
    from scenedet.pipeline.spoken import StoryDetector as StoryDetector
    from scenedet.pipeline.spoken import detect_chapters as detect_chapters
    from scenedet.pipeline.spoken import detect_stories as detect_stories
    from scenedet.shots.clean import Selection as Selection
    from scenedet.timeline import Segment as Segment
    from scenedet.timeline import Shot as Shot
    from scenedet.transcript import Cue as Cue
    from scenedet.transcript import Transcript as Transcript

# ONNX Runtime starts reporting to its maker as it loads, before any call could turn that off.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_HOMES = {
    "ChapterDetector": "pipeline.spoken",
    "Corrections": "grouping.corrections",
    "Cue": "transcript",
    "Embeddings": "formats.embeddings",
    "Limits": "grouping.limits",
    "SceneDetector": "pipeline.scenes",
    "ScenedetError": "errors",
    "Segment": "timeline",
    "Segmentation": "timeline",
    "Selection": "shots.clean",
    "Shot": "timeline",
    "ShotDetector": "pipeline.shots",
    "StoryDetector": "pipeline.spoken",
    "Transcript": "transcript",
    "detect_chapters": "pipeline.spoken",
    "detect_scenes": "pipeline.scenes",
    "detect_shots": "pipeline.shots",
    "detect_stories": "pipeline.spoken",
    "embed_query": "pipeline.queries",
    "export": "pipeline.exporting",
    "load": "pipeline.saved",
    "load_embeddings": "formats.embeddings",
    "score": "pipeline.scoring",
}
__all__ = list(_HOMES)


def _timeline_html(result: Segmentation) -> str:
    from scenedet.report.notebook import timeline_html

    return timeline_html(result, result.video)


Segmentation.html_view = _timeline_html


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'scenedet' has no attribute {name!r}")
    return getattr(import_module(f"scenedet.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
