"""Time and peak memory of `scenedet stories` on one and ten hours of captions, without a cache.

    python -m benchmarks.long_transcript FOLDER

The caption files in the folder are played one after another, without their marks.
"""

import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import pysubs2

from benchmarks.long_video import measured
from benchmarks.runs import markdown
from scenedet.features.text.story_marks import without_marks
from scenedet.formats import json_file
from scenedet.media.transcript import is_transcript, read_transcript


def joined(sources: list[Path], hours: float, path: Path) -> Path:
    file, offset = pysubs2.SSAFile(), 0.0
    for source in cycle(sources):
        cues = without_marks(read_transcript(source)).cues
        for cue in cues:
            if offset + cue.end > 3600 * hours:
                file.save(str(path))
                return path
            start, end = (round(1000 * (offset + seconds)) for seconds in (cue.start, cue.end))
            file.append(pysubs2.SSAEvent(start, end, text=cue.text))
        offset += cues[-1].end
    raise SystemExit("the folder has no captions")


def main(captions: Path) -> None:
    sources, rows = sorted(filter(is_transcript, captions.iterdir())), []
    with TemporaryDirectory() as name:
        folder = Path(name)
        measured(folder, "download", "stories")
        for hours in (1, 10):
            source, output = joined(sources, hours, folder / "in.srt"), folder / f"{hours}.json"
            printed, cost = measured(folder, "stories", source, "-o", output)
            if not output.exists():
                raise SystemExit(printed)
            rows.append([hours, len(json_file.read(output).segments), *cost])
    print(markdown(["hours", "segments", "seconds", "processor seconds", "peak GB"], rows))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]))
