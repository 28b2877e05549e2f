"""The topic network: its sentences, its inputs, its rule for picture and sound, its training."""

# ruff: noqa: RUF001

import json
import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
import torch

import scenedet
from scenedet import Cue, ScenedetError, Transcript
from scenedet.data.datasets.several import Several
from scenedet.data.datasets.transcripts import NewsBulletins, Talks
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.features.text.encoders import ENGLISH, MULTILINGUAL, embedded
from scenedet.features.text.multilingual import encoder
from scenedet.features.text.splitting import split_sentences
from scenedet.grouping.peaks import pooled_peaks
from scenedet.models.store import load_model
from scenedet.models.topics.cohesion import _REACH, _band
from scenedet.models.topics.inputs import Inputs, programme_inputs
from scenedet.models.topics.model import Topics
from scenedet.models.topics.network import boundary_logits
from scenedet.models.topics.staging import staging_logits
from scenedet.timeline import Segmentation, Shot
from scenedet.training.modules.topics import label_surprise
from scenedet.training.train import train
from tests import bulletins
from tests.conftest import ROOT

GERMAN = (
    "Nach tagelangem Regen ist der Rhein am 3. Mai über die Ufer getreten.",
    "Das Hochwasser hat in Köln viele Keller und Straßen überflutet.",
    "Die Feuerwehr brachte Anwohner mit Booten in Sicherheit.",
    "Der Pegel soll erst morgen wieder sinken.",
    "Die Europäische Zentralbank hat den Leitzins erneut angehoben.",
    "Sie will damit die hohe Inflation bekämpfen.",
    "Kredite werden dadurch teurer, und Sparer bekommen mehr Zinsen.",
    "An der Börse gaben die Kurse nach.",
    "In der Fußball-Bundesliga hat Freiburg das Spitzenspiel gewonnen.",
    "Die Mannschaft schoss zwei Tore in der zweiten Halbzeit.",
    "Der Trainer lobte nach dem Spiel vor allem seinen Torwart.",
    "Damit steht der Verein an der Spitze der Tabelle.",
)
CHINESE = (
    "受连日暴雨影响，长江中游多个城市今天发生严重洪水。",
    "洪水淹没了沿江的大片农田，许多房屋和道路被冲毁。",
    "救援人员连夜用船把被洪水围困的居民转移到安全地带。",
    "气象部门预计降雨还将持续，江水要到周末才会回落。",
    "中国人民银行今天宣布，将贷款基准利率再次上调。",
    "央行表示，提高利率是为了抑制不断上升的通货膨胀。",
    "经济学家认为，企业和家庭的贷款成本将因此增加。",
    "加息的消息公布以后，股市和债券价格都出现下跌。",
    "全国足球联赛的决赛昨天晚上在上海体育场举行。",
    "主队前锋在下半场连进两球，帮助球队赢得了比赛。",
    "主教练在比赛结束后称赞了守门员和全体球员的表现。",
    "这是这支球队历史上第一次获得足球联赛的冠军。",
)


def spoken(texts, seconds=5):
    return Transcript(
        "t", tuple(Cue(seconds * n, seconds * (n + 1), t) for n, t in enumerate(texts))
    )


def recut(text, words):
    """At an even pace, in cues of so many words."""
    found = re.finditer(rf"(?:\S+\s*){{1,{words}}}", text)
    return Transcript("t", tuple(Cue(m.start() / 15, m.end() / 15, m[0].strip()) for m in found))


@pytest.mark.parametrize(
    "texts",
    [
        GERMAN[:2],
        CHINESE[:2],
        ("Seine 2. Amtszeit kostet 3 Mio. Euro.", "Das sog. Paket hat 8 Mrd. Euro."),
        ("DR. LEE LEFT THE U.S. ARMY IN 1998.", '"WHY?"', "IT COST $3.5 MILLION."),
        ("बारिश हो रही है।", "هل تمطر؟", "[music]", "Fin."),
    ],
)
def test_sentences_end_at_each_scripts_stops(texts):
    assert split_sentences(spoken([" ".join(texts)], 6)).texts == list(texts)


def test_words_without_stops_are_cut_into_pieces_and_at_their_pauses():
    words = recut("and so we go on " * 40, 1).cues
    late = [replace(cue, start=cue.start + 1, end=cue.end + 1) for cue in words[40:]]
    said = split_sentences(Transcript("t", (*words[:40], *late)))
    assert late[0].start in said.starts
    assert " ".join(said.texts).split() == [cue.text for cue in words]
    assert max(map(len, said.texts)) <= 150
    assert max(map(len, split_sentences(spoken(["雨" * 500])).texts)) <= 50


@pytest.mark.parametrize("texts", [GERMAN, CHINESE], ids=["German", "Chinese"])
def test_a_round_up_of_short_items_is_split_in_any_language(texts):
    assert boundary_seconds(scenedet.detect_stories(spoken(texts))).tolist() == [20, 40]


