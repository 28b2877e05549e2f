"""Open a saved or corrected result together with its video and its words."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.features.extraction import shot_features
from scenedet.features.recording import Recording
from scenedet.features.text.finding import RECOGNISED
from scenedet.features.video import Needs
from scenedet.files import PathLike
from scenedet.formats.labels import reading
from scenedet.media.source import require_file
from scenedet.media.transcript import is_transcript
from scenedet.media.video import Progress
from scenedet.pipeline.details import quoted_words
from scenedet.pipeline.detector import as_transcript
from scenedet.pipeline.exporting import completed
from scenedet.pipeline.folders import VIDEO_SUFFIXES
from scenedet.tasks import SCENES, STORIES
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript


def load(
    path: PathLike,
    *,
    video: PathLike | None = None,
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
    source = _source(path, result, Path(video) if video else None)
    given = as_transcript(transcript)
    opened = source or (Path(given.source) if isinstance(given, Transcript) else given)
    # Speech that was recognised for this result is usually still in the cache.
    heard = str(((result and result.made_by) or {}).get("words"))
    transcribe = transcribe and heard.startswith(RECOGNISED)
    recording = (
        Recording(opened, given, transcribe=transcribe, workers=workers, progress=progress)
        if opened
        else None
    )
    words = quoted_words(recording) if recording else None
    media = source.absolute() if source and not is_transcript(source) else None
    if source and recording and not recording.has_picture:
        end = max((cue.end for cue in words.cues), default=0.0) if words else 0.0
        spoken = Segmentation(task or STORIES.name, source.name, end, None, ())
        result = result or reading.read_labels(path, spoken if words else None, task=task)
    elif source and recording and not (result and result.shots and result.frame_rate):
        seen, timing = shot_features(recording, Needs())
        result = reading.read_labels(
            path, seen.shots, task=task or SCENES.name, edge_seconds=timing.edge_seconds
        )
    result = result or reading.read_labels(path, task=task)
    return completed(replace(result, video=media, transcript=words))


def _source(path: Path, result: Segmentation | None, given: Path | None) -> Path | None:
    if given and not given.is_dir():
        require_file(given)
        return given
    if path.suffix.lower() not in reading.SUFFIXES:
        return path
    if result:  # The file chooses a name, never a folder.
        names = [Path(result.source).name]
    else:  # film.chapters.txt and film-Scenes.csv belong to film.mp4.
        stems = [path.stem, Path(path.stem).stem, path.stem.removesuffix("-Scenes")]
        names = [stem + s for stem in stems for end in VIDEO_SUFFIXES for s in (end, end.upper())]
    folders = [given] if given else [path.parent, Path()]
    for place in (folder / name for folder in folders for name in names):
        with suppress(ScenedetError):
            require_file(place)
            return place
    if given:
        raise ScenedetError(f"{given} does not hold the video of {path}")
    return None
