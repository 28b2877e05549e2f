import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from scenedet.data.datasets.titled import titled_programmes
from scenedet.metrics.titles import title_f1
from scenedet.models.titles.clauses import headlines
from scenedet.models.titles.languages import languages
from scenedet.models.titles.lexicon import NOUN, VERB
from scenedet.models.titles.phrases import LEAST_FLUENCY
from scenedet.models.titles.salience import Salience
from scenedet.models.titles.titler import shipped_titler
from scenedet.pipeline.titles import with_titles
from scenedet.timeline import Segment, Segmentation
from scenedet.training.titles.salience import examples, fitted_salience
from tests import bulletins

GREETING = "Hello everyone, and welcome to my kitchen. My name is Ada, and I am glad to see you."
FAREWELL = "That is all from me. Thanks for watching, and see you next week."
STARTER = (
    "First, let's talk about the sourdough starter. The sourdough starter is just flour and water. "
    "You feed the sourdough starter every morning, and after a week it will be full of bubbles. "
    "If it smells of vinegar, then it is hungry, so you should feed it a little more often."
)
KNEADING = (
    "How do you knead the dough? You push the dough away from you, and then you fold it back. "
    "When you knead, the dough gets smooth. I knead for ten minutes, and then I let it rest. "
    "If the dough sticks to your hands, you can wet them a little, and it will come off again."
)
OVEN = (
    "Now we come to the Dutch oven. A Dutch oven traps the steam, and that gives you the crust. "
    "I heat the Dutch oven for half an hour before the loaf goes in. Please be careful with the "
    "lid, because it gets very hot, and you really do not want to burn yourself on it."
)
TALK = [GREETING, STARTER, KNEADING, OVEN, FAREWELL]
# A greeting, two subjects, and a farewell; then the titles that they must hold.
ABROAD = {
    "de": (
        "Hallo und willkommen zu diesem Video.",
        "Zuerst geht es um die Pflege der Rosen. Die Pflege der Rosen beginnt im Frühling, wenn "
        "wir sie schneiden. Ohne Wasser ist die Pflege der Rosen aber nicht möglich.",
        "Nun kommen wir zum Kompost. Der Kompost braucht viel Luft, und er darf nicht zu nass "
        "sein. Nach einem Jahr ist der Kompost fertig, und wir können ihn verteilen.",
        "Danke fürs Zuschauen und bis bald.",
        ["Einleitung", "Die Pflege der Rosen", "Kompost", "Abschluss"],
    ),
    "fr": (
        "Bonjour à tous et bienvenue.",
        "Parlons de la taille des rosiers. La taille des rosiers se fait au printemps. Il ne faut "
        "pas avoir peur de la taille des rosiers, car ils repoussent très vite.",
        "Passons à l'arrosage du potager. L'arrosage du potager se fait le soir, quand il fait "
        "moins chaud. Il faut penser à l'arrosage du potager même quand il pleut un peu.",
        "Merci d'avoir regardé, et à bientôt.",
        ["Introduction", "La taille des rosiers", "L'arrosage du potager", "Conclusion"],
    ),
    "zh": (
        "大家好。",
        "我们先说绿茶的历史。绿茶的历史非常悠久。很多人都不了解绿茶的历史。这是一个很长的故事。",
        "接下来我们看水的温度。水的温度不能太高。如果水的温度太高了。你就会觉得它很苦。",
        "谢谢大家。再见。",
        ["引言", "绿茶的历史", "水的温度", "收尾"],
    ),
    "ja": (
        "こんにちは。",
        "まず緑茶の歴史について話します。緑茶の歴史はとても長いです。緑茶の歴史を知ると楽しくなります。",
        "次はコーヒーの温度です。コーヒーの温度が高いと苦くなります。コーヒーの温度を測ってください。",
        "ご視聴ありがとう。",
        ["はじめに", "緑茶の歴史", "コーヒーの温度", "おわりに"],
    ),
}


def result_of(texts, task="chapters"):
    segments = tuple(Segment(60 * at, 60 * at + 60, text=text) for at, text in enumerate(texts))
    return Segmentation(task, "made", 60 * len(texts), None, segments)


