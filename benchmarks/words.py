"""Reading words: what it costs, how well lag is found, and which Whisper model hears what.

python -m benchmarks.words cost|lag|whisper      (the last two need espeak-ng)

All input is generated. Times are CPU time.
"""

import os
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from torchmetrics.functional.text import word_error_rate

from benchmarks.material import line21, voice
from benchmarks.runs import markdown
from scenedet.features.recording import Recording
from scenedet.features.sound import speech, whisper
from scenedet.features.sound.lag import caption_lag
from scenedet.formats.times import clock_time
from scenedet.media.captions.embedded import embedded_captions
from scenedet.media.transcript import read_transcript
from scenedet.media.video import VideoReader
from scenedet.transcript import Cue, Transcript

OTHER_LANGUAGES = {
    "es": "El presidente viaja mañana a la ciudad para hablar de la economía. Muchas escuelas "
    "estarán cerradas por la lluvia.",
    "de": "Der Präsident reist morgen in die Stadt, um über die Wirtschaft zu sprechen. Viele "
    "Schulen bleiben wegen des Regens geschlossen.",
}


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def cost(folder: Path) -> str:
    rows = []
    for hours in (1, 10):
        path = folder / "captions.srt"
        cues = (
            f"{at}\n{clock_time(2 * at)} --> {clock_time(2 * at + 2)}\nLINE {at}\nLINE {at + 1}\n"
            for at in range(1800 * hours)
        )
        path.write_text("\n".join(cues))
        read_transcript(path)  # The first read loads the models of code pages.
        tracemalloc.start()
        read_transcript(path)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        rows.append(
            [hours, f"{cpu_seconds(partial(read_transcript, path)):.2f} s", f"{megabytes:.0f} MB"]
        )
    shares = []
    for name, codec in (("MPEG-2", "mpeg2video"), ("H.264", "libx264")):
        shares.append([name])
        for bursts in (
            {},
            {at: line21.rolled(f"LINE {at} OF THE NEWS") for at in range(0, 900, 30)},
        ):
            video = line21.write_captioned(folder / "a.ts", codec, bursts, 900, size=(720, 480))
            decoding = cpu_seconds(lambda: [*VideoReader(video, workers=1).blocks()])  # noqa: B023
            shares[-1].append(f"{cpu_seconds(partial(embedded_captions, video)) / decoding:.0%}")
    return "\n".join(
        [
            markdown(["hours of roll-up captions", "time", "peak memory"], rows),
            markdown(["720x480 transport stream", "without captions", "with captions"], shares),
        ]
    )


def lag(folder: Path) -> str:
    rows = []
    for minutes, programmes in ((1, 10), (3, 10), (10, 4)):
        errors, moved = [], []
        for seed in range(programmes):
            rng = np.random.default_rng([100, minutes, seed])
            sound, cues = voice.programme(rng, 60 * minutes, rng.uniform(0.04, 0.25))
            sound += seed % 2 * 0.5 * voice.music(rng, 60 * minutes)
            activity = Recording(voice.write_sound(folder / "a.wav", sound)).sound.measured(
                speech.speech_activity
            )
            moved.append(caption_lag(Transcript("", tuple(cues), True), activity) != 0)
            for true in rng.uniform(2, 10, 10):
                late = Transcript("", tuple(voice.typed_live(rng, cues, true, 1.0)), True)
                errors.append(abs(caption_lag(late, activity) - true))
        found = f"{(np.array(errors) <= 1.5).sum()} of {len(errors)}"
        rows.append([minutes, found, f"{np.median(errors):.1f} s", f"{sum(moved)} of {len(moved)}"])
    return markdown(
        ["minutes", "lag found within 1.5 s", "median error", "well-timed ones moved"], rows
    )


def recognition(folder: Path) -> str:
    def plain(cues: list[Cue]) -> str:
        return " ".join(word for _, word in Transcript("", tuple(cues)).timed_words())

    clips = {"en": voice.spoken_at(list(range(0, 60, 6)), voice.SENTENCES, 60)}
    clips |= {
        code: voice.spoken_at([1], [text], 12, code) for code, text in OTHER_LANGUAGES.items()
    }
    rows = []
    for size in ("tiny", "base", "small"):
        model, errors, seconds = f"openai/whisper-{size}", [], []
        whisper.loaded(whisper.prepared(model))
        for sound, cues in clips.values():
            path = voice.write_sound(folder / "a.wav", sound)
            seconds.append(cpu_seconds(partial(speech.recognised, Recording(path).sound, [model])))
            heard = plain(speech.recognised(Recording(path).sound, [model]))
            errors.append(f"{float(word_error_rate(heard, plain(cues))):.0%}")
        rows.append([f"`{model}`", *errors, f"{seconds[0]:.0f} s"])
    return markdown(["model", "English", "Spanish", "German", "CPU time for a minute"], rows)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["SCENEDET_CACHE"] = f"{scratch}/cache"
        print({"cost": cost, "lag": lag, "whisper": recognition}[sys.argv[1]](Path(scratch)))
