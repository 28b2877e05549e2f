"""Interlaced video, at heights that FFmpeg's scaler takes and at one that it refuses."""

import av
import numpy as np
import pytest

from scenedet.media.chapters import embedded_chapters
from scenedet.media.decode.container import open_media
from scenedet.media.stills import stills
from tests import footage
from tests.command import succeeds

DARK, BRIGHT = 40, 200


@pytest.mark.parametrize("height", [96, 102])
def test_one_field_is_shown_and_a_clip_keeps_both(tmp_path, height):
    picture = np.full((height, 160, 3), DARK, np.uint8)
    picture[1::2] = BRIGHT
    with av.open(path := tmp_path / "a.ts", "w") as container:
        stream = container.add_stream("mpeg2video", 25, {"flags": "+ildct+ilme"})
        stream.codec_context.width, stream.codec_context.height = 160, height
        for _ in range(10):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "rgb24")))
        container.mux(stream.encode())
    [still] = stills(path, [0.1])
    assert still.shape == picture.shape and np.abs(still - float(DARK)).max() < 8
    succeeds("scenes", path, "-o", tmp_path / "{number}.mp4")
    with av.open(*tmp_path.glob("*.mp4")) as container:
        frame = next(container.decode(video=0))
    rows = np.frombuffer(frame.planes[0], np.uint8)[:: frame.planes[0].line_size]
    assert frame.interlaced_frame and frame.height == height // 4 * 4
    assert rows[::2].max() < 70 and rows[1::2].min() > 170


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_tag_in_another_encoding_opens_without_a_warning(tmp_path, clip):
    with av.open(clip) as old, av.open(path := tmp_path / "a.mkv", "w") as new:
        stream = new.add_stream_from_template(old.streams.video[0])
        tick = old.streams.video[0].time_base
        tags = {"title": "CafXX"}
        new.set_chapters([{"id": 1, "start": 0, "end": 9, "time_base": tick, "metadata": tags}])
        new.metadata.update(tags)
        packet = next(old.demux())
        packet.stream = stream
        new.mux(packet)
    path.write_bytes(path.read_bytes().replace(b"CafXX", b"Caf\xe9!"))
    with open_media(path) as container:
        assert container.streams.video[0].codec_context.width == footage.SIZE[0]
    assert embedded_chapters(path)[0].title == "Caf\ufffd!"