def titles(texts, task="chapters"):
    return [segment.title for segment in with_titles(result_of(texts, task)).segments]


def test_a_talk_gets_phrases_between_its_opening_and_its_close():
    opening, starter, kneading, oven, close = titles(TALK)
    assert (opening, close) == ("Introduction", "Closing remarks")
    assert (starter, oven) == ("The sourdough starter", "The Dutch oven")
    assert kneading == "How do you knead the dough?"


def test_a_first_or_last_subject_keeps_its_name():
    first, _, last = titles([f"{GREETING} {STARTER}", KNEADING, f"{OVEN} {FAREWELL}"])
    assert (first, last) == ("The sourdough starter", "The Dutch oven")


def test_a_short_first_story_is_no_opening_for_its_greeting():
    stories = [" ".join(sentences) for sentences in bulletins.STORIES.values()]
    assert "flood" in titles([*stories, *TALK[1:4]], "stories")[0]
    assert titles(["Good evening, and welcome.", *stories[1:]], "stories")[0] == "Introduction"


def test_a_report_that_quotes_a_goodbye_is_no_close():
    report = f"She said goodbye to the bakery. {OVEN * 5}"
    *_, last = titles([STARTER * 15, KNEADING * 15, report], "stories")
    assert "oven" in last
    assert titles([STARTER, KNEADING, FAREWELL], "stories")[-1] == "Closing remarks"


@pytest.mark.parametrize("code", ABROAD)
def test_titles_are_in_the_language_of_the_programme(code):
    *texts, expected = ABROAD[code]
    found = titles(texts)
    assert all(part in title for part, title in zip(expected, found, strict=True)), found


def test_traditional_characters_are_understood_and_kept():
    traditional = str.maketrans("们说绿历这个来温会觉长", "們說綠歷這個來溫會覺長")
    texts = [text.translate(traditional) for text in ABROAD["zh"][:4]]
    assert titles(texts)[1:3] == ["綠茶的歷史", "水的溫度"]


def test_a_language_without_a_lexicon_gets_a_phrase_and_no_english():
    welsh = [
        "Croeso i bawb.",
        "Mae castell Harlech yn hen. Mae castell Harlech ar y graig, ac mae pawb yn hoffi "
        "castell Harlech. Mae yn fawr ac mae yn gryf.",
    ]
    greeting, castle = titles(welsh)
    assert (greeting.split()[0], castle) == ("Croeso", "Castell Harlech")


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_text_in_one_case_gets_its_case_back(case):
    english = "The FBI raid in Ohio goes on. We know little of the FBI raid, and it is over."
    assert titles([case(english)])[0] in ("The FBI Raid", "The FBI Raid in Ohio")
    assert titles([case(ABROAD["de"][1])]) == ["Die Pflege der Rosen"]
    french = "La guerre en Ukraine continue. Nous parlons de la guerre en Ukraine ce soir."
    assert titles([case(french)]) == ["La guerre en Ukraine"]


def test_an_action_becomes_a_gerund():
    text = "Now we are going to chop the onions. You should chop the onions, and not too much."
    assert titles([text]) == ["Chopping the onions"]


def test_long_words_of_an_unknown_language_are_titled():
    assert titles(["การประชุมเรื่องการศึกษา"]) == ["การประชุมเรื่องการศึกษา"]


def test_a_name_keeps_its_small_first_letter():
    text = "Let's talk about iPhone batteries. We all know that iPhone batteries wear out."
    assert titles([text]) == ["iPhone batteries"]


def test_segments_with_the_same_words_get_different_titles():
    found = titles([STARTER] * 3)
    assert len(set(found) - {None}) == 3


def test_a_headline_is_never_cut_from_its_denial():
    text = "Police have not arrested the mayor of Leeds, although it was said that they would."
    assert titles([text], "stories") == ["Police have not arrested the mayor of Leeds"]


