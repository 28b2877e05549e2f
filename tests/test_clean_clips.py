import json
from fractions import Fraction

import numpy as np
import pytest

import scenedet
from scenedet import ScenedetError, Selection
from scenedet.media.video import VideoReader
from scenedet.media.write.xfade import joined
from scenedet.timeline import Segmentation, even_shots
from tests.command import assert_one_line, scenedet_command, succeeds
from tests.footage import encode, take


def spans(edges, **options):
    shots = Segmentation.of_shots("a.mp4", Fraction(10), even_shots(edges, 10))
    result = Selection(**options).of(shots, np.arange(edges[-1] + 1) / 10, None)
    return [(segment.start_frame, segment.end_frame) for segment in result.segments]


def test_lengths():
    edges = [0, 5, 25, 95]
    assert spans(edges, min_seconds=2) == [(5, 25), (25, 95)]
    assert spans(edges, max_seconds=2, drop_long=True) == [(0, 5), (5, 25)]
    assert spans(edges, min_seconds=1, max_seconds=3) == [(5, 25), (25, 49), (49, 72), (72, 95)]
    assert spans(edges, min_seconds=3, max_seconds=3) == [(25, 55), (55, 85)]
    with pytest.raises(ScenedetError, match="is left with min_seconds=8"):
        spans(edges, min_seconds=8)


def test_clean_clips_and_their_manifest(tmp_path):
    pictures, [dissolve] = joined([take(100, 90), take(101, 80)], [("fade", 20)])
    pictures = np.concatenate([pictures, 0 * take(100, 30), take(103, 100)]).astype(float)
    pictures[:15] *= np.linspace(0, 1, 15)[:, None, None, None]
    video, manifest = encode(tmp_path / "a.mp4", pictures=pictures), tmp_path / "clips.jsonl"
    outputs = "-o", tmp_path / "clips" / "{number}.mp4", "-o", manifest
    succeeds("shots", video, "--clean", "--max-seconds", 3, *outputs)

    rows = [json.loads(line) for line in manifest.read_text().splitlines()]
    about = [(row["shot"], row["part"], row["opens_with"]) for row in rows]
    assert about == [(1, 1, None), (2, 1, "dissolve"), (4, 1, "cut"), (4, 2, "cut")]
    assert 13 <= rows[0]["start_frame"] <= 20
    assert 0 <= dissolve.start_frame - rows[0]["end_frame"] < 8
    assert 0 <= rows[1]["start_frame"] - dissolve.end_frame < 8
    assert [(row["start_frame"], row["end_frame"]) for row in rows[2:]] == [(180, 230), (230, 280)]
    for row in rows:
        blocks = VideoReader(tmp_path / row["clip"]).blocks()
        assert sum(len(block.stamps) for block in blocks) == row["end_frame"] - row["start_frame"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--drop-long"], "needs max_seconds"),
        (["--min-seconds", "5", "--max-seconds", "2"], "not be above"),
        (["--max-seconds", "0"], "above 0"),
    ],
)
def test_wishes_that_cannot_be_met(clip, options, message):
    assert_one_line(scenedet_command("shots", clip, *options), message)


@pytest.mark.parametrize(
    "text",
    [
        "first_frame,last_frame,kind\n37,37,cut\n80,95,gradual\n150,170,unsure\n250,250,cut\n",
        "\ufeffMine\r\nFirst Frame;Last Frame;Kind\r\n250;250;Cut\r\n\r\n37;;CUT\r\n"
        "80;95;Dissolve\r\n150;170;Unsure\r\n",
    ],
)
def test_scores_honour_the_spans_of_a_list_of_transitions(tmp_path, text):
    edges = [0, 38, 90, 94, 161, 230, 300]
    result = Segmentation.of_shots("a.mp4", Fraction(25), even_shots(edges, 25))
    (labels := tmp_path / "a.transitions.csv").write_text(text, newline="")
    scores = scenedet.score(result, labels)
    assert (scores["precision"], scores["recall"]) == pytest.approx((2 / 3, 2 / 3))
