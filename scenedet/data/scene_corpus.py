"""What all scene data sets share: shots, and their features from files or from pixels."""

import logging
import zlib
from abc import abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import ClassVar

import numpy as np

from scenedet import bounds
from scenedet.data.corpus import Corpus
from scenedet.data.datasets.feature_files import COLOURS, SOUND, FeatureFiles
from scenedet.data.datasets.tables import Spans
from scenedet.data.folds import Split, leave_out
from scenedet.data.labelled import LabelledVideo
from scenedet.errors import ScenedetError
from scenedet.features.extraction import shot_features
from scenedet.features.picture.keyframes import ShotPastEndError
from scenedet.features.recording import Recording
from scenedet.features.video import ANY_EMBEDDING, Needs, VideoFeatures
from scenedet.media.transcript import read_transcript, transcript_beside
from scenedet.pipeline.details import quoted_words
from scenedet.pipeline.folders import VIDEO_SUFFIXES
from scenedet.tasks import SCENES
from scenedet.timeline import Segment, Segmentation, even_shots
from scenedet.transcript import Transcript

log = logging.getLogger(__name__)


@dataclass
class SceneCorpus(Corpus):
    """A data set of scenes.

    `features` is `auto` (feature files where they serve, else pixels), `pixels`, or the name of a
    folder in `features/`. `shots` is `ground_truth` or `detected`. `frame_rate` times the shots
    when no video is read. `shuffle_features` deals each video's feature rows out to other shots,
    as a control for how much a score owes to content.
    """

    features: str = "auto"
    shots: str = "ground_truth"
    validation_videos: int = 2
    frame_rate: float = 25
    shuffle_features: bool = False

    task = SCENES
    labelled_in_shots: ClassVar[bool]

    def __post_init__(self) -> None:
        if not 1 <= self.frame_rate <= 1000:
            raise ScenedetError(f"data.frame_rate must be 1 to 1000, not {self.frame_rate}")
        if self.shots not in ("ground_truth", "detected"):
            raise ScenedetError(f"data.shots must be ground_truth or detected, not {self.shots}")
        if self.shots == "detected" and self.features not in ("auto", "pixels"):
            raise ScenedetError("feature files describe the data set's shots, not detected ones")
        super().__post_init__()
        self._feature_files = FeatureFiles(self.root / "features")

    @abstractmethod
    def shot_spans(self, name: str) -> Spans | None:
        """The data set's own shots, if it has any."""

    @abstractmethod
    def scene_ends(self, name: str, spans: Spans | None, frames: int) -> list[list[int]]:
        """The frames at which scenes end: first the truth, then any other annotators' view.

        The video, or its shots, have that many `frames`.
        """

    def testing_on(self, test: list[str], seed: int) -> Split:
        return leave_out(self.names, test, self.validation_videos, seed)

    def video_stems(self, name: str) -> list[str]:
        return [name]

    def load(self, name: str, needs: Needs) -> LabelledVideo:
        spans = self.shot_spans(name)
        if spans is None or self.shots == "detected":
            video = self.from_pixels(name, needs, None)
            if spans:
                spans.check_within(video.shots.shots[-1].end_frame, video.shots.source)
            shots = self.timed(name, spans) if spans else video.shots
        else:
            video = self._from_files(name, needs, spans) or self.from_pixels(name, needs, spans)
            shots = video.shots
        if needs.words and not video.transcript:
            video = replace(video, transcript=self.words(name))
        if self.shuffle_features:
            video = _shuffled(video, name)
        all_ends = self.scene_ends(name, spans, shots.shots[-1].end_frame)
        opinions = [_scenes(shots, ends) for ends in all_ends]
        return LabelledVideo(name, video, opinions, self.labelled_in_shots)

    def timed(self, name: str, spans: Spans) -> Segmentation:
        """The shots, with each gap given to the shot after it."""
        rate = Fraction(self.frame_rate).limit_denominator(1001)
        bounds.check_seconds(float(spans[-1][1] / rate), f"{spans.place(-1)},")
        return Segmentation.of_shots(name, rate, even_shots([0, *(end for _, end in spans)], rate))

    def from_pixels(self, name: str, needs: Needs, spans: Spans | None) -> VideoFeatures:
        """Describe the given shots, or with None those that are detected."""
        if (path := self.video(name)) is None:
            raise self.missing(name, needs, f"videos/{name}.mp4", spans is not None)
        self.check_extractable(needs)
        log.info("describing the shots of %s", path.name)
        return _extracted(path, needs, spans)

    def check_extractable(self, needs: Needs) -> None:
        needs.check_embedding(needs.network.label, f"{self.name}'s pixels")

    def missing(self, name: str, needs: Needs, pixels: str, files_would_do: bool) -> ScenedetError:
        message = f"{self.root} has no {pixels}"
        if files_would_do and not needs.keyframes and self.features != "pixels":
            folders = ", ".join(self._feature_files.embeddings()) or "none"
            wanted = f"{needs.embedding} (it has {folders})" if needs.embedding else "colour"
            message += f", and no feature file of {name} for {wanted}"
        return ScenedetError(message)

    def video(self, name: str) -> Path | None:
        stems = {stem.lower() for stem in self.video_stems(name)}
        files = sorted((self.root / "videos").glob("*"))
        videos = (path for path in files if path.suffix.lower() in VIDEO_SUFFIXES)
        return next((path for path in videos if path.stem.lower() in stems), None)

    def words(self, name: str) -> Transcript | None:
        """Subtitles may be there without their video."""
        if path := self.video(name):
            return Recording(path).words
        beside = (self.root / "videos" / f"{stem}.mp4" for stem in self.video_stems(name))
        return next(map(read_transcript, filter(None, map(transcript_beside, beside))), None)

    def _from_files(self, name: str, needs: Needs, spans: Spans) -> VideoFeatures | None:
        """None if the files do not meet the needs."""
        if needs.keyframes or self.features == "pixels":
            return None
        embedding = self._embedding_folder(needs)
        if needs.embedding and not embedding:
            return None
        files = self._feature_files
        wanted = [*COLOURS * needs.colour, *SOUND * needs.sound]
        arrays = {key: files.read(key, name, spans) for key in wanted if files.has(key, name)}
        lacks_colour = needs.colour and arrays.keys().isdisjoint(COLOURS)
        lacks_sound = needs.sound and arrays.keys().isdisjoint(SOUND)
        if embedding:
            arrays["embedding"] = files.read(embedding, name, spans)
        if (lacks_colour or lacks_sound) and (path := self.video(name)):
            video = _extracted(path, Needs(colour=True, sound=needs.sound), spans)
            return VideoFeatures(video.shots, {**video.arrays, **arrays}, embedding)
        if wanted and not arrays:
            return None
        return VideoFeatures(self.timed(name, spans), arrays, embedding)

    def _embedding_folder(self, needs: Needs) -> str | None:
        if not needs.embedding:
            return None
        if self.features != "auto":
            return self.features
        folders = self._feature_files.embeddings()
        if needs.embedding != ANY_EMBEDDING:
            return needs.embedding if needs.embedding in folders else None
        if len(folders) > 1:
            raise ScenedetError(f"choose data.features: {', '.join(folders)} or pixels")
        return folders[0] if folders else None


def _extracted(path: Path, needs: Needs, spans: Spans | None) -> VideoFeatures:
    recording = Recording(path)
    try:
        video, _ = shot_features(recording, needs, spans)
    except ShotPastEndError as error:
        assert spans
        raise ScenedetError(f"{spans.place(error.shot)}: {error}") from error
    return replace(video, transcript=quoted_words(recording))  # as the command has them


def _scenes(shots: Segmentation, ends: list[int]) -> Segmentation:
    frames = [0, *(shot.end_frame for shot in shots.shots)]
    edges = sorted({0, *(min(end, frames[-1]) for end in ends)})
    seconds = np.interp(edges, frames, [0, *(shot.end for shot in shots.shots)]).tolist()
    spans = zip(pairwise(seconds), pairwise(edges), strict=True)
    return replace(shots, task=SCENES.name, segments=tuple(Segment(*s, *f) for s, f in spans))


def _shuffled(video: VideoFeatures, name: str) -> VideoFeatures:
    if video.keyframes:
        raise ScenedetError("data.shuffle_features shuffles features, so it cannot fine-tune")
    order = np.random.default_rng(zlib.crc32(name.encode())).permutation(len(video))
    return replace(video, arrays={key: rows[order] for key, rows in video.arrays.items()})
