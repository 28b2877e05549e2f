"""Titles for the true segments of the `test` splits, scored against people's; and their cost.

SCENEDET_DATA=DIR python -m benchmarks.titles scores|speed

`scores` trains once more for each set, without that set's titles. Times are CPU time.
"""

import os
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import log, log1p
from pathlib import Path
from statistics import fmean

from benchmarks.runs import markdown
from scenedet.data.datasets.titled import TitledProgramme, titled_programmes
from scenedet.features.text.vocabulary import content_words
from scenedet.metrics.titles import title_f1
from scenedet.models.titles.lexicon import Lexicon
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.titler import shipped_titler, shipped_writer
from scenedet.tasks import CHAPTERS
from scenedet.training.titles.salience import examples, fitted_salience

Words = Callable[[str], Iterable[str]]

_ENGLISH_TALKS = "English talks"
_HOUR_WORDS = 10_000
_TIMED = """
import sys, time, numpy
start = time.process_time()
from scenedet.models.titles.titler import shipped_titler, shipped_writer
from scenedet.tasks import TASKS
write = shipped_writer() if sys.argv[1] == "chapters" else None
shipped_titler()(sys.stdin.read().splitlines(), TASKS[sys.argv[1]], write)
print(time.process_time() - start)
"""


def keywords(texts: Sequence[str], words: Words) -> list[str]:
    """The four best by TF-IDF."""
    counts = [Counter(word.lower() for word in words(text)) for text in texts]
    texts_with = Counter(word for count in counts for word in count)
    weights = (
        Counter({w: log1p(n) * log(1 + len(texts) / texts_with[w]) for w, n in count.items()})
        for count in counts
    )
    return [", ".join(word for word, _ in each.most_common(4)) for each in weights]


def blind(count: int, lexicon: Lexicon, usual: Counter[str]) -> list[str]:
    """An opening, a close, and between them the three commonest words of people's titles."""
    between = ", ".join(word for word, _ in usual.most_common(3))
    return [lexicon.language.opening, *[between] * (count - 2), lexicon.language.close][:count]


def scores(data: Path) -> str:
    titler = shipped_titler()
    taught = [each for each in titled_programmes(data, "train") if any(each.titles)]
    lessons = [examples(each, titler.lexicons) for each in taught]
    usual: dict[str, Counter[str]] = defaultdict(Counter)
    for lesson in lessons:
        usual[lesson.language].update(
            w for w, hit in zip(lesson.words, lesson.in_title, strict=True) if hit
        )
    sets = defaultdict(list)
    for programme in titled_programmes(data, "test"):
        if any(programme.titles):
            sets[programme.source].append(programme)
    rows: dict[str, list[list[float]]] = {_ENGLISH_TALKS: []}
    for source, programmes in sorted(sets.items()):
        salience = fitted_salience([each for each in lessons if each.source != source])
        for programme in programmes:
            texts, task = programme.texts, programme.task
            lexicon = titler.lexicons.passages(texts)[0].lexicon
            code = lexicon.language.code
            words: Words = content_words if code == "en" else partial(_content, lexicon)
            found = (
                titler(texts, task, shipped_writer() if task is CHAPTERS else None),
                titler(texts, task),
                replace(titler, salience=salience)(texts, task),
                keywords(texts, words),
                blind(len(texts), lexicon, usual[code]),
            )
            f1 = [
                [title_f1(title, true, words) for title in titles]
                for true, *titles in zip(programme.titles, *found, strict=True)
                if true
            ]
            rows.setdefault(f"`{source}`", []).extend(f1)
            if task is CHAPTERS and code == "en":
                rows[_ENGLISH_TALKS] += f1
    heading = ["set", "titles", "F1", "phrases", "phrases, set left out", "TF-IDF", "blind"]
    means = ([name, len(f1), *map(fmean, zip(*f1, strict=True))] for name, f1 in rows.items())
    return markdown(heading, means)


def speed(data: Path) -> str:
    """An hour of a real talk, in a new process, with the imports and the loading of the model."""
    talks: Iterable[TitledProgramme] = titled_programmes(data, "test")
    said = next(words for each in talks if len(words := " ".join(each.texts).split()) > _HOUR_WORDS)
    rows = []
    shipped_writer().prepared()
    for task, count in (("chapters", 16), ("stories", 40), ("scenes", 80)):
        step = _HOUR_WORDS // count
        texts = "\n".join(" ".join(said[at : at + step]) for at in range(0, _HOUR_WORDS, step))
        command = [sys.executable, "-c", _TIMED, task]
        seconds = float(subprocess.check_output(command, input=texts.encode()))
        rows.append([f"{count} {task}", f"{seconds:.2f}"])
    return markdown([f"{_HOUR_WORDS:,} words in", "seconds"], rows)


def _content(lexicon: Lexicon, text: str) -> list[str]:
    passage = Passage.of(text, lexicon)
    return [key for key in passage.keys if key in passage.content]


if __name__ == "__main__":
    job = {"scores": scores, "speed": speed}[sys.argv[1]]
    print(job(Path(os.environ.get("SCENEDET_DATA", "data"))))
