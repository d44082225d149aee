"""Regenerate docs/experiments.md and its figures: python benchmarks/experiments.py DATA ALLSIDES BOTH

DATA is the folder that training/sources.py describes. ALLSIDES is an archive of that corpus, and BOTH is one
of AllSides and Reuters-21578 together. It takes a few minutes.
"""

import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from experiments_page import AS_OF, page
from papers import TABLE_I, TRIPLES

from chronoseek import Archive
from chronoseek.analysis.triples import labelled_candidate
from chronoseek.archive import Scope
from chronoseek.ingest.topics import read_topics
from chronoseek.retrieval.events.candidates import Quoted
from chronoseek.retrieval.matching import highlights
from chronoseek.retrieval.query import parse
from chronoseek.retrieval.results import Results
from chronoseek.views.experiment_charts import CHARTS, save

HERE = Path(__file__).resolve().parent
DOCS = HERE.parent / "docs"
sys.path.append(str(HERE.parent / "training"))

from dated import dated_article  # noqa: E402
from sources import LABELS, articles, placed_rows  # noqa: E402

JUDGED_TOPICS = ("japan", "oil", "nasa", "israel")
DETECTOR_TOPICS = (*JUDGED_TOPICS, "supreme court", "climate", "wheat", "vaccine")
"""On the last four, only the detector's top 50 was judged."""


def shuffled_triples(data: Path) -> Iterator[dict[str, Any]]:
    rows = list(placed_rows(LABELS / "events.csv"))
    random.Random(0).shuffle(rows)
    for place, row in rows:
        article = dated_article(articles(data, place.corpus)[place.article])
        text, query, year = article.text[place.start : place.end], row["query"], int(row["year"])
        if highlights(parse(query), text) and labelled_candidate(
            Quoted(text, article.title, "en"), query, year, article.published
        ):
            cited = {"title": article.title, "published": str(article.published)}
            yield {"text": text, "query": query, "year": year, "label": row["label"], **cited}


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
        lines = (json.dumps(row) + "\n" for row in islice(shuffled_triples(data), TRIPLES))
        triples.write_text("".join(lines), encoding="utf-8")
        yield "features", both.experiment("features", labels=triples)
        yield "patterns", both.experiment("patterns", labels=triples)
    yield "strategies", allsides.experiment("strategies", read_topics(HERE / "topics.txt"), Scope.of(AS_OF))


def write(results: dict[str, Results[Any]]) -> None:
    (DOCS / "figures").mkdir(exist_ok=True)
    for name in CHARTS:
        save(name, results[name].rows, DOCS / "figures" / f"{name}.png")
    (DOCS / "experiments.md").write_text(page(results), encoding="utf-8")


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
