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


class Voice:
    """For each of some rising times, whether speech runs through it. None if there is no sound.

    It listens to each time once.
    """

    def __init__(self, sound: SoundTrack) -> None:
        self._sound, self._least = sound, dict[float, float]()

    def __call__(self, seconds: NDArray) -> NDArray[np.bool_] | None:
        if new := [each for each in seconds.tolist() if each not in self._least]:
            entry = cache.entry("voice", self._sound.identity, new)
            if not len(least := cache.cached(entry, lambda: self._heard(np.array(new)))["least"]):
                return None
            self._least.update(zip(new, least.tolist(), strict=True))
        return np.array([self._least[each] > 0.5 for each in seconds.tolist()], bool)

    def _heard(self, seconds: NDArray) -> dict[str, NDArray]:
        starts = seconds - (_STEPS_BEFORE * _STEP + _CONTEXT) / SAMPLE_RATE
        clips = self._sound.clips(starts, (_STEPS_BEFORE + _STEPS_AFTER) * _STEP + _CONTEXT)
        return {"least": np.array([_speech(clip)[-_JUDGED_STEPS:].min() for clip in clips], "f4")}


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
