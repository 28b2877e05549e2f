"""From a news programme, or its transcript alone, to its stories."""

import logging
from dataclasses import replace
from typing import BinaryIO

from scenedet.errors import ScenedetError
from scenedet.features.news.signals import programme_of
from scenedet.features.recording import Recording
from scenedet.features.text.embeddings import encoder
from scenedet.features.text.story_marks import story_marks
from scenedet.features.text.vocabulary import stop_words
from scenedet.files import PathLike
from scenedet.grouping.limits import Limits
from scenedet.media.video import Progress
from scenedet.models.store import kind_of, load_segmenter
from scenedet.models.stories import StorySegmenter
from scenedet.pipeline.details import with_details
from scenedet.pipeline.detector import Detector, model_identity
from scenedet.pipeline.titles import with_titles
from scenedet.tasks import STORIES
from scenedet.timeline import Segmentation

log = logging.getLogger(__name__)


class StoryDetector(Detector):
    """Splits news programmes into stories: videos, files of sound, or transcripts alone.

    `model` is the shipped one, a folder that training wrote, or a model object. With `transcribe`,
    speech is recognised where a programme has no captions.
    """

    task = STORIES

    def __init__(
        self,
        *,
        model: PathLike | StorySegmenter = "stories",
        limits: Limits | None = None,
        transcribe: bool = True,
    ) -> None:
        self._segmenter: StorySegmenter = load_segmenter(model, self.task)
        self._model = self.task.name if model == self.task.name else kind_of(self._segmenter)
        self._limits, self._transcribe = limits or Limits(), transcribe
        self.settings = model_identity(model), self._limits, transcribe

    def warm_up(self) -> None:
        encoder()
        stop_words()

    def _detect(self, recording: Recording) -> Segmentation:
        needs = self._segmenter.needs
        programme, words = programme_of(recording, needs, self.task), recording.words
        if needs.signals and not needs.words and not programme.signals:
            raise ScenedetError(f"the model needs a picture or sound: {programme.source} has none")
        if stands_in := (model := self._segmenter.serving(programme)) is not self._segmenter:
            log.warning("%s has no words: splitting it where an anchor comes on", programme.source)
        marks = story_marks(words) if words else []
        result = model.segment(programme, limits=self._limits, fixed_seconds=marks)
        made_by = {
            "model": kind_of(model) if stands_in else self._model,
            "settings": self._limits.given(),
            "caption_lag": words and words.lag_seconds,
        }
        result = replace(with_titles(result, programme), made_by=made_by)
        return with_details(result, words, edge_seconds=programme.frame_seconds)


def detect_stories(
    path: PathLike | BinaryIO,
    *,
    model: PathLike | StorySegmenter = "stories",
    limits: Limits | None = None,
    transcript: PathLike | None = None,
    transcribe: bool = True,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Split one programme. The arguments are those of a `StoryDetector` and of its call."""
    detector = StoryDetector(model=model, limits=limits, transcribe=transcribe)
    return detector(path, transcript=transcript, workers=workers, progress=progress)
