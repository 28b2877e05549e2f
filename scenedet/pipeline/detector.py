"""What the detectors of all tasks have in common."""

from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, ClassVar

from scenedet.errors import needing_packages
from scenedet.features.cache import digest
from scenedet.features.excerpt import Part, Time
from scenedet.features.recording import Recording
from scenedet.features.sound import whisper
from scenedet.features.text.embeddings import encoder_identity
from scenedet.files import PathLike, read_bytes
from scenedet.media.source import as_source, content_checksum
from scenedet.media.video import Progress
from scenedet.models.base import Model
from scenedet.models.store import SHIPPED
from scenedet.tasks import Task
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript
from scenedet.version import __version__


class Detector(ABC):
    """Made once, then called on any number of videos, from any number of threads.

    `settings` holds all that a result depends on, besides the video and its words.
    """

    task: ClassVar[Task]
    settings: tuple[object, ...]
    _transcribe, _device = False, "auto"

    def __call__(
        self,
        video: PathLike | BinaryIO | Transcript,
        *,
        transcript: PathLike | Transcript | None = None,
        start: Time | None = None,
        end: Time | None = None,
        crop: str | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> Segmentation:
        """Split a video, given as a path or as a seekable binary file object, or words alone.

        `transcript` defaults to subtitles beside or inside the video. `start` and `end` choose a
        stretch, whose times stay on the file's clock, and `crop`, as `WIDTH:HEIGHT:X:Y`, a part of
        the picture.

        `workers` is the number of
        cores to use, by default all that are allowed. `progress` is called with the frames read so
        far and an estimate of their total, and an exception from it stops the work.
        """
        is_only_words = isinstance(video, Transcript)
        if isinstance(video, Transcript):
            video, transcript = video.source, video
        source = as_source(video)
        recording = Recording(
            source,
            as_transcript(transcript),
            is_only_words=is_only_words,
            part=Part.of(start, end, crop),
            transcribe=self._transcribe,
            device=self._device,
            workers=workers,
            progress=progress,
        )
        with needing_packages("this model"):
            result = self._detect(recording)
        if recording.excerpt:
            result = recording.excerpt.on_the_files_clock(result)
        made_by = {"version": __version__, **(result.made_by or {}), "part": recording.part.given()}
        if result.transcript:
            made_by.setdefault("words", result.transcript.source)
        if not recording.is_transcript:
            made_by["video"] = content_checksum(source)
        return replace(
            result,
            made_by={key: value for key, value in made_by.items() if value},
            video=source.absolute() if isinstance(source, Path) and "video" in made_by else None,
        ).with_checksum()

    @property
    def networks(self) -> tuple[object, ...]:
        """The identities of the pretrained networks that the environment may choose."""
        speech = self._transcribe and [*map(whisper.model_identity, whisper.chosen_models())]
        return encoder_identity(), speech

    def warm_up(self) -> None:  # noqa: B027
        """Download and load now what the first call would otherwise wait for."""

    @abstractmethod
    def _detect(self, recording: Recording) -> Segmentation: ...


def as_transcript(given: PathLike | Transcript | None) -> Path | Transcript | None:
    return given if isinstance(given, Transcript) else Path(given) if given else None


def model_identity(model: PathLike | Model) -> str:
    """Changes when the model is trained again, since `model.json` has its weights' checksum."""
    if isinstance(model, Model):
        return digest(model, *(tensor.tobytes() for tensor in model.tensors().values()))
    path = Path(SHIPPED.get(model, model) if isinstance(model, str) else model)
    places = (path, path / "model.json", path / "model" / "model.json")
    return digest(*(read_bytes(place) for place in places if place.is_file()))
