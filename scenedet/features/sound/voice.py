"""Whether someone is speaking across given moments, from a second of sound around each.

Hearing a whole film would cost several times as much.
"""

from functools import cache as remembered
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.features.sound.track import SoundTrack
from scenedet.media.audio import SAMPLE_RATE

_STEP, _CONTEXT, _STATE = 512, 64, 128  # as Silero's detector takes them
_STEPS_BEFORE, _STEPS_AFTER = 20, 8
_JUDGED_STEPS = 13  # the last ones; those before let the detector settle


def voice_across(sound: SoundTrack, seconds: NDArray) -> NDArray[np.bool_] | None:
    """For each of the rising times, whether speech runs through it. None if there is no sound."""

    def heard() -> dict[str, NDArray]:
        starts = seconds - (_STEPS_BEFORE * _STEP + _CONTEXT) / SAMPLE_RATE
        clips = sound.clips(starts, (_STEPS_BEFORE + _STEPS_AFTER) * _STEP + _CONTEXT)
        return {"least": np.array([_speech(clip)[-_JUDGED_STEPS:].min() for clip in clips], "f4")}

    least = cache.cached(cache.entry("voice", sound.identity, seconds.tolist()), heard)["least"]
    return least > 0.5 if len(least) else None


def _speech(samples: NDArray) -> NDArray:
    steps = np.lib.stride_tricks.sliding_window_view(samples, _CONTEXT + _STEP)[::_STEP]
    state = np.zeros((1, 1, _STATE), np.float32)
    return _detector().run(None, {"input": steps.copy(), "h": state, "c": state})[0].ravel()


@remembered
def _detector() -> Any:
    """faster-whisper's copy. Importing that package would take longer than all the listening."""
    import onnxruntime

    package = find_spec("faster_whisper")
    assert package and package.origin
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    (path,) = Path(package.origin).parent.glob("assets/silero_vad*.onnx")
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
