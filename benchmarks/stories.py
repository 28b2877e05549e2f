"""Story models and baselines: on real captions, or on generated newscasts.

python -m benchmarks.stories captions|generated [arguments of train.py]
"""

import json
import sys
from pathlib import Path

from benchmarks.runs import ROOT, markdown, run_all
from scenedet.models.fusion import PICTURE, SOUND
from scenedet.models.news_net.inputs import TEXT_FEATURES

_WORDS = ("transition_words", *TEXT_FEATURES)
_SCORES = ("precision", "recall", "f1", "f1_strict")
_YEARS = (0, 1)


def net_on(features: tuple[str, ...]) -> list[str]:
    return ["model=news_net", f"model.segmenter.features={json.dumps(features)}"]


BLIND = {"even intervals, blind to the content": ["model=news_periodic"]}
TILING = {"TextTiling": ["model=news_text_tiling"]}
ON_CAPTIONS = {**BLIND, **TILING, "news_forest": ["model=news_forest"], "news_net": net_on(_WORDS)}
ON_GENERATED = {
    **BLIND,
    **TILING,
    "anchor shots alone": ["model=news_anchor"],
    "news_forest": ["model=news_forest"],
    "news_net, picture alone": net_on(PICTURE),
    "news_net, sound alone": net_on(SOUND),
    "news_net, words alone": net_on(_WORDS),
    "news_net": ["model=news_net"],
}


def captions(overrides: list[str], out: Path) -> str:
    """Each year is tested on by a model of the other, and the two ways are averaged."""
    runs = {
        f"{name} {year}": [*model, "data=news_captions", f"fold={year}", *overrides]
        for name, model in ON_CAPTIONS.items()
        for year in _YEARS
    }
    results, rows = run_all("train.py", runs, out), []
    for name in ON_CAPTIONS:
        each = [results[f"{name} {year}"]["mean"] for year in _YEARS]
        means = (sum(year[score] for year in each) / len(each) for score in _SCORES)
        rows.append([name, *means, *(year["f1_strict"] for year in each)])
    return markdown(["model", *_SCORES, "on 2015", "on 2016"], rows)


def generated(overrides: list[str], out: Path) -> str:
    runs = {name: [*model, "data=demo_news", *overrides] for name, model in ON_GENERATED.items()}
    results = run_all("train.py", runs, out)
    rows = ([name, *(each["mean"][score] for score in _SCORES)] for name, each in results.items())
    return markdown(["model", *_SCORES], rows)


if __name__ == "__main__":
    data, *arguments = sys.argv[1:] or [""]
    if (table := {"captions": captions, "generated": generated}.get(data)) is None:
        raise SystemExit(__doc__)
    print(table(arguments, ROOT / "outputs" / "stories" / data))
