"""How many scene boundaries stay when a video is saved again. It needs the `ffmpeg` command.

python -m benchmarks.steadiness VIDEO_OR_FOLDER... [--out DIR]
"""

import argparse
import subprocess
from pathlib import Path

import numpy as np

import scenedet
from benchmarks.runs import markdown
from scenedet.grouping.corrections import is_near

COPIES = {"crf": ["-crf", "28"], "small": ["-vf", "scale=-2:trunc(ih/3)*2"]}
_ENCODER = ["-c:a", "copy", "-c:v", "libx264", "-preset", "veryfast", "-threads", "1"]


def copy_of(video: Path, kind: str, out: Path) -> Path:
    """Made once, and found in `out` the next time."""
    path, scratch = out / f"{video.stem}_{kind}.mp4", out / "unfinished.mp4"
    if not path.exists():
        out.mkdir(parents=True, exist_ok=True)
        command = ["ffmpeg", "-v", "error", "-y", "-i", str(video), *_ENCODER, *COPIES[kind]]
        subprocess.run([*command, str(scratch)], check=True)
        scratch.replace(path)
    return path


def main(paths: list[Path], out: Path) -> None:
    detector, rows = scenedet.SceneDetector(), {}
    for video in (v for path in paths for v in (sorted(path.glob("*.mp4")) or [path])):
        first, *others = (
            np.array([scene.start for scene in detector(each).segments[1:]])
            for each in (video, *(copy_of(video, kind, out) for kind in COPIES))
        )
        rows[video.stem] = [len(first), *(is_near(first, other).sum() for other in others)]
    rows["**all**"] = np.sum([*rows.values()], 0).tolist()
    heading = ["video", "boundaries", "stay at CRF 28", "stay at two thirds the size"]
    print(markdown(heading, ([name, *counts] for name, counts in rows.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, default=Path("outputs/steadiness"))
    main(**vars(parser.parse_args()))
