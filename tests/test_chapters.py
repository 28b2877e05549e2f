"""Chapters: their shape, their place in a recording, and what comes out with them."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scenedet
from benchmarks.material import voice
from scenedet import Cue, Limits, ScenedetError, Transcript
from scenedet.features.programme import Programme
from scenedet.features.video import Needs
from scenedet.formats import youtube
from scenedet.media.chapters import embedded_chapters
from scenedet.media.transcript import read_transcript
from scenedet.media.write.video import write_video
from scenedet.models.stories import StorySegmenter
from scenedet.tasks import CHAPTERS
from tests import bulletins
from tests.command import assert_one_line, quick, scenedet_command, succeeds

WORDS = Transcript("talk", tuple(bulletins.cues()[0]))


@dataclass
class Told(StorySegmenter):
    """Scores the given seconds, so that a test can see what the decoder does with them."""

    scores: tuple[tuple[int, float], ...] = ()
    task: str = "chapters"
    needs = Needs(words=True)

    def evidence(self, programme):
        evidence = np.zeros(len(programme))
        for second, score in self.scores:
            evidence[min(second, len(evidence) - 1)] = score
        return evidence


def starts(scores, **options):
    result = Told(scores=scores).segment(Programme.of_words(WORDS, task=CHAPTERS), **options)
    return [segment.start for segment in result.segments]


def test_of_two_close_boundaries_the_surer_stays():
    assert starts(((28, 0.6), (36, 0.9), (76, 0.7), (92, 0.8))) == [0, 36, 76]


def test_too_few_chapters_are_made_up_from_faint_evidence_and_then_evenly():
    assert starts(((28, 0.9), (52, 0.1), (76, 0.2))) == [0, 28, 76]
    assert starts(()) == [0, 32, 68]


def test_the_users_limits_outrank_the_defaults():
    assert starts(((28, 0.9), (76, 0.7)), limits=Limits(count=2)) == [0, 28]


@quick
@given(
    seconds=st.floats(60, 400),
    cue_seconds=st.sampled_from([1.7, 9, 45, 400]),
    scores=st.lists(st.tuples(st.integers(0, 400), st.floats(0, 1)), max_size=30),
)
def test_a_talk_of_a_minute_always_gives_a_whole_youtube_list(seconds, cue_seconds, scores):
    edges = [*np.arange(0, seconds, cue_seconds), seconds]
    words = Transcript("a", tuple(Cue(a, b, "We go on.") for a, b in pairwise(edges)))
    result = Told(scores=tuple(scores)).segment(Programme.of_words(words, task=CHAPTERS))
    times = [60 * int(m) + int(s) for m, s in re.findall(r"(\d+):(\d\d)", youtube.dumps(result))]
    assert len(times) == len(result.segments) >= 3
    assert min(np.diff([*times, seconds])) >= 10


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    """Its slide changes at 27.6 s, in a pause, and at 53 s, in a word. It pauses at 76.2 s too."""
    path, rng = tmp_path_factory.mktemp("talk") / "talk.mp4", np.random.default_rng(0)
    frames = []
    for start, end in pairwise([0, 138, 265, 500]):
        frames += [rng.integers(0, 255, (9, 16, 3), np.uint8).repeat(8, 0).repeat(8, 1)] * (
            end - start
        )
    sound = rng.normal(0, 0.1, 100 * 16000)
    for start, end in ((27.3, 28.0), (75.8, 76.4)):
        sound[int(start * 16000) : int(end * 16000)] = 0
    write_video(path, frames, 5, sound=sound, options={"preset": "ultrafast"})
    return path


@pytest.fixture(scope="module")
def chapters(talk):
    model = Told(scores=((28, 0.9), (52, 0.9), (76, 0.9)))
    return scenedet.detect_chapters(talk, model=model, transcript=WORDS)


def test_a_chapter_starts_at_a_cut_or_a_pause_and_never_in_a_word(chapters):
    assert [s.start for s in chapters.segments] == pytest.approx([0, 27.6, 52, 76.3], abs=0.11)
    assert [s.text for s in chapters.segments] == [*map(" ".join, bulletins.STORIES.values())]


def test_the_command_writes_a_list_for_youtube(tmp_path):
    words = bulletins.write_srt(tmp_path / "talk.srt", WORDS.cues)
    listed = succeeds("chapters", words, "--format", "txt").stdout
    found = [60 * int(m) + int(s) for m, s in re.findall(r"(?m)^(\d\d):(\d\d) \w", listed)]
    off = np.abs(np.subtract.outer(found, [0, *bulletins.cues()[1]])).min(1)
    assert len(found) >= 3 and off.max() <= bulletins.SENTENCE_SECONDS


def test_a_talk_without_words_is_refused(talk):
    with pytest.raises(ScenedetError, match="has no words to make chapters from"):
        scenedet.detect_chapters(talk, model=Told(), transcribe=False)


def test_words_in_memory_and_a_titler_of_ones_own():
    untidy = replace(WORDS, cues=(*reversed(WORDS.cues), Cue(3, 4, " ")))
    model = Told(scores=((28, 0.9), (76, 0.9)))
    result = scenedet.detect_chapters(untidy, model=model, titler=lambda text: text[:8])
    assert (result.source, result.video, result.transcript) == ("talk", None, WORDS)
    assert result.titles == ["Good eve", "In other", "Also thi"]


def test_the_words_are_saved_as_subtitles_and_stay_text(chapters, tmp_path):
    (path,) = scenedet.export(chapters, tmp_path / "talk.srt")
    assert read_transcript(path).cues == WORDS.cues
    hostile = Cue(1, 2, r"<b>x</b> {\an8} &amp; 00:00:01,000 --> 00:00:02,000")
    scenedet.export(replace(chapters, transcript=Transcript("a", (hostile,))), path)
    (cue,) = read_transcript(path).cues
    assert replace(cue, text=cue.text.replace("\u2060", "")) == hostile


def test_subtitles_of_a_video_without_words_are_refused(clip, tmp_path):
    assert_one_line(scenedet_command("shots", clip, "-o", tmp_path / "a.srt"), "has no words")


def test_embeddings_are_saved_with_the_name_of_their_model(chapters, tmp_path):
    saved = scenedet.load_embeddings(*scenedet.export(chapters, tmp_path / "talk.npz"))
    assert (saved.model, saved.source) == (chapters.embedding_model, "talk.mp4")
    assert (saved.titles, [*saved.starts]) == (
        chapters.titles,
        [s.start for s in chapters.segments],
    )
    for vector, segment in zip(saved.vectors, chapters.segments, strict=True):
        assert vector == pytest.approx(segment.embedding / np.linalg.norm(segment.embedding))
    (tmp_path / "other.npz").write_text("no archive")
    with pytest.raises(ScenedetError, match="not a file of scenedet's embeddings"):
        scenedet.load_embeddings(tmp_path / "other.npz")


def test_a_query_in_any_language_finds_its_story_in_a_saved_result(tmp_path):
    words = bulletins.write_srt(tmp_path / "news.srt", WORDS.cues)
    (tmp_path / "news.txt").write_text("0\n28\n52\n76\n")
    result = scenedet.load(tmp_path / "news.txt", video=words, task="stories")
    saved = scenedet.load_embeddings(*scenedet.export(result, tmp_path / "news.npz"))
    queries = ("Hochwasser", "taux d'intérêt", "soccer", "疫苗")
    scores = [saved.vectors @ scenedet.embed_query(query, saved.model) for query in queries]
    assert np.argmax(scores, 1).tolist() == [0, 1, 2, 3]


def test_a_picture_finds_its_shot(talk, tmp_path):
    shots = scenedet.ShotDetector(embed=True)(talk)
    saved = scenedet.Embeddings.of(shots)
    stills = scenedet.export(shots, tmp_path / "{number}.png")
    scores = [saved.vectors @ scenedet.embed_query(still, saved.model) for still in stills]
    assert np.argmax(scores, 1).tolist() == [0, 1, 2]


def packets_of(path, kind):
    with av.open(path) as container:
        return [bytes(p) for p in container.demux(getattr(container.streams, kind)[0]) if p.size]


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".mov"])
def test_a_copy_holds_the_chapters_and_the_same_packets(talk, chapters, tmp_path, suffix):
    titled = [replace(s, title=f"Größe {n} = 東京") for n, s in enumerate(chapters.segments)]
    scenedet.export(replace(chapters, segments=tuple(titled)), result := tmp_path / "talk.json")
    first, second = tmp_path / f"first{suffix}", tmp_path / f"second{suffix}"
    succeeds("export", result, "--video", talk, "--copy-to", first)
    succeeds("export", result, "--video", first, "--copy-to", second)
    inside = embedded_chapters(second)
    assert [s.title for s in inside] == [s.title for s in titled]
    assert [s.start for s in inside] == pytest.approx([s.start for s in titled], abs=0.07)
    for kind in ("video", "audio"):
        assert packets_of(second, kind) == packets_of(talk, kind)


def test_a_list_of_starts_goes_into_a_sound_file(tmp_path):
    sound = voice.write_sound(tmp_path / "podcast.wav", np.zeros(20 * 16000))
    (labels := tmp_path / "podcast.txt").write_text("0:00 One\n0:12 Two\n")
    succeeds("export", labels, "--video", sound, "--copy-to", copy := tmp_path / "podcast.mka")
    inside = [(s.start, s.end, s.title) for s in embedded_chapters(copy)]
    assert inside == [(0, 12, "One"), (12, 20, "Two")]


def test_a_copy_never_replaces_its_source_nor_takes_a_format_that_cannot_hold_it(talk, tmp_path):
    assert_one_line(scenedet_command("shots", talk, "--copy-to", talk), "one of the inputs")
    assert_one_line(scenedet_command("shots", talk, "--copy-to", tmp_path / "a.webm"), ".mkv")
    assert not [*tmp_path.iterdir()]
