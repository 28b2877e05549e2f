"""Open a saved or corrected result together with its video and its words."""

import logging
import os
from dataclasses import replace
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.features.extraction import shot_features
from scenedet.features.recording import Recording
from scenedet.features.text.finding import RECOGNISED
from scenedet.features.video import Needs
from scenedet.files import PathLike
from scenedet.formats.labels import reading
from scenedet.media.source import content_checksum, require_file
from scenedet.media.transcript import is_transcript
from scenedet.media.video import Progress
from scenedet.pipeline.details import quoted_words
from scenedet.pipeline.detector import as_transcript
from scenedet.pipeline.exporting import completed
from scenedet.pipeline.folders import VIDEO_SUFFIXES
from scenedet.pipeline.matching import VideoFolder, check_copy, is_original
from scenedet.tasks import SCENES, STORIES
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript

log = logging.getLogger(__name__)


def load(
    path: PathLike,
    *,
    video: PathLike | VideoFolder | None = None,
    transcript: PathLike | Transcript | None = None,
    task: str | None = None,
    transcribe: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Read our JSON, a table, a chapter file, an edit list, or the chapters inside a video.

    `video` is the video or its folder; by default it is looked for beside the file, then in the
    working folder. Our JSON stands as it is. Labels without frames take them from one pass over
    the video, or from the cache. `task` is for the formats that do not say, and defaults to scenes.
    With `transcribe`, a result that was made from recognised speech gets those words again.
    """
    path = Path(path)
    result = reading.read_labels(path) if path.suffix.lower() == ".json" else None
    place = video if isinstance(video, VideoFolder) else Path(video) if video else None
    if isinstance(place, Path) and place.is_dir():
        place = VideoFolder(place)
    source = _source(path, result, place)
    given = as_transcript(transcript)
    opened = source or (Path(given.source) if isinstance(given, Transcript) else given)
    # Speech that was recognised for this result is usually still in the cache.
    heard = str(((result and result.made_by) or {}).get("words"))
    is_hand_edited = result and result.is_human_made and not result.edited  # Its text may be stale.
    transcribe = bool(transcribe or is_hand_edited) and heard.startswith(RECOGNISED)
    recording = (
        Recording(opened, given, transcribe=transcribe, workers=workers, progress=progress)
        if opened
        else None
    )
    if result and recording and isinstance(place, Path):
        check_copy(result, recording)
    words = quoted_words(recording) if recording else None
    media = source.absolute() if source and not is_transcript(source) else None
    if source and recording and not recording.has_picture:
        if result is None:
            said = max((cue.end for cue in words.cues), default=0.0) if words else 0.0
            end = recording.sound.seconds if media else said
            spoken = Segmentation(task or STORIES.name, source.name, end, None, ())
            result = reading.read_labels(path, spoken if end else None, task=task, keep_gaps=True)
    elif source and recording and not (result and result.shots and result.frame_rate):
        seen, timing = shot_features(recording, Needs())
        result = reading.read_labels(
            path,
            seen.shots,
            task=task or SCENES.name,
            edge_seconds=timing.edge_seconds,
            keep_gaps=True,
        )
    result = result or reading.read_labels(path, task=task, keep_gaps=True)
    return completed(replace(result, video=media, transcript=words))


def _source(
    path: Path, result: Segmentation | None, given: Path | VideoFolder | None
) -> Path | None:
    if isinstance(given, Path):
        require_file(given)
        return given
    if path.suffix.lower() not in reading.SUFFIXES:
        return path
    if result:  # The file chooses a name, never a folder.
        names = [Path(result.source).name]
    else:  # film.chapters.txt and film-Scenes.csv belong to film.mp4.
        stems = [path.stem, Path(path.stem).stem, path.stem.removesuffix("-Scenes")]
        names = [stem + s for stem in stems for end in VIDEO_SUFFIXES for s in (end, end.upper())]
    if given is None:
        places = (folder / name for folder in (path.parent, Path()) for name in names)
        found = [place for place in places if os.path.isfile(place)]  # noqa: PTH113  (never raises)
    else:
        found = [each for name in names for each in given.named(name)]
    own = [each for each in found if result is None or is_original(result, each)]
    if found and not own:
        log.warning(
            "warning: %s is not the video that %s was made from; name a copy with --video",
            *(found[0], path),
        )
    if given is None:
        return next(iter(own), None)
    if not own:
        raise ScenedetError(f"{given.path} does not hold the video of {path}")
    if len({content_checksum(each) for each in own if each.name == own[0].name}) > 1:
        raise ScenedetError(f"{path} fits both {own[0]} and {own[1]}: name one with --video")
    return own[0]
