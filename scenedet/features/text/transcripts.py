"""Find a video's words, wherever they are, and put them on the clock of its speech."""

import logging
from dataclasses import replace
from pathlib import Path

from scenedet.features import cache
from scenedet.features.cached_json import cached_json
from scenedet.features.sound import speech, whisper
from scenedet.features.sound.lag import caption_lag
from scenedet.media.captions.caption import Caption
from scenedet.media.captions.embedded import embedded_captions
from scenedet.media.captions.placing import in_video
from scenedet.media.source import Source, source_label, source_name
from scenedet.media.transcript import Transcript, is_transcript, read_transcript, transcript_beside

log = logging.getLogger(__name__)


def find_words(
    video: Source, given: Path | None = None, *, transcribe: bool | str = False
) -> Transcript | None:
    """The first that there is of: the `given` file, one beside the video, a subtitle track,
    CEA-608 captions, and with `transcribe` what Whisper hears.

    `transcribe` may name the Whisper model or its folder. `video` may be a file of sound alone,
    or itself a transcript.
    """
    if isinstance(video, Path) and is_transcript(video):
        return read_transcript(given or video)
    path = given or (transcript_beside(video) if isinstance(video, Path) else None)
    words = in_video(path, video) if path else None
    if given is None and not (words and words.cues):
        words = _embedded(video)
    if words and (words.cues or given):
        return _without_lag(words, video)
    if not transcribe:
        return None
    model = whisper.chosen_model(transcribe if isinstance(transcribe, str) else None)
    cues = speech.recognised(video, model)
    return Transcript(f"speech recognition ({Path(model).name})", tuple(cues)) if cues else None


def _embedded(video: Source) -> Transcript:
    entry = cache.entry("captions", cache.file_identity(video))
    place, rows = cached_json(entry, lambda: embedded_captions(video))
    return Transcript.of_captions(place, (Caption(*row) for row in rows), source_label(video))


def _without_lag(words: Transcript, video: Source) -> Transcript:
    lag = caption_lag(words, speech.speech_activity(video)) if words.cues else 0.0
    if not lag:
        return words
    way = "earlier" if lag > 0 else "later"
    log.info("%s: moving the captions %.1f s %s, to the speech", source_name(video), abs(lag), way)
    return replace(words.earlier_by(lag), lag_seconds=lag)
