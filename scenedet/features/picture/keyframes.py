"""Choose each shot's pictures during the one pass over a video."""

from collections.abc import Iterator
from itertools import pairwise

from scenedet.errors import ScenedetError
from scenedet.media.area import WHOLE
from scenedet.media.frames import Picture, PictureRequest
from scenedet.media.video import VideoReader
from scenedet.shots.detector import TransitionDetector
from scenedet.shots.events import Boundary
from scenedet.timeline import Transition

ShotPictures = tuple[Picture, list[Picture]]
"""A shot's middle picture, and those that are spread over it."""

_STEP = 6  # shots are not known yet when a frame is decoded, so one in this many is kept
_MOST_KEPT = 64  # of one shot; in a longer one the step doubles
_MOST_BOX = 0.7  # of the frame. A larger one is a matter of bars, which pictures lose more exactly.


class ShotPastEndError(ScenedetError):
    """`shot` is the first of the given shots that the video is too short for."""

    shot: int


def spread_frames(start: int, end: int, count: int) -> list[int]:
    """The middle frame, then the middle frames of `count` equal parts."""
    fractions = [0.5, *((part + 0.5) / count for part in range(count))]
    return [start + int(fraction * (end - 1 - start)) for fraction in fractions]


def of_known_shots(
    reader: VideoReader, spans: list[tuple[int, int]], size: tuple[int, int], count: int
) -> Iterator[ShotPictures]:
    """Exactly the frames of `spread_frames`."""
    wanted = [spread_frames(start, end, count) for start, end in spans]
    pictures: dict[int, Picture] = {}
    done = 0
    for block in reader.blocks(PictureRequest({f for frames in wanted for f in frames}, *size)):
        pictures |= block.pictures
        while done < len(wanted) and max(wanted[done]) < reader.frames_read:
            middle, *others = (pictures[frame] for frame in wanted[done])
            yield middle, others
            pictures = {f: picture for f, picture in pictures.items() if f >= spans[done][0]}
            done += 1
    if done < len(wanted):
        error = ShotPastEndError(
            f"{reader.label} has {reader.frames_read} frames, but its shot {done} is labelled "
            f"as frames {spans[done][0]} to {spans[done][1] - 1}"
        )
        error.shot = done
        raise error


def of_detected_shots(
    reader: VideoReader, boundaries: list[Boundary], size: tuple[int, int], count: int
) -> Iterator[ShotPictures]:
    """The kept frames nearest to `spread_frames`. What is detected is added to `boundaries`."""
    detector = TransitionDetector(reader.label)
    pictures: dict[int, Picture] = {}
    opening = _edge(0)

    def closed_by(found: list[Boundary]) -> Iterator[ShotPictures]:
        nonlocal opening
        for before, after in pairwise([opening, *found]):
            start, end = before.transition.end_frame, after.transition.start_frame
            if end <= start:
                start, end = before.frame, after.frame
            _thin(pictures, start, end)
            inside = [frame for frame in pictures if start <= frame < end]
            # A shot of a few frames may hold no kept frame, and borrows the one before it.
            inside = inside or [max(frame for frame in pictures if frame < end)]
            box = detector.box_at((start + end) // 2)
            box = box if box.width * box.height < _MOST_BOX else WHOLE
            middle, *others = (
                pictures[min(inside, key=lambda kept: abs(kept - frame))].inside(box)
                for frame in spread_frames(start, end, count)
            )
            yield middle, others
            for frame in [frame for frame in pictures if frame < inside[-1]]:
                del pictures[frame]
            opening = after

    for block in reader.blocks(PictureRequest(range(0, 1 << 62, _STEP), *size)):
        pictures |= block.pictures
        boundaries += (found := detector.feed(block))
        yield from closed_by(found)
        _thin(pictures, opening.transition.end_frame, detector.settled)
    boundaries += (found := detector.finish())
    yield from closed_by([*found, _edge(reader.frames_read)])


def _edge(frame: int) -> Boundary:
    return Boundary(frame, Transition("cut", frame, frame))


def _thin(pictures: dict[int, Picture], start: int, end: int) -> None:
    """What is left depends on `start` and the last `end` alone, not on how often this ran."""
    step = _STEP
    while end - start > step * _MOST_KEPT:
        step *= 2
    for frame in [frame for frame in pictures if start <= frame < end and frame % step]:
        del pictures[frame]
