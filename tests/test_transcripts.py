import json

import pytest

from scenedet.errors import ScenedetError
from scenedet.media.transcript import Cue, Transcript, read_transcript, transcript_beside

CUES = (Cue(1.0, 2.5, "Hello there, café."), Cue(3.0, 4.0, "Fish & chips"))
SRT = "1\n00:00:01,000 --> 00:00:02,500\n<i>Hello</i> there,\ncafé.\n\n"
SRT += "2\n00:00:03,000 --> 00:00:04,000\nFish & chips\n"
FORMS = {
    "a.srt": SRT,
    "a.vtt": "WEBVTT\n\nNOTE checked\n\n"
    "second\n00:03.000 --> 00:04.000 line:0\nFish &amp; chips\n\n"
    "NOTE twice\n\nfirst\n00:01.000 --> 00:02.500\n<v Ann>Hello<00:01.500> there, café.\n",
    "a.ass": "[Script Info]\nScriptType: v4.00+\n[V4+ Styles]\n[Events]\n"
    "Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\i1}Hello there,\\Ncafé.\n"
    "Comment: 0,0:00:02.00,0:00:02.50,Default,,0,0,0,,not spoken\n"
    "Dialogue: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,Fish & chips\n",
    "a.json": json.dumps({"segments": [vars(cue) for cue in CUES]}),
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_every_form_gives_the_same_cues(tmp_path, name, encoding, newline):
    (tmp_path / name).write_text(FORMS[name], encoding, newline=newline)
    assert read_transcript(tmp_path / name).cues == CUES


@pytest.mark.parametrize("name", ["a.srt", "a.json"])
def test_other_text_is_refused(tmp_path, name):
    (tmp_path / name).write_text("Just some prose.")
    with pytest.raises(ScenedetError, match=name):
        read_transcript(tmp_path / name)


def test_words_in_any_script_get_times_inside_their_cue():
    words = Transcript("a", (Cue(10, 20, "Don\u2019t ПЛАЧЬ, 你好 हिन्दी"),)).timed_words()
    assert [word for _, word in words] == ["don't", "плачь", "你", "好", "हिन्दी"]
    assert 10 < words[0][0] < 12 and 18 < words[-1][0] < 20


def test_subtitles_are_found_by_name_and_results_are_not_taken_for_them(tmp_path):
    video = tmp_path / "film [1].mp4"
    (tmp_path / "film [1].json").write_text('{"segments": [{"start": 0, "end": 1}]}')
    (tmp_path / "film [1].part2.srt").write_text(SRT)
    assert transcript_beside(video) is None
    (tmp_path / "Film [1].en.SRT").write_text(SRT)
    assert transcript_beside(video).name == "Film [1].en.SRT"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("café. Tuë Fétâ-Vaçbägö", "utf-8"),
        ("Le café est déjà fermé, à côté de l\u2019école.", "cp1252"),
        ("Привет, как дела? Всё хорошо.", "cp1251"),
    ],
)
def test_short_files_keep_their_letters(tmp_path, text, encoding):
    (tmp_path / "a.srt").write_text(f"1\n00:00:01,000 --> 00:00:02,500\n{text}\n", encoding)
    assert read_transcript(tmp_path / "a.srt").cues[0].text == text
