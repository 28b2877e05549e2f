"""Whole programmes: their signals, generated newscasts, and `data=news`."""

import io
import shutil
import subprocess
import sys

import av
import numpy as np
import pytest
from scipy.io import wavfile

from benchmarks.material.news_truth import of_newscast
from benchmarks.news_features import precision_recall, speaker_accuracy
from scenedet import detect_shots
from scenedet.data.datasets.demo_news import DemoNews
from scenedet.data.datasets.news import News
from scenedet.data.generated.newscast.script import CHANNELS, running_order
from scenedet.errors import ScenedetError
from scenedet.features.breaks import BREAK_SIGNALS
from scenedet.features.news.signals import (
    PICTURE_SIGNALS,
    SOUND_SIGNALS,
    programme_of,
    programme_signals,
)
from scenedet.features.recording import Recording
from scenedet.features.video import Needs
from scenedet.media.transcript import read_transcript
from scenedet.media.video import VideoReader
from scenedet.media.write.video import write_video
from scenedet.training.configs import new_corpus
from tests import footage
from tests.newscasts import OVERRIDES, newscasts  # noqa: F401

# ruff: noqa: F811
NOISE = np.random.default_rng(0).normal(0, 0.1, 48000).astype(np.float32)


def test_every_feature_follows_the_script(newscasts):
    pairs = [
        (programme_signals(newscasts.video(index))[0], of_newscast(newscasts.newscast(index)))
        for index in range(newscasts.programmes)
    ]
    assert set(pairs[0][0]) == {*PICTURE_SIGNALS, *SOUND_SIGNALS}
    for name in pairs[0][1].keys() - {"speaker"}:
        assert min(precision_recall(pairs, name)) > 0.8, name
    assert np.mean([speaker_accuracy(s["speaker"], t["speaker"]) for s, t in pairs]) > 0.85


