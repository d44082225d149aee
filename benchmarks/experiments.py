"""Regenerate docs/method/experiments.md and its figures: python benchmarks/experiments.py DATA ALLSIDES BOTH

DATA is the folder that training/sources.py describes. ALLSIDES is an archive of that corpus, and BOTH is one
of AllSides and Reuters-21578 together. It takes a few minutes.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from experiments_page import AS_OF, page
from papers import TABLE_I, TRIPLES

from chronoseek import Archive
from chronoseek.archive import Scope
from chronoseek.files.topics import read_topics
from chronoseek.retrieval.results import Results
from chronoseek.views.experiment_charts import CHARTS, save

HERE = Path(__file__).resolve().parent
DOCS = HERE.parent / "docs"
sys.path.append(str(HERE.parent / "training"))

from event_labels import write_sample  # noqa: E402

JUDGED_TOPICS = ("japan", "oil", "nasa", "israel")
DETECTOR_TOPICS = (*JUDGED_TOPICS, "supreme court", "climate", "wheat", "vaccine")
"""On the last four, only the detector's top 50 was judged."""


def measure(data: Path, allsides: Archive, both: Archive) -> Iterator[tuple[str, Results[Any]]]:
    judgments = HERE / "judgments.csv"
    yield "undated", both.experiment("undated", TABLE_I)
    yield "precision", both.experiment("precision", JUDGED_TOPICS, labels=judgments)
    yield "detector", both.experiment("precision", DETECTOR_TOPICS, labels=judgments, methods="detector")
    yield "overlap", both.experiment("overlap", JUDGED_TOPICS, methods=("detector", "tirt", "tdrt", "tdpt"))
    yield "recall", both.experiment("recall", JUDGED_TOPICS, labels=HERE / "random-sample.csv")
    yield "links", both.experiment("links", labels=data / "outcomes" / "claims.jsonl")
    yield "years", allsides.experiment("years", scope=Scope.of(AS_OF))
    with TemporaryDirectory() as folder:
        triples = Path(folder, "triples.jsonl")
        write_sample(data, "en", TRIPLES, triples)
        yield "features", both.experiment("features", labels=triples)
        yield "patterns", both.experiment("patterns", labels=triples)
    yield "strategies", allsides.experiment("strategies", read_topics(HERE / "topics.txt"), Scope.of(AS_OF))


def write(results: dict[str, Results[Any]]) -> None:
    (DOCS / "figures").mkdir(exist_ok=True)
    for name in CHARTS:
        save(name, results[name].rows, DOCS / "figures" / f"{name}.png")
    (DOCS / "method" / "experiments.md").write_text(page(results), encoding="utf-8")


def main(data: str, allsides: str, both: str) -> None:
    results = {}
    for name, rows in measure(Path(data), Archive(allsides), Archive(both)):
        print(f"Measured {name}", file=sys.stderr)
        results[name] = rows
    write(results)


if __name__ == "__main__":
    if len(sys.argv) != 4 or not all(sys.argv):
        sys.exit(__doc__)
    main(*sys.argv[1:])
