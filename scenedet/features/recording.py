"""One input. It gives its pictures, sound and words on one clock, each only when asked."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from pathlib import Path

from threadpoolctl import threadpool_limits

from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.features.excerpt import Excerpt, Part
from scenedet.features.picture.embedding import DEVICES
from scenedet.features.sound.track import SoundTrack
from scenedet.features.text.finding import captions_of, recognised_words
from scenedet.media.captions.caption import Caption
from scenedet.media.decode.container import has_picture
from scenedet.media.decode.frame_index import frame_index
from scenedet.media.excerpt import ExcerptReader
from scenedet.media.source import Source, source_label, source_name
from scenedet.media.transcript import is_transcript, read_transcript, tidy_transcript
from scenedet.media.video import Progress, VideoReader
from scenedet.transcript import Transcript


@dataclass(frozen=True, eq=False)
class Recording:
    """A video, a file of sound, or a transcript alone.

    `transcript` takes the place of its own captions, and with `is_only_words` the `source` is a
    name. With `transcribe`, which may name a Whisper model, speech is recognised where there are no
    captions. Of a `part`, it gives that alone, on a clock that starts at 0. `device`,
    `workers` and `progress` say where and how the work is done.
    """

    source: Source
    transcript: Path | Transcript | None = None
    _: KW_ONLY
    is_only_words: bool = False
    part: Part = field(default_factory=Part)
    transcribe: bool | str = False
    device: str = "auto"
    workers: int | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if self.device not in DEVICES:
            raise ScenedetError(f"device must be one of {', '.join(DEVICES)}, not {self.device}")
        if self.workers is not None and self.workers < 1:
            raise ScenedetError(f"workers must be at least 1, not {self.workers}")

    @property
    def name(self) -> str:
        return source_name(self.source)

    @property
    def label(self) -> str:
        """What a message calls it."""
        return source_label(self.source)

    @cached_property
    def identity(self) -> str:
        """The key of all that is cached about it."""
        whole = cache.file_identity(self.source)
        return cache.digest(whole, self.part) if self.part.given() else whole

    @cached_property
    def excerpt(self) -> Excerpt | None:
        if not self.part.is_excerpt:
            return None
        if self.has_picture:
            index = frame_index(self.source)
            self.part.check_within(index.edge_seconds[-1], self.label)
            return Excerpt.in_video(self.part, index)
        if not self.is_transcript:
            self.part.check_within(self._whole.sound.seconds, self.label)
        elif words := self._whole.words:
            self.part.check_within(max((cue.end for cue in words.cues), default=0), self.label)
        return Excerpt(self.part.start, self.part.end)

    @cached_property
    def _whole(self) -> Recording:
        return replace(self, part=Part(), transcribe=False)

    @cached_property
    def is_transcript(self) -> bool:
        return self.is_only_words or (isinstance(self.source, Path) and is_transcript(self.source))

    @cached_property
    def has_picture(self) -> bool:
        return not self.is_transcript and has_picture(self.source)

    def pictures(self) -> AbstractContextManager[VideoReader]:
        """One pass over the frames."""
        if self.excerpt and self.excerpt.index:
            return self.opened(ExcerptReader, self.excerpt.index, self.excerpt.frames)
        return self.opened(VideoReader)

    @contextmanager
    def opened[Reader: VideoReader](
        self, reader: Callable[..., Reader], *arguments: object
    ) -> Iterator[Reader]:
        options = {"workers": self.workers, "progress": self.progress, "crop": self.part.crop}
        # Decoders fill the cores, and idle BLAS threads would spin on them.
        with threadpool_limits(1, "blas"), reader(self.source, *arguments, **options) as opened:
            yield opened

    @cached_property
    def sound(self) -> SoundTrack:
        if self.excerpt:
            return SoundTrack(self.source, self.identity, self.excerpt.start, self.excerpt.end)
        return self._whole.sound if self.part.crop else SoundTrack(self.source, self.identity)

    @cached_property
    def words(self) -> Transcript | None:
        """Its captions, moved to the speech, or else what Whisper hears."""
        if self.excerpt:
            found = self._whole.words and self.excerpt.words_of(self._whole.words)
        else:
            found = self._written_words()
        if found or not self.transcribe:
            return found
        model = None if self.transcribe is True else self.transcribe
        return recognised_words(self.sound, model, self.workers)

    def _written_words(self) -> Transcript | None:
        if isinstance(given := self.transcript, Transcript):  # Its times are taken as they are.
            captions = (Caption(cue.start, cue.end, cue.text) for cue in given.cues)
            return replace(given, cues=tidy_transcript(given.source, captions, given.source).cues)
        if isinstance(self.source, Path) and self.is_transcript:
            return read_transcript(given or self.source)
        return captions_of(self.sound, given)
