"""Speech by eSpeak NG, in a process of its own.

The library keeps state from one sentence to the next, is not safe in threads, and ends the
process when it cannot read its data. This file is also the program that runs it.
"""

import ctypes
import json
import subprocess
import sys
from pathlib import Path

SPOKEN_RATE = 22050
_SYNCHRONOUS, _BY_CHARACTER, _UTF8 = 2, 1, 1


def spoken(lines: list[tuple[str, str]]) -> list[bytes]:
    """16-bit samples for each voice and text. A voice is a language and a variant, as `en+f4`."""
    from scenedet.errors import ScenedetError, needing_packages

    with needing_packages("a generated newscast"):
        import espeakng_loader

    done = subprocess.run(
        [sys.executable, "-I", "-S", __file__, espeakng_loader.get_library_path()],
        input=json.dumps(lines).encode(),
        capture_output=True,
        cwd=Path(espeakng_loader.get_data_path()).parent,  # It cuts long paths short.
    )
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ScenedetError(f"eSpeak NG could not speak the newscast: {reason}")
    sentences, position = [], 0
    for _ in lines:
        size = int.from_bytes(done.stdout[position : position + 4])
        position += 4 + size
        sentences.append(done.stdout[position - size : position])
    return sentences


def _speak(library: str) -> None:
    espeak, samples = ctypes.CDLL(library), bytearray()

    @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
    def collect(start: int, count: int, _events: int) -> int:
        samples.extend(ctypes.string_at(start, 2 * count) if count > 0 else b"")
        return 0

    espeak.espeak_Initialize(_SYNCHRONOUS, 1000, b".", 0)
    espeak.espeak_ng_SetRandSeed(ctypes.c_long(1))
    espeak.espeak_SetSynthCallback(collect)
    for voice, text in json.load(sys.stdin):
        if espeak.espeak_SetVoiceByName(voice.encode()):
            raise SystemExit(f"it has no voice {voice}")
        size = ctypes.c_size_t(len(text.encode()) + 1)
        espeak.espeak_Synth(text.encode(), size, 0, _BY_CHARACTER, 0, _UTF8, None, None)
        sys.stdout.buffer.write(len(samples).to_bytes(4) + samples)
        samples.clear()


if __name__ == "__main__":
    _speak(sys.argv[1])