def test_a_headline_that_is_cut_short_must_end_in_a_noun():
    text = "Die Mieten steigen im kommenden Jahr wohl weiter, und das ist für viele ein Problem."
    (passage,) = shipped_titler().lexicons.passages([text])
    (cut_short,) = headlines(passage)
    assert cut_short.fluency < LEAST_FLUENCY


def test_only_dialogue_with_a_subject_titles_its_scene():
    chatter = ["Come on! Get him, Rex! Are you ready?", "(wind howling) Hello? (wind howling)"]
    assert titles([*chatter, OVEN, FAREWELL], "scenes") == [None, None, "The Dutch oven", None]


@pytest.mark.parametrize("text", [None, "", " ", "...", "[music]", "♪ la la ♪", "Yes, and so on."])
def test_text_without_a_subject_gets_no_title(text):
    assert titles([text]) == [None]
    assert titles([STARTER, text, OVEN])[1] is None


def test_a_break_gets_no_title_and_a_titler_of_ones_own_never_sees_it():
    result = result_of([STARTER, OVEN, ""], "stories")
    story, advert, silent = result.segments
    result = replace(result, segments=(story, replace(advert, kind="advert"), silent))
    assert with_titles(result).segments[1].title is None
    asked = []
    own = with_titles(result, lambda text: asked.append(text) or "Mine")
    assert ([s.title for s in own.segments], asked) == (["Mine", None, None], [STARTER])


def test_neighbours_tell_a_noun_from_a_verb():
    (passage,) = shipped_titler().lexicons.passages(["We plan a trip, and the plan is good."])
    places = [at for at, key in enumerate(passage.keys) if key == "plan"]
    assert passage.classes[places].argmax(1).tolist() == [VERB, NOUN]


def test_every_language_has_a_lexicon_and_names_its_ends():
    arrays = shipped_titler().lexicons.arrays
    for code, language in languages().items():
        assert f"{code}.words" in arrays
        assert all([language.opening, language.close, language.greetings, language.farewells])


def test_titling_imports_no_framework():
    script = (
        "import sys; from scenedet.models.titles.titler import shipped_titler;"
        "from scenedet.tasks import CHAPTERS; shipped_titler()(['The Dutch oven'], CHAPTERS);"
        "print({'torch', 'sklearn', 'scipy', 'onnxruntime', 'wordfreq'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_score_compares_sets_of_content_words():
    assert title_f1("The Dutch oven, the OVEN", "Heating a dutch oven") == pytest.approx(4 / 5)
    assert title_f1("Of the", "Of the") == title_f1(None, "Oven") == 0


def test_training_learns_which_words_people_choose(tmp_path):
    """These people take the last word of a chapter, which the shipped network would not."""
    rng = np.random.default_rng(0)
    nouns = ["apple", "barrel", "candle", "donkey", "engine", "forest", "garden", "hammer"]
    rows = ["set\tname\tlanguage\tsplit\tgroup"]
    (tmp_path / "news_bulletins").mkdir()
    (tmp_path / "news_bulletins" / "index.tsv").write_text(rows[0])
    (folder := tmp_path / "talks" / "show").mkdir(parents=True)
    said = [rng.permutation(nouns) for _ in range(60)]
    cues = (
        f"00:{at:02}:00.000 --> 00:{at:02}:50.000\nThe {' and the '.join(words)}.\n"
        for at, words in enumerate(said)
    )
    (folder / "a.vtt").write_text("\n".join(["WEBVTT\n", *cues]))
    labels = (f"00:{at:02}:00.000 {words[-1]}\n" for at, words in enumerate(said))
    (folder / "a.txt").write_text("".join(labels))
    (tmp_path / "talks" / "index.tsv").write_text("\n".join([*rows, "show\ta\ten\ttrain"]))
    (programme,) = titled_programmes(tmp_path, "train")
    lexicons = shipped_titler().lexicons
    salience = Salience.read(fitted_salience([examples(programme, lexicons)] * 200).arrays())
    chances = salience(lexicons.passages(programme.texts), is_news=False)
    assert [max(each, key=each.get) for each in chances] == programme.titles
