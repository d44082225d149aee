"""The graded pairs of a topic and a sentence, which are kept as places in the corpora.

3 is an excellent forecast about the topic, 2 a plainer one, 1 a notice or something vague, and 0 is off the topic or
not about the future.
"""

import csv
import gzip
import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from huggingface_hub import snapshot_download
from sklearn.metrics import average_precision_score

from chronoseek.index.snapshot import open_snapshot

LABELS = Path(__file__).parents[1] / "labels" / "ranking.csv.gz"
TAUGHT = LABELS.with_name("ranking-taught.csv.gz")
"""Pairs that the cross-encoder has read. They have a `worth` in place of a grade."""
BASE = "cross-encoder/ms-marco-MiniLM-L6-v2"
CORPORA = ("allsides", "reuters21578", "whitehouse")
REAL_FORECAST = 2
WORTH = (0, 0.15, 0.75, 1)
"""Of each grade to a reader. It is what the models predict."""


class GradedPair(NamedTuple):
    corpus: str
    topic: str
    id: int
    """The sentence's, in the corpus's archive."""
    text: str
    grade: int | None
    worth: float

    @property
    def is_held_out(self) -> bool:
        """One topic in eight is kept from training, to measure the models and to weigh one against the other."""
        return zlib.crc32(self.topic.encode()) % 8 == 0


def base_model() -> Path:
    return Path(snapshot_download(BASE, allow_patterns=["*.json", "*.txt", "*.safetensors"]))


def graded_pairs(archives: Path, labels: Path = LABELS) -> list[GradedPair]:
    """Those whose sentence still opens at the same place in the archives, which are named after their corpora."""
    with gzip.open(labels, "rt", encoding="utf-8") as lines:
        rows = [(f"{row['article']}:{row['field']}:{row['start']}", row) for row in csv.DictReader(lines)]
    sql = """SELECT alias || ':' || field || ':' || start AS place, s.id, s.text
        FROM sentences s JOIN articles a ON a.id = article_id WHERE place IN (SELECT unnest($places))"""
    found = {}
    for corpus in CORPORA:
        with open_snapshot(archives / corpus, searchable=False) as snapshot:
            places = [place for place, row in rows if row["corpus"] == corpus]
            found |= {row["place"]: (row["id"], row["text"]) for row in snapshot.rows(sql, {"places": places})}
    return [GradedPair(r["corpus"], r["topic"], *found[place], *_marks(r)) for place, r in rows if place in found]


def _marks(row: dict[str, str]) -> tuple[int | None, float]:
    return (int(row["grade"]), WORTH[int(row["grade"])]) if "grade" in row else (None, float(row["worth"]))


def quality(pairs: Sequence[GradedPair], scores: Sequence[float]) -> str:
    """Over topics, the mean average precision for real forecasts and their share of the first five."""
    lists = defaultdict(list)
    for pair, score in zip(pairs, scores, strict=True):
        lists[pair.corpus, pair.topic].append((pair.grade >= REAL_FORECAST, score))
    ranked = [sorted(rows, key=lambda row: -row[1]) for rows in lists.values() if any(real for real, _ in rows)]
    precision = mean(average_precision_score(*zip(*rows, strict=True)) for rows in ranked)
    first = mean(real for rows in ranked for real, _ in rows[:5])
    return f"{len(ranked)} topics: mean AP {precision:.3f}, first five {first:.3f}"
