import json

import numpy as np
import pytest

from scenedet.errors import ScenedetError
from scenedet.files import replacing
from scenedet.formats import json_file
from scenedet.formats.output import Output
from scenedet.timeline import Segment, Segmentation

FULL = {
    "format": 1,
    "task": "scenes",
    "source": "фильм.mp4",
    "duration": 2.0,
    "frame_rate": "30000/1001",
    "start_timecode": "10:00:00:00",
    "unreadable": [{"start": 0.5, "end": 0.7}],
    "edited": True,
    "made_by": {"version": "0.1.0"},
    "mine": {"a": [1, None]},
    "segments": [
        {"start": 0.0, "end": 2.0, "start_frame": 0, "end_frame": 60, "confidence": 1.0}
        | {"title": "</script>", "kind": "story", "keyframe": 1.0, "text": "a\nb", "colour": "red"}
    ],
    "shots": [
        {"start": 0.0, "end": 2.0, "start_frame": 0, "end_frame": 60, "score": 0.5, "lens": 35}
        | {"transition": {"kind": "fade", "start_frame": 0, "end_frame": 9, "to": "black"}}
    ],
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_known_and_unknown_keys_survive(tmp_path, encoding):
    path = tmp_path / "a.json"
    path.write_text(json.dumps(FULL, ensure_ascii=False), encoding)
    assert json.loads(json_file.dumps(json_file.read(path))) == FULL


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format 2"),
        ({"segments": []}, "no segments"),
        ({"segments": [{"start": 0}]}, "segment 1 has no 'end'"),
        ({"segments": [{"start": "0:00", "end": 1}]}, "'start' of segment 1 cannot be '0:00'"),
        ({"segments": [{"start": 1, "end": 2}, {"start": 0, "end": 1}]}, "segment 2 starts before"),
        ({"duration": float("nan")}, "duration"),
        ({"frame_rate": "0/0"}, "cannot read"),
    ],
)
def test_bad_content_is_named(tmp_path, change, message):
    path = tmp_path / "a.json"
    path.write_text(json.dumps(FULL | change))
    with pytest.raises(ScenedetError, match=message):
        json_file.read(path)


def test_numpy_numbers_are_written_as_numbers():
    segment = Segment(np.float64(0), np.float32(2), np.int64(0), np.int32(50), np.float32(0.5))
    written = json.loads(json_file.dumps(Segmentation("scenes", "a", 2, None, (segment,))))
    assert list(written["segments"][0].values()) == [0, 2, 0, 50, 0.5]


def test_only_uncorrected_results_may_be_replaced(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps(FULL | {"edited": False}))
    Output(path).check()
    for content in (FULL, FULL | {"edited": False, "made_by": None}, {"whisper": 1}):
        path.write_text(json.dumps(content))
        with pytest.raises(ScenedetError, match="exists"):
            Output(path).check()
        Output(path, overwrite=True).check()


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "a.json"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("a.json", "old")]