@pytest.mark.parametrize("detect", [scenedet.detect_stories, scenedet.detect_chapters])
def test_neither_capitals_nor_the_cues_edges_move_a_boundary(detect):
    stories = [*map(" ".join, bulletins.STORIES.values())]
    whole = " ".join(stories)
    usual, other = (
        [segment.text.lower() for segment in detect(words).segments]
        for words in (recut(whole, 7), recut(whole.upper(), 3))
    )
    assert usual == other
    assert len(usual) >= 3 and all(text.endswith(".") for text in usual)


@pytest.mark.parametrize("detect", [scenedet.detect_stories, scenedet.detect_chapters])
def test_sentences_that_take_no_time_are_one_segment(detect):
    assert len(detect(spoken(["A cat. A dog."], 0)).segments) == 1


def test_a_query_finds_its_story_across_languages_and_an_old_model_keeps_its_encoder():
    result = scenedet.detect_stories(spoken(GERMAN))
    queries = embedded(result.embedding_model, ["a flood", "interest rates", "soccer"])
    vectors = np.array([story.embedding for story in result.segments])
    assert (result.embedding_model, [*(queries @ vectors.T).argmax(1)]) == (MULTILINGUAL, [0, 1, 2])
    old = ROOT / "tests" / "released" / "0.2.0" / "models" / "news_net"
    assert scenedet.detect_stories(spoken(GERMAN), model=old).embedding_model == ENGLISH


def test_the_states_do_not_depend_on_the_number_of_workers():
    texts = [text.lower() for text in (*GERMAN, "", "ja " * 100, GERMAN[0])]
    alone = encoder().states(texts, 1)
    assert np.array_equal(alone, encoder().states(texts, 3))
    assert np.array_equal(alone[0], alone[-1]) and np.isfinite(alone).all()


def test_the_band_holds_each_rows_products_with_its_neighbours():
    rows = np.random.default_rng(0).normal(size=(2 * _REACH + 9, 3)).astype("f")
    products = np.pad(rows @ rows.T, ((0, 0), (_REACH, _REACH)))
    expected = [row[at : at + 2 * _REACH + 1] for at, row in enumerate(products)]
    assert np.allclose(_band(rows), expected, atol=1e-5)


