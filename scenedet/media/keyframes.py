"""Keyframe videos: one lossless frame a shot, which decord reads in any order.

decord returns wrong frames from many files that users have, so it only ever sees these.
"""

import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.media.frames import Picture
from scenedet.media.write.video import write_video


def write_keyframes(path: Path, pictures: Iterable[NDArray]) -> None:
    options = {"qp": "0", "g": "1", "preset": "ultrafast"}
    write_video(path, pictures, codec="libx264rgb", pixel_format="rgb24", options=options)


def read_keyframes(path: Path, shots: Sequence[int] | NDArray) -> NDArray[np.uint8]:
    """The RGB frames of the given shots, as (shots, height, width, 3)."""
    return _reader(path, os.getpid()).get_batch([int(shot) for shot in shots]).asnumpy()


def read_image(path: Path) -> Picture:
    """A keyframe that a data set gives as an image file."""
    from PIL import Image

    try:
        with Image.open(path) as image:
            frame = av.VideoFrame.from_ndarray(np.asarray(image.convert("RGB")), "rgb24")
    except OSError as error:
        raise ScenedetError(f"cannot read {path}: {error.strerror or 'not an image'}") from error
    return Picture(frame, aspect=frame.width / frame.height)


@lru_cache(32)
def _reader(path: Path, process: int) -> Any:
    """Keyed by process, because a reader hangs in a forked DataLoader worker."""
    import torch  # noqa: F401, I001  (imported first, decord can crash torch's CUDA start-up)
    import decord

    return decord.VideoReader(str(path), num_threads=1)
