"""A made-up bulletin whose stories are known, as caption files and as programmes."""

from scenedet.features.programme import Programme
from scenedet.transcript import Cue, Transcript

STORIES = {
    "flood": (
        "Good evening, and welcome to the programme.",
        "Heavy rain has caused a flood across the river valley.",
        "The flood water reached the roofs of houses near the river.",
        "Rescue boats took hundreds of people from their flooded homes.",
        "Forecasters expect more rain, and the river is still rising.",
        "The flood barriers may not hold through the night.",
        "Thank you very much for that report.",
    ),
    "bank": (
        "In other news tonight, the central bank has raised interest rates.",
        "The bank says that inflation remains far too high.",
        "Higher interest rates will make mortgages dearer for millions.",
        "Shares fell after the bank announced its decision.",
        "Economists expect the bank to raise rates again in spring.",
        "The markets close in an hour, and we will keep you posted.",
    ),
    "football": (
        "Now to sport, where the football season ended in a dramatic final.",
        "The striker scored two goals in the last ten minutes.",
        "Football fans ran onto the pitch when the referee ended the match.",
        "The coach called it the best football that his team has played.",
        "The players will show the trophy to their fans on Sunday.",
        "It is the first football title for the club in forty years.",
    ),
    "vaccine": (
        "Also this evening, doctors are testing a new vaccine against malaria.",
        "The vaccine protected most children in a medical trial.",
        "Malaria kills many thousands of children every year.",
        "The doctors say that the vaccine had few side effects.",
        "Hospitals could receive the first doses of the vaccine next year.",
        "Health officials must approve the vaccine first.",
    ),
}
SENTENCE_SECONDS = 4


def cues(order=tuple(STORIES), *, mark="", gap_before=None, gap_seconds=120, case=str):
    """The cues, and the times at which the second and later stories start."""
    found, starts, clock = [], [], 0
    for topic in order:
        clock += gap_seconds * (topic == gap_before)
        starts.append(clock)
        for index, text in enumerate(STORIES[topic]):
            opening = f"{mark} " if mark and clock and not index else ""
            found.append(Cue(clock, clock + SENTENCE_SECONDS, opening + case(text)))
            clock += SENTENCE_SECONDS
    return found, starts[1:]


def programme(order=tuple(STORIES), channel=""):
    found, starts = cues(order)
    return Programme.of_words(Transcript("bulletin", tuple(found)), channel), starts


def write_srt(path, found):
    def stamp(seconds):
        return f"{seconds // 3600:02.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:06.3f}"

    blocks = (
        f"{n}\n{stamp(c.start)} --> {stamp(c.end)}\n{c.text}\n" for n, c in enumerate(found, 1)
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(blocks), encoding="utf-8")
    return path
