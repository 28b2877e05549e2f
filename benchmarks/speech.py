"""Speech to chapters: its speed beside faster-whisper, and its results beside Whisper small's.

    python -m benchmarks.speech speed|results [--out DIR]

It needs the data sets in $SCENEDET_DATA, `ffmpeg` and `espeak-ng`, and for `results` also
`pip install piper-tts`. Only the talk is real speech: the bulletins are read by synthetic voices.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from scipy.signal import resample_poly

import scenedet
from benchmarks.material import voice
from benchmarks.runs import ROOT, markdown
from benchmarks.speed import BIN, measured
from scenedet.data.datasets.transcripts import NewsBulletins
from scenedet.features.programme import boundary_seconds
from scenedet.features.sound import whisper
from scenedet.features.text.multilingual import bare_words
from scenedet.features.text.splitting import is_finished
from scenedet.features.video import Needs
from scenedet.media.audio import SAMPLE_RATE
from scenedet.metrics.stories import boundary_counts
from scenedet.tasks import task_named
from scenedet.timeline import Segmentation

DATA = Path(os.environ.get("SCENEDET_DATA", "data"))
TALK = DATA / "footage" / "presenter.mp4"
_PIPER = "rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
_PAUSE = np.zeros(SAMPLE_RATE // 3, np.float32)
# The peer's own reader of sound files fails on PyAV 19.
_PEER = """import subprocess, sys, faster_whisper, numpy
model = faster_whisper.WhisperModel(sys.argv[1], compute_type="int8")
ffmpeg = ["ffmpeg", "-v", "error", "-i", sys.argv[2], *"-ac 1 -ar 16000 -f f32le -".split()]
sound = numpy.frombuffer(subprocess.check_output(ffmpeg), "f")
for segment in model.transcribe(sound)[0]: print(segment.text)"""


def read_aloud(own: str, seconds: float, say: Callable[[str], NDArray], path: Path) -> NDArray:
    """Write the start of a set's first test bulletin. Gives the times of its boundaries."""
    if not (times := path.with_suffix(".npy")).exists():
        data = NewsBulletins(DATA / "news_bulletins")
        bulletin = data.load(min(n for n in data.test_names if own in n), Needs(words=True))
        said, parts, starts = bulletin.features.sentences, list[NDArray](), [0.0]
        for text in said.texts:
            if starts[-1] < seconds:
                parts += [say(text), _PAUSE]
                starts.append(sum(map(len, parts)) / SAMPLE_RATE)
        firsts = np.abs(said.starts - boundary_seconds(bulletin.truth)[:, None]).argmin(1)
        voice.write_sound(path, np.concatenate(parts))
        np.save(times, np.array(starts)[firsts[firsts < len(starts) - 1]])
    return np.load(times)


def speed(out: Path) -> str:
    talk, german = out / "talk.mp4", out / "german.wav"
    cut = ["ffmpeg", "-v", "error", "-y", "-i", str(TALK), "-t", "300", "-c", "copy", str(talk)]
    subprocess.run(cut, check=True)
    read_aloud("tagesschau", 180, lambda text: voice.said(text, "de"), german)
    subprocess.run([BIN / "scenedet", "download", "chapters", "speech"], check=True)
    small, rows = whisper.prepared(whisper.QUICK_AND_CAREFUL[-1]), []
    for name, path in (("5 min of real English, with video", talk), ("3 min of German", german)):
        with TemporaryDirectory() as cache:
            peer = measured([sys.executable, "-c", _PEER, small, path], Path(cache))[0]
            ours = measured([BIN / "scenedet", "chapters", path], Path(cache))[0]
        rows.append([name, f"{peer:.0f} s", f"{ours:.0f} s", f"{peer / ours:.1f}"])
    return markdown(["speech", "faster-whisper", "`scenedet chapters`", "ratio"], rows)


def results(out: Path) -> str:
    rows = []
    for name, path, detect, truth in _recordings(out):
        os.environ["SCENEDET_WHISPER"] = ""
        ours = detect(path)
        os.environ["SCENEDET_WHISPER"] = "small"
        small = detect(path)
        reach = task_named(ours.task).tolerance_seconds
        found = [boundary_seconds(each) for each in (ours, small)]
        scores = "" if truth is None else " and ".join(f"{_f1(f, truth, reach):.2f}" for f in found)
        same = f"{len({*ours.titles} & {*small.titles})} of {len(small.titles)}"
        agreements = *_text_agreement(ours, small), _f1(found[0], found[1], reach)
        rows.append([name, *agreements, same, scores])
        print(ours.titles, small.titles, file=sys.stderr)
    heading = ["speech", "words", "sentence ends", "boundaries", "titles"]
    return markdown([*heading, "F1 against the labels: default and small"], rows)


def _recordings(out: Path) -> Iterator[tuple[str, Path, Callable, NDArray | None]]:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    yield "a real talk", TALK, scenedet.detect_chapters, None
    hf_hub_download(_PIPER[0], f"{_PIPER[1]}.json")
    reader = PiperVoice.load(hf_hub_download(*_PIPER))

    def say(text: str) -> NDArray:
        samples = np.concatenate([[0], *(c.audio_float_array for c in reader.synthesize(text))])
        return resample_poly(samples, SAMPLE_RATE, reader.config.sample_rate)

    for own in ("euronews-en", "changelog-news"):
        truth = read_aloud(own, 420, say, path := out / f"{own}.wav")
        yield f"{own}, read by Piper", path, scenedet.detect_stories, truth


def _text_agreement(*results: Segmentation) -> tuple[float, float]:
    """F1 of the words, and of the ends of sentences at the words that both have."""
    these, those = (" ".join(s.text or "" for s in each.segments).split() for each in results)
    matcher = SequenceMatcher(None, [*map(bare_words, these)], [*map(bare_words, those)], False)
    pairs = ((a + at, b + at) for a, b, size in matcher.get_matching_blocks() for at in range(size))
    ends = np.array([(is_finished(these[a]), is_finished(those[b])) for a, b in pairs])
    return matcher.ratio(), float(2 * ends.all(1).sum() / ends.sum())


def _f1(found: NDArray, true: NDArray, reach: float) -> float:
    return boundary_counts(true, found, reach).scores()["f1_strict"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["speed", "results"])
    parser.add_argument("--out", type=Path, default=ROOT / "outputs" / "speech")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    print({"speed": speed, "results": results}[options.table](options.out))