def test_the_network_is_the_same_in_torch_and_its_stretches_do_not_see_each_other():
    model = load_model("stories").segmenter
    inputs = model.scaled(programme_inputs(bulletins.programme()[0]))
    count = len(inputs.pace)
    alone = boundary_logits(model.weights, inputs, np.zeros(count, int))
    weights = {name: torch.tensor(weight) for name, weight in model.weights.items()}
    twice = Inputs(*(torch.tensor(np.concatenate([rows, rows])) for rows in inputs))
    both = boundary_logits(weights, twice, torch.arange(2 * count) // count, torch)
    assert both.numpy() == pytest.approx(np.tile(alone, 2), abs=1e-3)


def test_doubt_between_neighbours_adds_up_and_counts_once():
    seconds, chances = np.array([0, 10, 13, 17, 40.0]), np.array([0, 0.4, 0.3, 0.35, 0.001])
    peaks, mass, chance = pooled_peaks(seconds, chances, reach=5, spacing=6, least=0.01)
    assert (peaks.tolist(), mass.tolist()) == ([1, 3], pytest.approx([0.7, 0.35]))
    assert chance == pytest.approx([1 - 0.6 * 0.7, 0.35])


def test_a_cut_and_a_pause_favour_their_sentence_unless_every_sentence_has_one():
    programme = Programme.of_words(spoken(GERMAN[:6]))

    def cut_at(*seconds):
        edges = [0, *seconds, 30]
        shots = (Shot(a, b, a, b) for a, b in pairwise(edges))
        return replace(programme, shots=Segmentation.of_shots("t", Fraction(1), shots))

    quiet = np.zeros(300, bool)
    quiet[[*range(90, 100), *range(197, 200)]] = True
    logits = staging_logits(replace(cut_at(12, 25), quiet=quiet))
    assert np.flatnonzero(logits > 0).tolist() == [2, 5]
    assert not staging_logits(programme).any()
    assert not staging_logits(cut_at(5, 10, 15, 20, 25))[1:].any()


def test_calibration_finds_how_often_a_peak_is_right():
    programme, model = Programme.of_words(spoken(["Yes."] * 1201, 10)), Topics()
    scores = np.r_[0, np.tile([0.9, 0, 0.5, 0], 300)]
    starts = programme.sentences.starts
    true = np.r_[starts[scores == 0.9][:180], starts[scores == 0.5][:60]]
    model.calibrate([(programme, scores, true)])
    assert model.peaks(programme, scores, 0.4)[1][:2] == pytest.approx([0.6, 0.2], abs=0.01)


def test_labels_that_fit_no_careful_labeller_teach_less():
    logits = torch.tensor([[-5.0, 3, -5, -5] * 10], requires_grad=True)
    careful, careless = torch.tensor([0.0, 1, 0, 0] * 10), torch.tensor([0.0, 0, 0, 1] * 10)
    careful[-1] = 1
    pulls = [
        torch.autograd.grad(label_surprise(logits, labels, torch.zeros(40, dtype=int)), logits)[0]
        for labels in (careful, careless)
    ]
    assert pulls[0][0, -1] < 5 * pulls[1][0, -1] < 0


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    """Two sets of five bulletins. The last of each is a test, and the first two are a group."""
    root, rows = tmp_path_factory.mktemp("indexed"), ["set\tname\tlanguage\tsplit\tgroup"]
    rng = np.random.default_rng(0)
    for source, language in (("north", "en"), ("south", "cy")):
        for number in range(5):
            cues, starts = bulletins.cues(rng.permutation([*bulletins.STORIES]))
            path = bulletins.write_srt(root / source / f"{number}.vtt", cues)
            path.with_suffix(".txt").write_text(
                "".join(f"{s // 60}:{s % 60:02}\n" for s in [0, *starts])
            )
            split = "test" if number == 4 else "train"
            rows.append(f"{source}\t{number}\t{language}\t{split}\t{max(number, 1)}")
    (root / "index.tsv").write_text("\n".join(rows))
    return root


def test_no_fold_trains_on_the_test_split_or_parts_a_group(indexed):
    for seed, fold in zip(range(8), [0, None] * 4, strict=True):
        split = NewsBulletins(indexed).split(fold, seed)
        assert split.test == ["north/4", "south/4"] * (fold == 0)
        assert sorted(name[-1] for name in split.training + split.validation) == [*"00112233"]
        assert ("north/0" in split.validation) == ("north/1" in split.validation)


def test_sets_and_languages_are_left_out_and_limited(indexed):
    def learned(split):
        return [name[:5] for name in split.training + split.validation]

    split = Talks(indexed, each_set_out=True).split(1, 0)
    assert (learned(split), split.test) == (["north"] * 4, ["south/4"])
    limited = Talks(indexed, leave_out=["en"], most_programmes={"south": 2})
    assert learned(limited.split(0, 0)) == ["south"] * 2
    with pytest.raises(ScenedetError, match="no set or language fr"):
        Talks(indexed, leave_out=["fr"])


def test_several_data_sets_train_together_and_the_first_is_tested(indexed, tmp_path, configure):
    for number in range(3):
        bulletins.write_srt(tmp_path / "own" / f"{number}.srt", bulletins.cues(mark=">>>")[0])
    parts = (
        *("data=several", "+data@data.parts.a=news_bulletins", f"data.parts.a.root={indexed}"),
        *("+data@data.parts.b=folder", f"data.parts.b.root={tmp_path / 'own'}"),
    )
    small = (
        "model=topics",
        "model.batches.sentences=200",
        "model.refit=false",
        "trainer.max_epochs=6",
    )
    metrics = train(configure("train", *parts, "data.parts.b.task=stories", *small))
    saved = load_model(tmp_path / "out")
    assert {name.rpartition("/")[0] for name in saved.training_videos} == {"north", "south", ""}
    assert [*metrics["videos"]] == ["north/4", "south/4"]
    assert metrics["mean"]["f1_strict"] > 0.8 and metrics["mean"]["pk"] < 0.15
    with pytest.raises(ScenedetError, match="talks has chapters, and not stories"):
        Several(parts={"a": NewsBulletins(indexed), "b": Talks(indexed)})


def test_a_few_corrections_are_learned_and_tune_no_setting(tmp_path, configure):
    """This user starts a story at each sign-off too."""
    cues, starts = bulletins.cues()
    for number in range(4):
        path = bulletins.write_srt(tmp_path / "own" / f"{number}.srt", cues)
        times = sorted([0, 20, *starts])
        path.with_suffix(".txt").write_text("".join(f"{s // 60}:{s % 60:02}\n" for s in times))
    own = "data=folder", f"data.root={tmp_path / 'own'}", "fold=none"
    train(configure("train", "model=topics", "init=stories", "model.batches.sentences=100", *own))
    before, after = (load_model(each).segmenter for each in ("stories", tmp_path / "out"))
    programme = bulletins.programme()[0]
    assert after.evidence(programme)[5] > 2 * before.evidence(programme)[5]
    settings = json.loads((tmp_path / "out" / "model" / "model.json").read_text())["settings"]
    assert (settings["threshold"], settings["confidence_shift"]) == (
        before.threshold,
        before.confidence_shift,
    )
