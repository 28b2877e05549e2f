"""Generated videos and features whose truth is known."""

from fractions import Fraction
from functools import cache
from itertools import pairwise

import av
import numpy as np

from scenedet.data.generated.footage import Location, film
from scenedet.data.generated.textures import palette
from scenedet.features.video import VideoFeatures
from scenedet.timeline import Segmentation, even_shots

SIZE = (160, 96)
CUTS = [37, 90, 94, 161, 230, 301, 343, 420, 466]
FRAMES = 520


def take(seed, frames, energy=0.12):
    rng = np.random.default_rng(seed)
    return film(rng, Location.make(rng, palette(rng)), frames, SIZE, energy).clip(0, 255)


@cache
def frames():
    lengths = np.diff([0, *CUTS, FRAMES])
    return np.concatenate([take(seed, n) for seed, n in enumerate(lengths, 100)]).astype(np.uint8)


def encode(path, codec="libx264", pictures=None, *, stamps=None, pixels="yuv420p", **options):
    """`stamps` are in 25ths of a second."""
    pictures = frames() if pictures is None else pictures
    with av.open(f"file:{path}", "w") as container:
        stream = container.add_stream(codec, 25, {"g": "40", "b": "600k", **options})
        stream.codec_context.height, stream.codec_context.width, _ = pictures[0].shape
        stream.codec_context.pix_fmt = pixels
        for index, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture, np.uint8), "rgb24")
            frame.pts = index if stamps is None else int(stamps[index])
            frame.time_base = Fraction(1, 25)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def remux(source, target, shift_seconds=0.0):
    """Copy the packets. Shifted back, an MP4 gets the edit list of a trim with `-c copy`."""
    with av.open(source) as old, av.open(target, "w") as new:
        streams = [new.add_stream_from_template(stream) for stream in old.streams]
        for packet in old.demux():
            if packet.size:
                shift = round(shift_seconds / packet.time_base)
                packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                packet.stream = streams[packet.stream_index]
                new.mux(packet)
    return target


def scene_features(scene_sizes, seed=0, noise=0.6):
    """Shots of 2 to 6 s whose features cluster by scene, and the shots that start the scenes."""
    rng = np.random.default_rng(seed)
    scene = np.repeat(np.arange(len(scene_sizes)), scene_sizes)
    embedding = rng.normal(size=(len(scene_sizes), 64))[scene] + rng.normal(
        0, noise, (len(scene), 64)
    )
    hue = rng.dirichlet(np.full(180, 0.05), len(scene_sizes))[scene]
    hue = np.pad(0.7 * hue + 0.3 * rng.dirichlet(np.full(180, 0.05), len(scene)), ((0, 0), (0, 76)))
    edges = np.concatenate([[0], rng.integers(50, 150, len(scene)).cumsum()])
    shots = Segmentation.of_shots("made", Fraction(25), even_shots(edges, 25))
    arrays = {"embedding": embedding.astype("f"), "hue": hue.astype("f")}
    return VideoFeatures(shots, arrays, "made"), np.cumsum([0, *scene_sizes[:-1]])


def write_feature_set(root, videos=4, scenes=12):
    """A data set in OVSD's layout, of feature files alone."""
    for index in range(videos):
        sizes = np.random.default_rng(index).integers(4, 12, scenes)
        video, starts = scene_features(sizes, index)
        for folder, spans in (("shots", video.shots), ("scenes", video.shots.grouped(starts))):
            (root / folder).mkdir(parents=True, exist_ok=True)
            rows = (f"{s.start_frame} {s.end_frame - 1}\n" for s in spans.segments)
            (root / folder / f"film{index}.txt").write_text("".join(rows))
        for folder, name in (("made", "embedding"), ("hue", "hue")):
            (root / "features" / folder).mkdir(parents=True, exist_ok=True)
            np.save(root / "features" / folder / f"film{index}.npy", video.arrays[name])
    return root


def assert_tiles(result):
    assert result.segments[0].start == 0
    assert result.segments[-1].end == result.duration
    for before, after in pairwise(result.segments):
        assert before.start < before.end == after.start
        assert before.end_frame == after.start_frame