def test_one_pass_serves_the_signals_and_the_shots(clip, empty_cache, monkeypatch):
    passes, blocks = [], VideoReader.blocks
    monkeypatch.setattr(VideoReader, "blocks", lambda *given: passes.append(1) or blocks(*given))
    signals, shots, _ = programme_signals(clip)
    assert detect_shots(clip).shots == shots.shots
    assert programme_signals(clip)[0].keys() == signals.keys() == {*PICTURE_SIGNALS} - {"logo"}
    assert len(passes) == 1
    assert np.flatnonzero(signals["cut"]).tolist() == sorted({cut // 25 for cut in footage.CUTS})


def test_the_signals_need_neither_torch_nor_opencv(tmp_path):
    write_video(path := tmp_path / "a.mp4", footage.take(0, 3).astype(np.uint8), sound=NOISE)
    code = (
        "import sys, pathlib; from scenedet.features.news.signals import programme_signals;"
        "programme_signals(pathlib.Path(sys.argv[1]));"
        "sys.exit(bool({'torch', 'cv2'} & {*sys.modules}))"
    )
    subprocess.run([sys.executable, "-c", code, path], check=True)


@pytest.mark.parametrize("samples", [1, 4000, 40000])
def test_sound_alone(tmp_path, samples):
    wavfile.write(path := tmp_path / "radio.wav", 16000, NOISE[:samples])
    programme = programme_of(Recording(path), Needs(signals=True))
    assert (programme.shots, programme.duration) == (None, pytest.approx(samples / 16000, abs=0.03))
    assert {k: len(v) for k, v in programme.signals.items()} == dict.fromkeys(
        SOUND_SIGNALS, len(programme)
    )


@pytest.mark.parametrize(("frames", "shape"), [(1, (96, 160)), (30, (16, 16)), (130, (160, 32))])
def test_short_and_tiny_programmes_have_a_row_a_second(tmp_path, frames, shape):
    write_video(path := tmp_path / "a.mp4", np.zeros((frames, *shape, 3), np.uint8), sound=NOISE)
    programme = programme_of(Recording(io.BytesIO(path.read_bytes())), Needs(signals=True))
    assert {len(values) for values in programme.signals.values()} == {-(-frames // 25)}
    assert programme.signals["black"].min() == 1
    assert programme.signals["silence"].tolist() == [s >= 3 for s in range(len(programme))]


def test_a_variable_frame_rate_keeps_the_seconds(tmp_path):
    pictures = np.zeros((56, 96, 160, 3), np.uint8)
    pictures[:50] = pictures[52:54] = footage.take(0, 1)[0]
    path = footage.encode(
        tmp_path / "a.mkv", pictures=pictures, stamps=[*range(50), *range(50, 200, 25)]
    )
    signals, _, _ = programme_signals(path)
    assert signals["black"].round().tolist() == [0, 0, 1, 1, 0, 0, 1, 1]
    assert (signals["cluster"] == signals["cluster"][2]).tolist() == [0, 0, 1, 1, 0, 0, 1, 1]


def test_a_file_with_neither_picture_nor_sound_is_refused(tmp_path):
    (path := tmp_path / "a.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nHello\n")
    with pytest.raises(ScenedetError, match="no picture and no sound"):
        programme_signals(path)


@pytest.mark.parametrize("channel", CHANNELS, ids=lambda channel: channel.name)
def test_no_cue_of_a_generated_newscast_is_reliable(channel):
    lines = running_order(np.random.default_rng(0), channel, 400, 50)
    openers = tuple(opener[:8] for opener in channel.openers)
    cues = {
        "new shot": lambda before, line: bool(line.views),
        "anchor": lambda before, line: any(view.kind == "anchor" for view in line.views),
        "gradual": lambda before, line: line.transition == channel.gradual,
        "black": lambda before, line: line.transition == "black",
        "headline": lambda before, line: bool(line.screen_text),
        "pause": lambda before, line: line.pause > 0.5,
        "new voice": lambda before, line: line.voice != before.voice,
        "opener": lambda before, line: line.text.startswith(openers),
        "closer": lambda before, line: any(c[:8] in before.text for c in channel.closers),
    }
    opens = np.array([bool(line.opens) for line in lines[1:]])
    for name, cue in cues.items():
        shows = np.array([*map(cue, lines, lines[1:], strict=False)])
        assert shows[~opens].mean() < shows[opens].mean() < 0.9, name
        assert opens[shows].mean() < 0.75, name


def test_generated_labels_and_subtitles_fit_the_video(newscasts):
    made, video = newscasts.newscast(1), newscasts.video(1)
    loaded = newscasts.load(video.stem, Needs(words=True))
    assert [segment.start for segment in loaded.truth.segments[1:]] == pytest.approx(
        made.boundaries
    )
    assert len(made.boundaries) == 4
    assert min(segment.duration for segment in loaded.truth.segments) >= 15
    assert any(line.opens and not line.views for line in made.lines)
    assert loaded.features.channel == "coast"
    assert loaded.features.signals.keys() == {*BREAK_SIGNALS, "cut", "gradual", "junk"}
    cues = read_transcript(video.with_suffix(".srt")).cues
    assert " ".join(c.text for c in cues) == " ".join(n.text for n in made.lines if n.subtitled)
    assert 1.5 < cues[0].start - made.starts[0] < 2.5


def test_a_seed_gives_the_same_newscast_and_another_seed_another(tmp_path):
    def content(folder, seed):
        demo = DemoNews(
            tmp_path / folder,
            programmes=1,
            test_programmes=0,
            stories=2,
            breaks=0,
            height=90,
            seed=seed,
        )
        with av.open(demo.video(0)) as container:
            return demo.names, [bytes(packet) for packet in container.demux()]

    first, again, other = content("a", 1), content("b", 1), content("c", 2)
    assert first == again
    assert first[0] != other[0]
    assert first[1] != other[1]
    with pytest.raises(ScenedetError, match="holds other files"):
        content("a", 2)
    with pytest.raises(ScenedetError, match=r"data\.breaks must be a whole number, 0 to 1, not 2"):
        DemoNews(tmp_path / "d", stories=2)


def test_the_published_split_is_the_only_fold(newscasts, configure):
    corpus = new_corpus(configure("evaluate", *OVERRIDES, f"data.root={newscasts.root}").data, None)
    split = corpus.split(0, seed=0)
    assert (corpus.folds, split.test) == (1, ["coast_0_05", "north_0_04"])
    assert sorted(map(corpus.channel, split.validation)) == ["coast", "north"]
    assert sorted(split.training + split.validation + split.test) == corpus.names


def test_logo_regions_are_given_or_found_for_a_channel(newscasts, configure):
    def corpus(*regions):
        overrides = (f"+data.logo_regions.{region}" for region in regions)
        return new_corpus(
            configure("evaluate", "data=news", f"data.root={newscasts.root}", *overrides).data, None
        )

    def signals(corpus, name):
        return corpus.load(name, Needs(signals=True)).features.signals

    chosen = corpus("north=auto", "coast=[0.5,0.5,1,1]")
    assert (signals(chosen, "north_0_04")["logo"] == signals(corpus(), "north_0_04")["logo"]).all()
    assert "logo" not in signals(chosen, "coast_0_05")
    with pytest.raises(ScenedetError, match="the channels are coast, north"):
        corpus("south=auto")
    for region in ("[0,0,320,40]", "left", "3"):
        with pytest.raises(ScenedetError, match="each from 0 to 1"):
            corpus(f"north={region}")


@pytest.fixture
def labelled(tmp_path, clip):
    def corpus(text, folders=("ABC", "CNN")):
        for number, folder in enumerate(folders):
            (tmp_path / folder).mkdir(parents=True, exist_ok=True)
            if not (video := tmp_path / folder / f"{number}.mp4").exists():
                shutil.copy(clip, video)
            video.with_suffix(".txt").write_text(text)
        return News(tmp_path)

    return corpus


def test_boundaries_come_from_times_or_from_the_stories_spans(labelled):
    for text, starts in {
        "4.4\n12\n": [4.4, 12],
        "Evening news\r\n\r\nStart;Title\r\n4,4;Floods\r\n12,0;Sport\r\n": [4.4, 12],
        "start end\n2 6\n6 10\n14 18\n": [2, 6, 10, 14, 18],
    }.items():
        corpus = labelled(text)
        assert [s.start for s in corpus.load("0", Needs()).truth.segments[1:]] == starts
    assert (corpus.folds, corpus.channel("1"), corpus.split(1, 0).test) == (2, "CNN", ["1"])
    with pytest.raises(ScenedetError, match=r"0\.txt, line 2: .* past the end"):
        labelled("4\n95\n").load("0", Needs())


def test_sets_and_channels_in_either_order_and_any_case(labelled):
    corpus = labelled("4\n", ("ABC/Dev", "abc/TEST", "test/CNN"))
    assert [*map(corpus.channel, corpus.names)] == ["ABC", "ABC", "CNN"]
    assert corpus.test_names == ["1", "2"]
