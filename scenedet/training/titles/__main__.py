"""Train the shipped titler on the `train` splits of DATA/talks and DATA/news_bulletins.

python -m scenedet.training.titles DATA OUTPUT_FOLDER      (it needs wordfreq and transformers)
"""

import argparse
import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file

from scenedet.data.datasets.titled import TitledProgramme, titled_programmes
from scenedet.files import replacing
from scenedet.models.titles.languages import languages
from scenedet.models.titles.lexicons import Lexicons
from scenedet.models.titles.titler import LEXICONS, SALIENCE, WRITER, PhraseTitler
from scenedet.training.titles.lexicons import learned_lexicon
from scenedet.training.titles.salience import examples, fitted_salience
from scenedet.training.titles.writer import lessons, tuned_changes


def learned_lexicons(programmes: Sequence[TitledProgramme]) -> Lexicons:
    """Word frequencies alone tell which text is in which language."""
    untaught = Lexicons.of([learned_lexicon(language, []) for language in languages().values()])
    texts: dict[str | None, list[str]] = defaultdict(list)
    for programme in programmes:
        texts[untaught.language_of(programme.texts)] += programme.texts
    return Lexicons.of([learned_lexicon(each, texts[code]) for code, each in languages().items()])


def _save(path: Path, arrays: Mapping[str, NDArray]) -> None:
    with replacing(path) as partial, partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    programmes = list(titled_programmes(arguments.data, "train"))
    lexicons = learned_lexicons(programmes)
    _save(arguments.output / LEXICONS, lexicons.arrays)
    salience = fitted_salience([examples(p, lexicons) for p in programmes if any(p.titles)])
    _save(arguments.output / SALIENCE, salience.arrays())
    titler = PhraseTitler(lexicons, salience)
    taught = [lesson for each in programmes for lesson in lessons(each, titler)]
    with replacing(arguments.output / WRITER) as partial:
        save_file(tuned_changes(taught), partial)


if __name__ == "__main__":
    main()
