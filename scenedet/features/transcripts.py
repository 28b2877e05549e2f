"""Find a video's words, wherever they are."""

from pathlib import Path

from scenedet.media.transcript import Transcript, read_transcript, transcript_beside


def find_words(
    video: Path, given: Path | None = None, *, transcribe: bool = False
) -> Transcript | None:
    """The `given` file, else one beside the video."""
    path = given or transcript_beside(video)
    return read_transcript(path) if path else None
