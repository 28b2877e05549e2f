"""From a news programme, or its transcript alone, to its stories."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from scenedet.errors import ScenedetError
from scenedet.features.breaks import Break, breaks
from scenedet.features.news.signals import programme_of
from scenedet.features.programme import Programme
from scenedet.features.sound import levels as sound
from scenedet.features.sound.pauses import pauses
from scenedet.features.text.embeddings import encoder
from scenedet.features.text.story_marks import story_marks
from scenedet.features.text.transcripts import find_words
from scenedet.features.text.vocabulary import stop_words
from scenedet.files import PathLike
from scenedet.grouping.constrained import Pauses
from scenedet.grouping.limits import Limits
from scenedet.media.source import Source
from scenedet.media.transcript import is_transcript
from scenedet.media.video import Progress
from scenedet.models.baselines.news import AnchorShots
from scenedet.models.store import kind_of, load_segmenter
from scenedet.models.stories import StorySegmenter
from scenedet.pipeline.details import described
from scenedet.pipeline.detector import Detector, model_identity
from scenedet.pipeline.openings import Opening, Placer, limited, merged
from scenedet.pipeline.story_details import told
from scenedet.timeline import Segmentation

log = logging.getLogger(__name__)
_FAINTEST_PEAK = 0.001


class StoryDetector(Detector):
    """Splits news programmes into stories: videos, files of sound, or transcripts alone.

    `model` is the shipped one, a folder that training wrote, or a model object. With `transcribe`,
    speech is recognised where a programme has no captions.
    """

    task = "stories"

    def __init__(
        self,
        *,
        model: PathLike | StorySegmenter = "stories",
        limits: Limits | None = None,
        transcribe: bool = True,
    ) -> None:
        self._segmenter = load_segmenter(model, StorySegmenter)  # type: ignore[type-abstract]
        self._model = "stories" if model == "stories" else kind_of(self._segmenter)
        self._limits, self._transcribe = limits or Limits(), transcribe
        self.settings = model_identity(model), self._limits, transcribe

    def warm_up(self) -> None:
        encoder()
        stop_words()

    def _detect(
        self,
        source: Source,
        transcript: Path | None,
        workers: int | None,
        progress: Progress | None,
    ) -> Segmentation:
        words = find_words(source, transcript, transcribe=self._transcribe)
        quiet: Pauses = []
        if isinstance(source, Path) and is_transcript(source):
            if not (words and words.cues):
                raise ScenedetError(f"cannot split {transcript or source}: it has no captions")
            programme = Programme.of_words(words)
        else:
            programme = programme_of(source, words, workers=workers, progress=progress)
            quiet = pauses(sound.band_levels(source), None)
        segmenter, model = self._for(programme)
        marks, away = story_marks(words) if words else [], breaks(programme)
        openings = self._openings(segmenter, programme, marks, away, quiet)
        made_by = {
            "model": model,
            "settings": self._limits.given(),
            "caption_lag": words and words.lag_seconds,
        }
        result = replace(told(programme, openings, away), made_by=made_by)
        return described(result, words, edge_seconds=programme.frame_seconds)

    def _for(self, programme: Programme) -> tuple[StorySegmenter, str]:
        """The model, unless the programme has nothing that it reads."""
        needs = self._segmenter.needs
        if needs.signals and not needs.words and not programme.signals:
            raise ScenedetError(f"the model needs a picture or sound: {programme.source} has none")
        if needs.words and not needs.signals and not programme.transcript:
            log.warning("%s has no words: splitting it where an anchor comes on", programme.source)
            return AnchorShots(), kind_of(AnchorShots)
        return self._segmenter, self._model

    def _openings(
        self,
        segmenter: StorySegmenter,
        programme: Programme,
        marks: list[float],
        away: list[Break],
        quiet: Pauses,
    ) -> list[Opening]:
        placer, scores = Placer(programme, quiet), segmenter.evidence(programme)

        def guesses(threshold: float) -> list[Opening]:
            seconds, sureness = segmenter.peaks(programme, scores, threshold)
            from_words = not segmenter.needs.signals
            # The first words follow no story, however late they come, and the last open none.
            first = min(programme.sentences.starts, default=0) if from_words else 0
            inside = (seconds > first) & (seconds < programme.duration - segmenter.spacing_seconds)
            return placer(seconds[inside], sureness[inside], from_words)

        found = merged(placer.marks(marks), placer.edges(away), guesses(segmenter.threshold), away)
        if not self._limits.given():
            return found
        places = [*quiet, *((start, 0.6) for start in programme.sentences.starts.tolist())]
        return limited(programme, found, guesses(_FAINTEST_PEAK), self._limits, places)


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
