"""The captions that a video file holds: a subtitle track of text, or else CEA-608."""

from contextlib import suppress
from typing import cast

import av
from av.container import InputContainer
from av.stream import Disposition
from av.subtitles.stream import SubtitleStream
from av.subtitles.subtitle import AssSubtitle

from scenedet.media.captions import line21
from scenedet.media.captions.caption import Caption
from scenedet.media.captions.in_frames import DIGITAL, pairs_in_frames, unpacked
from scenedet.media.decode.container import Source, has_picture, open_media, packets
from scenedet.media.decode.streams import sound_stream, start_seconds

# A forced track holds signs and foreign lines alone.
_NOT_THE_DIALOGUE = Disposition.forced | Disposition.comment
_LEAST_SHARE = 0.2  # of the fullest track's text; forced tracks often do not say that they are
_PAIR_SECONDS = 1001 / 30000


def embedded_captions(source: Source) -> tuple[str, list[Caption]]:
    """Where they were found, and the captions. With none, what the file has that is not read."""
    with open_media(source) as container:
        tracks = _tracks(container)
        if tracks:
            track = _chosen(tracks, container)
            number = container.streams.subtitles.index(track) + 1
            return f"subtitle track {number}", tracks[track]
        unread = {_unread_form(track) for track in container.streams.subtitles}
    pairs = pairs_in_frames(source) if has_picture(source) else []
    if captions := line21.decode(pair for pair in pairs if pair.field != DIGITAL):
        return "CEA-608 captions", captions
    unread.update("CEA-708 captions" for pair in pairs if pair.field == DIGITAL)
    return " and ".join(sorted(filter(None, unread))), []


def _unread_form(track: SubtitleStream) -> str | None:
    if track.codec_context is None:  # FFmpeg is built without its one decoder for teletext.
        return "teletext"
    return None if track.codec_context.codec.text_sub else "subtitles that are pictures"


def _tracks(container: InputContainer) -> dict[SubtitleStream, list[Caption]]:
    """The tracks that hold text, all read in one pass."""
    read: dict[SubtitleStream, list[av.Packet]] = {
        track: []
        for track in container.streams.subtitles
        if track.codec_context
        and track.codec_context.codec.text_sub
        and not track.disposition & _NOT_THE_DIALOGUE
    }
    if not read:
        return {}
    for packet in packets(*read):
        if packet.pts is not None:
            read[cast(SubtitleStream, packet.stream)].append(packet)
    origin = start_seconds(container)
    tracks = {track: _captions(track, held, origin) for track, held in read.items()}
    return {track: captions for track, captions in tracks.items() if captions}


def _captions(track: SubtitleStream, held: list[av.Packet], origin: float) -> list[Caption]:
    tick = float(track.time_base or 0)
    timed = [((packet.pts or 0) * tick - origin, packet) for packet in held]
    if track.codec_context.name == "cc_dec":  # QuickTime's closed-caption track
        pairs = (unpacked(bytes(packet), start, _PAIR_SECONDS) for start, packet in timed)
        return line21.decode(pair for some in pairs for pair in some if pair.field != DIGITAL)
    captions = []
    for start, packet in timed:
        with suppress(av.FFmpegError):
            parts = [part for part in track.decode(packet) if isinstance(part, AssSubtitle)]
            if text := b"\n".join(part.dialogue for part in parts).decode(errors="replace").strip():
                captions.append(Caption(start, start + (packet.duration or 0) * tick, text))
    return captions


def _chosen(
    tracks: dict[SubtitleStream, list[Caption]], container: InputContainer
) -> SubtitleStream:
    """A full track: in the language of the sound if there is one, else the default or the first."""
    sizes = {track: sum(len(c.text) for c in captions) for track, captions in tracks.items()}
    sound = sound_stream(container)
    spoken = sound.language if sound and sound.language != "und" else None
    return max(
        (track for track in tracks if sizes[track] >= _LEAST_SHARE * max(sizes.values())),
        key=lambda t: (bool(spoken) and t.language == spoken, Disposition.default in t.disposition),
    )
