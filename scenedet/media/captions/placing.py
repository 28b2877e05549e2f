"""Fit a caption file to its video. Broadcast masters count from 01:00:00:00 or 10:00:00:00."""

import re
from pathlib import Path

import av

from scenedet.errors import ScenedetError
from scenedet.media.decode.container import Source, open_media, source_name
from scenedet.media.decode.streams import may_jump, picture_stream, start_timecode
from scenedet.media.transcript import read_transcript
from scenedet.transcript import Transcript

_HOUR, _PRE_ROLL_SECONDS, _LONGEST_OPENING_SECONDS = 3600, 120, 1800
_OPENING_SECONDS = 600  # A clip of a film may end before the film's first subtitle.


def in_video(path: Path, video: Source) -> Transcript:
    """The transcript in `path`, timed from the start of `video`."""
    with open_media(video) as container:
        picture = picture_stream(container)
        timecode = start_timecode(container, picture) if picture else None
        rate = float((picture and picture.guessed_rate) or 25)
        duration = (container.duration or 0) / av.time_base
        is_certain = bool(duration) and not may_jump(container)
    words = read_transcript(path, timecode)
    if not words.cues:
        return words
    first = words.cues[0].start
    stated = _seconds(timecode, rate) if timecode else 0.0
    if stated >= _HOUR - _PRE_ROLL_SECONDS and -1 <= first - stated <= _LONGEST_OPENING_SECONDS:
        words = words.earlier_by(stated)
    elif words.cues[-1].start > duration and (hours := (first + _PRE_ROLL_SECONDS) // _HOUR):
        words = words.earlier_by(hours * _HOUR)
    if is_certain and words.cues[0].start > max(duration, _OPENING_SECONDS):
        raise ScenedetError(
            f"{path} starts at {first:.0f} s, and {source_name(video)} lasts {duration:.0f} s: "
            "give captions that are timed from the start of this video"
        )
    return words


def _seconds(timecode: str, rate: float) -> float:
    hours, minutes, seconds, frames = map(int, re.split("[:;]", timecode))
    return hours * _HOUR + minutes * 60 + seconds + frames / rate
