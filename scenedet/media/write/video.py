"""Write the videos that the project makes itself: keyframes, demo films and test footage."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import numpy as np
from numpy.typing import NDArray

from scenedet.files import replacing
from scenedet.media.audio import SAMPLE_RATE

# At a constant quality. Searching for a bit rate takes five times as long.
_SOUND = {
    "aac_coder": "fast",
    "flags": "+qscale",
    "global_quality": "118",
    "aac_pns": "0",
    "aac_tns": "0",
}


def write_video(
    path: Path,
    frames: Iterable[NDArray],
    frame_rate: Fraction | int = 25,
    *,
    codec: str = "libx264",
    pixel_format: str = "yuv420p",
    options: dict[str, str] | None = None,
    sound: NDArray | None = None,
) -> None:
    """Encode RGB frames, with mono `sound` at `SAMPLE_RATE` if it is given."""
    with replacing(path) as scratch, av.open(f"file:{scratch}", "w") as container:
        video = cast(av.VideoStream, container.add_stream(codec, frame_rate, options or {}))
        audio = None
        if sound is not None:
            audio = container.add_stream("aac", SAMPLE_RATE, _SOUND, layout="mono")
            audio.codec_context.thread_count = 1  # See `audio._Mixer`.
        for index, pixels in enumerate(frames):
            if index == 0:
                encoder = video.codec_context
                (encoder.height, encoder.width, _), encoder.pix_fmt = pixels.shape, pixel_format
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24")
            container.mux(video.encode(frame.reformat(format=pixel_format, threads=1)))
        container.mux(video.encode())
        if audio is not None and sound is not None:
            samples = av.AudioFrame.from_ndarray(sound[None].astype(np.float32), "fltp", "mono")
            samples.sample_rate, samples.pts = SAMPLE_RATE, 0
            container.mux([*audio.encode(samples), *audio.encode()])
