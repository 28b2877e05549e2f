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
from scenedet.media.source import source_label, source_name
from scenedet.media.transcript import tidy_transcript, transcript_beside
from scenedet.transcript import Transcript

log = logging.getLogger(__name__)

RECOGNISED = "speech recognition"


def captions_of(sound: SoundTrack, given: Path | None) -> Transcript | None:
    """The `given` file, or else one beside the video, a subtitle track, or CEA-608 captions."""
    video = sound.source
    path = given or (transcript_beside(video) if isinstance(video, Path) else None)
    words = in_video(path, video) if path else None
    if given is None and not (words and words.cues):
        entry = cache.entry("captions", sound.identity)
        place, rows = cached_json(entry, lambda: embedded_captions(video))
        words = tidy_transcript(place, (Caption(*row) for row in rows), source_label(video))
    if not (words and words.cues):
        return words if given else None
    if not (lag := caption_lag(words, sound.measured(speech.speech_activity))):
        return words
    way = "earlier" if lag > 0 else "later"
    log.info("%s: moving the captions %.1f s %s, to the speech", source_name(video), abs(lag), way)
    return replace(words.earlier_by(lag), lag_seconds=lag)


def recognised_words(sound: SoundTrack, model: str | None) -> Transcript | None:
    model = whisper.chosen_model(model)
    cues = speech.recognised(sound, model)
    return Transcript(f"{RECOGNISED} ({Path(model).name})", tuple(cues)) if cues else None
