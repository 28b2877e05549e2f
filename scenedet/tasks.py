"""What scenedet can find. Code asks these records, and never guesses the task from a type."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Task:
    """A kind of segment. Its shipped model is the folder of its name in `weights/`.

    `scores` head its tables, and tuning maximises the sum of those in `objective`. `baselines` are
    the choices of `model=` that ignore the content.

    Segments of a task that `is_spoken` follow the words. They are placed in time and not on shots,
    so sound or a transcript alone will do, and a boundary is right within `tolerance_seconds`.
    With `has_breaks`, adverts and filler become segments of their own. Unless the user sets
    limits, a recording of a minute or more has `least_count` segments, none under `least_seconds`.
    """

    name: str
    noun: str
    scores: tuple[str, ...] = ()
    objective: tuple[str, ...] = ()
    baselines: tuple[str, ...] = ()
    is_spoken: bool = False
    tolerance_seconds: float = 0.0
    has_breaks: bool = False
    least_count: int = 1
    least_seconds: float = 0.0
    doubtful_below: float = 0.5  # the confidence under which a person should look at a boundary


SHOTS = Task("shots", "shot", scores=("precision", "recall", "f1"), doubtful_below=0.9)
SCENES = Task(
    "scenes",
    "scene",
    scores=("m_iou", "f_co", "ap"),
    objective=("m_iou", "f_co"),
    baselines=("periodic", "longest_shots"),
)
STORIES = Task(
    "stories",
    "story",
    scores=("precision", "recall", "f1", "f1_strict", "pk"),
    objective=("f1_strict",),
    baselines=("news_periodic",),
    is_spoken=True,
    tolerance_seconds=5.0,
    has_breaks=True,
)
CHAPTERS = Task(
    "chapters",
    "chapter",
    scores=("f1_strict", "m_iou", "pk", "window_diff"),
    objective=("f1_strict", "m_iou"),
    baselines=("chapters_periodic",),
    is_spoken=True,
    tolerance_seconds=15.0,
    # YouTube takes three or more chapters of ten seconds, in times that are rounded.
    least_count=3,
    least_seconds=12.0,
)

TASKS = {task.name: task for task in (SHOTS, SCENES, STORIES, CHAPTERS)}
TRAINABLE = {name: task for name, task in TASKS.items() if task.objective}


def task_named(name: str) -> Task:
    """A file may name a task of its own, which gets a plain record."""
    return TASKS.get(name) or Task(name, "segment")
