"""The experiments of Dumont and Quénot's section 6. Each prints a table and draws a figure.

python -m benchmarks.news STUDY|all [--seeds N] [arguments of train.py]
"""

import argparse
import sys

from benchmarks.runs import ROOT, markdown
from scenedet.errors import one_line_errors
from scenedet.training.news_bench import Bench
from scenedet.training.news_studies import STUDIES


def main(study: str, overrides: list[str], seeds: int) -> None:
    bench, out = Bench(*overrides, seeds=seeds), ROOT / "outputs" / "news"
    out.mkdir(parents=True, exist_ok=True)
    for name in STUDIES if study == "all" else [study]:
        heading, rows, figure = STUDIES[name](bench)
        figure.savefig(path := out / f"news_{name}.png", dpi=90)
        print(markdown(heading, rows), flush=True)
        print(f"wrote {path}", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("study", choices=[*STUDIES, "all"])
    parser.add_argument("overrides", nargs="*", help="data=demo_news unless another is given")
    parser.add_argument("--seeds", type=int, default=3, choices=range(1, 100), metavar="N")
    with one_line_errors():
        main(**vars(parser.parse_intermixed_args()))
