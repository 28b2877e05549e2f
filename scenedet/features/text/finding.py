"""Find a recording's words, wherever they are, and put them on the clock of its speech."""

import logging
from dataclasses import replace
from pathlib import Path

from scenedet.features import cache
from scenedet.features.cached_json import cached_json
from scenedet.features.sound import speech, whisper
from scenedet.features.sound.lag import caption_lag
from scenedet.features.sound.track import SoundTrack
from scenedet.media.captions.caption import Caption
from scenedet.media.captions.embedded import embedded_captions
from scenedet.media.captions.placing import in_video
from scenedet.media.source import Source, source_label, source_name
from scenedet.media.transcript import tidy_transcript, transcript_beside
from scenedet.transcript import Transcript

log = logging.getLogger(__name__)

RECOGNISED = "speech recognition"
_UNREAD_SUFFIXES = (".mcc", ".stl", ".sup", ".idx")


def captions_of(sound: SoundTrack, given: Path | None) -> Transcript | None:
    """The `given` file, or else one beside the video, a subtitle track, or CEA-608 captions."""
    video = sound.source
    path = given or (transcript_beside(video) if isinstance(video, Path) else None)
    words = in_video(path, video) if path else None
    if given is None and not (words and words.cues):
        entry = cache.entry("subtitles", sound.identity)
        place, rows = cached_json(entry, lambda: embedded_captions(video))
        words = tidy_transcript(place, (Caption(*row) for row in rows), source_label(video))
        if unread := not rows and (place or _unread_beside(video)):
            log.warning("%s has %s, which scenedet cannot read", source_name(video), unread)
    if not (words and words.cues):
        return words if given else None
    if not (lag := caption_lag(words, sound.measured(speech.speech_activity))):
        return words
    way = "earlier" if lag > 0 else "later"
    log.info("%s: moving the captions %.1f s %s, to the speech", source_name(video), abs(lag), way)
    return replace(words.earlier_by(lag), lag_seconds=lag)


def _unread_beside(video: Source) -> str | None:
    files = (video.with_suffix(end) for end in _UNREAD_SUFFIXES) if isinstance(video, Path) else ()
    return next((f"subtitles in {file.name}" for file in files if file.is_file()), None)


def recognised_words(
    sound: SoundTrack, model: str | None, workers: int | None
) -> Transcript | None:
    models = whisper.chosen_models(model)
    cues, names = speech.recognised(sound, models, workers), (Path(each).name for each in models)
    return Transcript(f"{RECOGNISED} ({' or '.join(names)})", tuple(cues)) if cues else None
