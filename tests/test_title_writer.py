"""The writer of English chapters' titles, and what is kept of its drafts."""

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file

import scenedet
from scenedet.features.hub import model_folder
from scenedet.features.networks import runtime
from scenedet.models.titles.titler import shipped_titler, shipped_writer
from scenedet.models.titles.writer import FILES, NAME, Draft, Writer
from scenedet.tasks import CHAPTERS
from scenedet.training.titles.writer import tuned_changes
from scenedet.transcript import Cue, Transcript
from tests.test_titles import ABROAD, KNEADING, OVEN, STARTER, TALK


def chosen(text, *drafts, others=()):
    """The title of `text`, if the writer offers these drafts, the likeliest first."""
    offered = [Draft(draft, -10.0 * place) for place, draft in enumerate(drafts)]
    return shipped_titler()([text, *others], CHAPTERS, lambda asked: [offered] * len(asked))[0]


def prompts(texts):
    asked = []
    shipped_titler()(texts, CHAPTERS, lambda given: asked.extend(given) or [[]] * len(given))
    return asked


@pytest.mark.parametrize(
    "draft",
    [
        "julia's dutch oven",
        "dutch oven at 250",
        "three dutch oven tips",
        "dutch oven from france",
        "dutch oven and oven",
        "the dutch oven is",
        "tips",
        "",
    ],
)
def test_a_draft_that_invents_or_breaks_off_gives_way(draft):
    assert chosen(OVEN, draft, "heating the lid", "dutch oven tips") == "Dutch oven tips"
    assert chosen(OVEN, draft) == "The Dutch oven"


def test_a_draft_gets_the_case_of_the_text():
    text = "We drove to Big Sur in a big car. It was big, and I had my iPhone on the big seat."
    assert chosen(text, "how i drove to big sur") == "How I drove to Big Sur"
    assert chosen(text, "iphone on the big seat") == "iPhone on the big seat"
    assert chosen(OVEN.upper(), "using a dutch oven") == "Using a Dutch Oven"


def test_a_word_that_fits_most_chapters_is_no_title():
    others = [f"{each} That is for the oven." for each in (STARTER, KNEADING)]
    assert chosen(OVEN, "oven", "steam", others=[STARTER, KNEADING]) == "Oven"
    assert chosen(OVEN, "oven", "steam", others=others) == "Steam"


def test_the_writer_reads_only_the_subjects_of_english_talks_in_one_case():
    asked = prompts(TALK)
    assert len(asked) == 3 and "dutch oven traps the steam" in asked[2]
    assert prompts([text.upper() for text in TALK])[0].split("Keywords")[0] in asked[0]
    assert prompts(ABROAD["de"][:4]) == []


def test_a_long_chapter_is_cut_to_its_opening_and_its_gist():
    (asked,) = prompts([" ".join([KNEADING, *TALK[:2], *[OVEN] * 5])])
    assert asked.startswith("how do you knead the dough?")
    assert "dutch oven" in asked.split("Keywords")[0] and "vinegar" not in asked
    assert len(asked.split()) < 110


def test_english_chapters_get_written_titles():
    cues = tuple(Cue(60 * at, 60 * at + 59, text) for at, text in enumerate(TALK[1:4]))
    result = scenedet.detect_chapters(Transcript("talk", cues))
    texts, found = zip(*((each.text, each.title) for each in result.segments), strict=True)
    assert [*found] == shipped_titler()(texts, CHAPTERS, shipped_writer())
    assert [*found] != shipped_titler()(texts, CHAPTERS)
    assert all(word in " ".join(found) for word in ("starter", "dough", "Dutch oven"))


def test_what_tuning_teaches_is_what_the_converted_model_writes(tmp_path, monkeypatch):
    from transformers import AutoTokenizer, T5ForConditionalGeneration

    monkeypatch.setattr(runtime, "networks_folder", lambda: tmp_path)
    monkeypatch.setattr("scenedet.training.titles.writer._LEARNING_RATE", 0.03)
    monkeypatch.setattr("scenedet.training.titles.writer._BATCH", 1)
    changes = tuned_changes([("oven. Title:", "hot tips")] * 10)
    save_file(changes, tmp_path / "changes")
    ((best, *_),) = Writer(tmp_path / "changes")(["oven. Title:"])
    assert best.text == "hot tips"

    reference = T5ForConditionalGeneration.from_pretrained(model_folder(NAME, *FILES))
    for name in {name.rpartition(".")[0] for name in changes}:
        change = np.matmul(changes[f"{name}.up"], changes[f"{name}.down"], dtype="f4")
        reference.get_submodule(name).weight.data += torch.from_numpy(change)
    tokenizer = AutoTokenizer.from_pretrained(model_folder(NAME, *FILES))
    said, title = (torch.tensor([tokenizer.encode(text)]) for text in ("oven. Title:", best.text))
    surprise = reference(said, labels=title).loss.item() * title.numel()
    assert best.log_chance == pytest.approx(-surprise, abs=0.2)
