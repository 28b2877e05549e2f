"""What a person kept and removed in a result, for a new run to build on."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from scenedet.errors import ScenedetError
from scenedet.features.excerpt import Excerpt
from scenedet.features.video import VideoFeatures
from scenedet.files import PathLike
from scenedet.formats import json_file
from scenedet.formats.times import clock_time
from scenedet.grouping.corrections import Corrections, is_near
from scenedet.grouping.limits import Limits
from scenedet.grouping.overlap import best_overlap
from scenedet.grouping.shots import decode_shots
from scenedet.models.base import Segmenter
from scenedet.tasks import SCENES
from scenedet.timeline import Segmentation

Corrected = PathLike | Segmentation | Corrections
_SAME_LENGTH_SECONDS, _SAME_STRETCH_SECONDS = 1.0, 0.002


def opened_corrections(given: Corrected) -> Corrections | Segmentation:
    if isinstance(given, Corrections):
        return given
    result = given if isinstance(given, Segmentation) else json_file.read(Path(given))
    if result.task != SCENES.name:
        raise ScenedetError(f"the corrections are of {result.task}, not of scenes")
    return result


def on_own_clock(
    given: Corrections | Segmentation, excerpt: Excerpt | None
) -> Corrections | Segmentation:
    """From the file's clock to that of the stretch which is split, where there is one."""
    if isinstance(given, Corrections):
        return given.later_by(-excerpt.start, excerpt.end - excerpt.start) if excerpt else given
    own = given.segments[0].start, given.segments[-1].end
    asked = (excerpt.start, excerpt.end) if excerpt else (0, given.duration)
    is_whole = not excerpt and not {"start", "end"} & {*(given.made_by or {}).get("part", ())}
    if not is_whole and not np.allclose(own, asked, 0, _SAME_STRETCH_SECONDS):
        raise ScenedetError(
            f"the corrections are for {clock_time(own[0])} to {clock_time(own[1])} of "
            f"{given.source}: give the same start and end"
        )
    if not excerpt:
        return given
    earlier = on_own_clock(_asked(given)[1], excerpt)
    made_by = {**(given.made_by or {}), "corrections": vars(earlier)}
    return replace(excerpt.on_its_own_clock(given), made_by=made_by)


def corrections_in(
    result: Corrections | Segmentation, video: VideoFeatures, model: Segmenter
) -> Corrections:
    """Boundaries of confidence 1 are kept. Those that were detected and are gone are removed."""
    if isinstance(result, Corrections):
        return result
    if abs(result.duration - video.shots.duration) > _SAME_LENGTH_SECONDS:
        raise ScenedetError(
            f"the corrections are for {result.source}, of {result.duration:.1f} s, "
            f"and {video.shots.source} lasts {video.shots.duration:.1f} s"
        )
    limits, earlier = _asked(result)
    starts, cuts = [s.start for s in result.segments], [shot.start for shot in result.shots]
    gone = np.setdiff1d(_detected(result, limits, earlier, video, model), starts)
    # A removed boundary should not come back a shot further on.
    shots = np.searchsorted(cuts, gone)[:, None] + [-1, 0, 1]
    removed = np.array([*earlier.remove, *np.take(cuts, shots.ravel().astype(int), mode="clip")])
    return Corrections(
        keep=[s.start for s in result.segments[1:] if s.confidence == 1],
        remove=removed[~is_near(removed, starts)].tolist(),
    )


def with_titles_of(corrected: Segmentation, result: Segmentation) -> Segmentation:
    """A scene that starts where it did keeps its title, which a person may have typed."""
    titles = {s.start_frame: s.title for s in corrected.segments}
    segments = (replace(s, title=titles.get(s.start_frame) or s.title) for s in result.segments)
    return replace(result, segments=tuple(segments))


def _asked(result: Segmentation) -> tuple[Limits, Corrections]:
    made_by = result.made_by or {}
    try:
        return Limits(**made_by.get("settings", {})), Corrections(**made_by.get("corrections", {}))
    except TypeError as error:
        raise ScenedetError(
            "the corrections have a 'made_by' that scenedet did not write"
        ) from error


def _detected(
    result: Segmentation,
    limits: Limits,
    earlier: Corrections,
    video: VideoFeatures,
    model: Segmenter,
) -> list[float]:
    """The boundaries before the person's edits, decoded again from the scores in the file."""
    scores = np.array([shot.score for shot in result.shots[1:]], float)
    if not len(scores) or np.isnan(scores).any():
        return []
    then = replace(video, shots=result, frame_seconds=None)
    price, firmness = model.scene_price, model.scene_firmness
    starts = best_overlap(then.edge_seconds, scores, price=price, firmness=firmness) or []
    scenes = decode_shots(then, starts, scores, limits, earlier, price=price, firmness=firmness)
    return [scene.start for scene in scenes.segments[1:]]
