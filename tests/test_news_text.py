from dataclasses import replace

import numpy as np
import pytest

from scenedet.errors import ScenedetError
from scenedet.features.news.context import with_context
from scenedet.features.programme import Programme
from scenedet.features.text.cohesion import lexical_cohesion, semantic_cohesion
from scenedet.features.text.cue_phrases import cue_phrases
from scenedet.features.text.embeddings import sentence_embeddings
from scenedet.features.text.story_marks import story_marks
from scenedet.features.text.transition_words import TransitionWords
from scenedet.models.news_net.sentences import own_sentences as sentences
from scenedet.transcript import Cue, Transcript
from tests import bulletins


def transcript(*cues):
    return Transcript("t", tuple(Cue(*cue) for cue in cues))


def test_a_mark_is_timed_by_its_place_in_its_cue():
    words = transcript((0, 2, ">> Hello."), (10, 20, "That's it. >>> Next."))
    assert story_marks(words) == [15.5]


def test_a_programme_shows_no_trace_of_either_mark():
    marked = transcript((0, 2, ">> Hello."), (2, 3, ">>>"), (3, 5, "Bye.>>> Now >> this."))
    bare = transcript((0, 2, "Hello."), (3, 5, "Bye. Now this."))
    assert Programme.of_words(marked).transcript == bare


def test_sentences_end_at_stops_and_pauses_but_not_at_abbreviations():
    said = sentences(
        transcript(
            (0, 2, "MR. LEE OF THE U.S. NAVY"), (2, 4, 'SAID "NO." THEN'), (30, 32, "WHY? 雨。雪。")
        )
    )
    assert said.texts == ['MR. LEE OF THE U.S. NAVY SAID "NO."', "THEN", "WHY?", "雨。", "雪。"]
    assert said.starts[:3] == pytest.approx([0, 2 + 2 * 11 / 15, 30])


def test_text_without_stops_is_split_between_cues():
    said = sentences(transcript(*((at, at + 2, "one two three four") for at in range(0, 40, 2))))
    assert said.starts.tolist() == list(range(0, 40, 4))


def test_cohesion_is_lowest_where_the_topic_changes():
    programme, starts = bulletins.programme()
    said = programme.sentences
    opens = np.isin(said.starts, starts)
    meaning = semantic_cohesion(sentence_embeddings(said.texts)["alone"])
    blocks_of_three = meaning[3:-3, 6]
    assert blocks_of_three[opens[3:-3]].max() < np.median(blocks_of_three)
    repeated_within_a_minute = lexical_cohesion(said)[:, 18]
    assert repeated_within_a_minute[opens].max() == 0 < np.median(repeated_within_a_minute)


def test_a_sentence_is_embedded_alone_and_in_its_context():
    last = "The river is rising."
    first, second = (sentence_embeddings([other, last]) for other in ("It rains.", "Shares fell."))
    alone, running = (
        np.corrcoef(first[name][1], second[name][1])[0, 1] for name in ("alone", "mean")
    )
    assert running < 0.95 < alone


def test_a_phrase_before_the_start_differs_from_the_same_phrase_after_it():
    buckets, weights = cue_phrases(["Thank you", "Rain", "THANK YOU"])
    before, after, again = (
        {*row[weight > 0]} for row, weight in zip(buckets, weights, strict=True)
    )
    assert len(before & again) == 6
    assert not before & after & again


def spoken(channel, word, offset):
    """`word` is said `offset` seconds before each boundary, and "the" at it."""
    boundaries = np.arange(30.5, 400, 30)
    cues = [(at - offset - 0.2, at - offset + 0.2, word) for at in boundaries]
    cues += [(at - 0.2, at + 0.2, "the") for at in boundaries]
    return Programme("p", 400, {}, transcript(*sorted(cues)), channel), boundaries


def test_transition_words_are_learned_with_their_offsets_for_each_channel():
    learned = TransitionWords.learned([spoken("a", "tonight", 3), spoken("b", "tonight", -2)])
    learned = TransitionWords.unpacked(learned.packed())
    assert "the" not in learned.tables["a"]
    new, _ = spoken("a", "tonight", 3)
    assert learned.score(new)[:50].argmax() == 30
    assert learned.score(replace(new, channel="b"))[:50].argmax() == 25
    assert learned.score(replace(new, channel="new"))[[25, 30]].min() > 0.1


def test_a_training_programme_is_scored_by_words_from_its_other_parts():
    programme, boundaries = spoken("a", "tonight", 3)
    rare = [Cue(at - 1, at, "zebra") for at in boundaries[:3]]
    cues = sorted([*programme.transcript.cues, *rare], key=lambda cue: cue.start)
    programme = replace(programme, transcript=Transcript("t", tuple(cues)))
    learned = TransitionWords.learned([(programme, boundaries)])
    assert 0.1 < learned.score(programme)[30] < learned.score(replace(programme))[30] - 0.05


def test_the_three_representations_of_a_step():
    step = np.repeat([0.0, 1.0], 10)
    assert with_context(step, "values_5")[10].tolist() == [0, 0, 1, 1, 1]
    assert with_context(step, "differences_5")[8].tolist() == [0, 0, 1]
    level, slope, bend = with_context(step, "gaussian_7").T
    assert level[[0, -1]] == pytest.approx([0, 1])
    assert slope.argmax() in (9, 10)
    assert bend[8] > 0 > bend[11]
    assert np.abs([slope[-1], bend[-1]]).max() < 1e-6
    assert with_context(step, "all_7").shape == (20, 7 + 4 + 3)
    assert with_context(step, "none").tolist() == step[:, None].tolist()


@pytest.mark.parametrize("context", ["values_4", "values_1", "values_999", "wide"])
def test_a_bad_context_is_refused(context):
    with pytest.raises(ScenedetError, match="odd window"):
        with_context(np.zeros(3), context)
