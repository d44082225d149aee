"""Each method's precision in its top 50, from the model-labelled judgments beside this script.

python benchmarks/precision.py ARCHIVE

ARCHIVE holds the AllSides and Reuters-21578 corpora. A sentence without a judgment counts as wrong.
"""

import csv
import sys
from pathlib import Path
from statistics import mean

from chronoseek import Archive
from chronoseek.retrieval.predictions.listing import METHODS

TOPICS = ("japan", "oil", "nasa", "israel")
MORE_TOPICS = ("supreme court", "climate", "wheat", "vaccine")
DEPTH = 50


def report(archive: Archive, judged: dict[str, bool], method: str, topics: tuple[str, ...]) -> None:
    tops = [[judged.get(row.id) for row in archive.predictions(topic, method=method, limit=DEPTH)] for topic in topics]
    shares = [mean(map(bool, top)) for top in tops]
    cells = (f"{topic} {share:.0%} of {len(top)}" for topic, share, top in zip(topics, shares, tops, strict=True))
    print(f"{method}: mean {mean(shares):.1%}; {', '.join(cells)}; unjudged {sum(top.count(None) for top in tops)}")


if __name__ == "__main__":
    with Path(__file__).with_name("judgments.csv").open(encoding="utf-8") as file:
        judgments = {row["id"]: row["prediction"] == "1" for row in csv.DictReader(file)}
    for name in METHODS:
        report(Archive(sys.argv[1]), judgments, name, TOPICS + MORE_TOPICS * (name == "detector"))
