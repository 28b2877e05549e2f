"""How much input scenedet takes. Past a limit it refuses at once, and names the limit."""

from scenedet.errors import ScenedetError

MOST_SIDE_PIXELS = 8192
MOST_HOURS = 24
MOST_SECONDS = MOST_HOURS * 3600 + 600  # A day's recording runs a little over.
MOST_FRAMES = MOST_SECONDS * 120
MOST_SHOTS = 100_000
MOST_TEXT_BYTES = 100_000_000


def check_size(width: int, height: int, what: object) -> None:
    if max(width, height) > MOST_SIDE_PIXELS:
        raise ScenedetError(
            f"{what} is {width}x{height}, and the limit is {MOST_SIDE_PIXELS} pixels a side (8K)"
        )


def check_seconds(seconds: float, what: object) -> None:
    """`what` is a file, or a place in one such as "a.srt, line 7". NaN is refused too."""
    if not seconds <= MOST_SECONDS:
        raise ScenedetError(
            f"{what} reaches {seconds / 3600:,.1f} hours, and the limit is {MOST_HOURS}"
        )


def check_frames(frames: int, what: object) -> None:
    if frames > MOST_FRAMES:
        raise ScenedetError(f"{what} has more frames than the limit of {MOST_FRAMES:,}")


def check_text_bytes(size: int, what: object) -> None:
    if size > MOST_TEXT_BYTES:
        raise ScenedetError(
            f"{what} is larger than the limit for text, {MOST_TEXT_BYTES // 10**6} MB"
        )


def check_shots(shots: int, what: object) -> None:
    if shots > MOST_SHOTS:
        raise ScenedetError(f"{what} has more shots than the limit of {MOST_SHOTS:,}")
