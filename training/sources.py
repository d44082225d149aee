"""Reading the corpora and labels that the shipped models are trained on.

DATA is a folder with `corpora/NAME/*.jsonl.gz`, `predictions/NAME.jsonl` and `events/`; docs/method/detector.md
names their origins. None of it is in this repository, so labels are kept as offsets into it.
"""

import csv
import gzip
import json
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

LABELS = Path(__file__).with_name("labels")
CORPORA = ("allsides", "reuters21578", "whitehouse", "hipe_ocr")
JAPANESE_CORPORA = ("wikinews_ja", "livedoor")
TEST_SETS = ("events/triples-en", "events/triples-ja", "outcomes/claims", "predictions/news-ja")
CLASSES = ("none", "weak", "scheduled", "planned", "forecast", "possible")


class Place(NamedTuple):
    """Where a sentence stands in the data."""

    corpus: str
    article: str
    field: str
    start: int
    end: int


def json_lines(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        yield from map(json.loads, lines)


@cache
def articles(data: Path, corpus: str) -> dict[str, dict[str, Any]]:
    """By id, without any article that a test set draws on. A sentence set's rows count as articles."""
    held_out = {row["doc"] for name in TEST_SETS for row in json_lines(data / f"{name}.jsonl")}
    paths = sorted((data / "corpora" / corpus).glob("*.jsonl.gz")) or [data / "predictions" / f"{corpus}.jsonl"]
    return {row["id"]: row for path in paths for row in json_lines(path) if row["id"] not in held_out}


def placed_rows(path: Path) -> Iterator[tuple[Place, dict[str, str]]]:
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            yield Place(row["corpus"], row["article"], row["field"], int(row["start"]), int(row["end"])), row


def is_held_out(place: Place) -> bool:
    """One article in ten is kept from every model, to calibrate and measure them."""
    return zlib.crc32(place.article.rpartition("-S")[0].encode() or place.article.encode()) % 10 == 0
