"""From a recording, or its transcript alone, to the stories or chapters that its words tell."""

import logging
from dataclasses import replace
from functools import partial
from typing import BinaryIO

from scenedet.errors import ScenedetError
from scenedet.features.excerpt import Time
from scenedet.features.news.signals import programme_of
from scenedet.features.recording import Recording
from scenedet.features.text.encoders import embedded
from scenedet.features.text.story_marks import story_marks
from scenedet.features.text.vocabulary import stop_words
from scenedet.files import PathLike
from scenedet.grouping.limits import Limits
from scenedet.media.video import Progress
from scenedet.models.store import kind_of, load_segmenter
from scenedet.models.stories import StorySegmenter
from scenedet.models.titles.titler import Write, shipped_writer
from scenedet.pipeline.details import with_details
from scenedet.pipeline.detector import Detector, model_identity
from scenedet.pipeline.embeddings import with_embeddings
from scenedet.pipeline.levels import DETAILS
from scenedet.pipeline.titles import Titler, with_titles
from scenedet.tasks import CHAPTERS, STORIES
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript

log = logging.getLogger(__name__)


class SpokenDetector(Detector):
    """Splits videos, files of sound, or transcripts alone, by their words.

    `model` is a folder that training wrote or a model object, in place of the shipped one. With
    `transcribe`, speech is recognised where a recording has no captions. `titler` is a function of
    your own from a segment's text to its title.
    """

    def __init__(
        self,
        *,
        model: PathLike | StorySegmenter | None = None,
        limits: Limits | None = None,
        transcribe: bool = True,
        titler: Titler | None = None,
    ) -> None:
        model, self._titler = model or self.task.name, titler
        self._segmenter: StorySegmenter = load_segmenter(model, self.task)
        self._model = self.task.name if model == self.task.name else kind_of(self._segmenter)
        self._limits, self._transcribe = limits or Limits(), transcribe
        self.settings = model_identity(model), self._limits, transcribe

    def warm_up(self) -> None:
        embedded(self._segmenter.encoder, ["ready"])
        stop_words()

    def _writer(self, workers: int | None) -> Write | None:
        return None

    def _detect(self, recording: Recording) -> Segmentation:
        needs = self._segmenter.needs
        programme, words = programme_of(recording, needs, self.task), recording.words
        programme = replace(programme, workers=recording.workers)
        if needs.words and not programme.transcript and not self.task.has_breaks:
            raise ScenedetError(
                f"{recording.label} has no words to make {self.task.name} from: give --transcript, "
                "or split it by its pictures with `scenedet scenes`"
            )
        if needs.signals and not needs.words and not programme.signals:
            raise ScenedetError(f"the model needs a picture or sound: {programme.source} has none")
        if stands_in := (model := self._segmenter.serving(programme)) is not self._segmenter:
            log.warning("%s has no words: splitting it where an anchor comes on", programme.source)
        marks = story_marks(words) if words else []
        segment = partial(model.segment, programme, model.evidence(programme), fixed_seconds=marks)
        finer = segment(limits=Limits(detail=max(DETAILS) * max(self._limits.detail, 1)))
        result = replace(segment(limits=self._limits), finer=finer.segments)
        made_by = {
            "model": kind_of(model) if stands_in else self._model,
            "settings": self._limits.given(),
            "caption_lag": words and words.lag_seconds,
        }
        result = with_embeddings(replace(result, made_by=made_by), programme, model.encoder)
        result = with_titles(result, self._titler, self._writer(recording.workers))
        return with_details(result, words, edge_seconds=programme.frame_seconds)


class StoryDetector(SpokenDetector):
    """Splits news programmes into stories, adverts and filler."""

    task = STORIES


class ChapterDetector(SpokenDetector):
    """Splits talks, podcasts and tutorials into chapters."""

    task = CHAPTERS

    def warm_up(self) -> None:
        super().warm_up()
        if not self._titler:
            shipped_writer().prepared()

    def _writer(self, workers: int | None) -> Write:
        return partial(shipped_writer(), workers=workers)


def detect_stories(
    path: PathLike | BinaryIO | Transcript,
    *,
    model: PathLike | StorySegmenter | None = None,
    limits: Limits | None = None,
    transcript: PathLike | Transcript | None = None,
    transcribe: bool = True,
    titler: Titler | None = None,
    start: Time | None = None,
    end: Time | None = None,
    crop: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Split one programme. The arguments are those of a `StoryDetector` and of its call."""
    detector = StoryDetector(model=model, limits=limits, transcribe=transcribe, titler=titler)
    return detector(
        path,
        transcript=transcript,
        start=start,
        end=end,
        crop=crop,
        workers=workers,
        progress=progress,
    )


def detect_chapters(
    path: PathLike | BinaryIO | Transcript,
    *,
    model: PathLike | StorySegmenter | None = None,
    limits: Limits | None = None,
    transcript: PathLike | Transcript | None = None,
    transcribe: bool = True,
    titler: Titler | None = None,
    start: Time | None = None,
    end: Time | None = None,
    crop: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Split one talk. The arguments are those of a `ChapterDetector` and of its call."""
    detector = ChapterDetector(model=model, limits=limits, transcribe=transcribe, titler=titler)
    return detector(
        path,
        transcript=transcript,
        start=start,
        end=end,
        crop=crop,
        workers=workers,
        progress=progress,
    )
