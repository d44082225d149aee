"""Kanazawa's future and past collections (section III.A), as counts of sentences by term.

The paper fetched dated sentences from a web engine with 39 year patterns. Here the tagged dates
split the archive's own sentences, each against its own article's date.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa

from ...index.snapshot import Parameters, Snapshot
from ...language.characteristic import TermCounts, characteristic_values
from ...language.en.shipped import shipped_term_counts
from ..query import parse
from ..results import Results, row_limit
from ..scope import IN_SCOPE, Scope
from ..search import query_remarks
from .topic import Topic

SMALLEST_COLLECTION = 2000
"""Sentences on each side. Below this, the shipped table ranks held-out sentences better."""


@dataclass(frozen=True)
class Term:
    topic: str | None
    term: str
    side: Literal["future", "past"]
    weight: float
    """CV(t)."""
    future: int
    past: int
    future_total: int
    past_total: int


def topic_independent(snapshot: Snapshot, scope: Scope) -> tuple[TermCounts, list[str]]:
    """TIRT's collections: every dated sentence in scope."""
    visible = f"(FROM sentences WHERE article_id IN (SELECT id FROM {IN_SCOPE}))"
    counts = _by_reference_time(snapshot, visible, scope.parameters)
    if min(counts.future_total, counts.past_total) >= SMALLEST_COLLECTION:
        return counts, []
    return shipped_term_counts(), [
        f"The archive is too small for TIRT ({counts.future_total:,} future-dated and {counts.past_total:,} "
        f"past-dated sentences; it needs {SMALLEST_COLLECTION:,} of each), so the shipped term table was used."
    ]


def topic_dependent(snapshot: Snapshot) -> tuple[TermCounts, list[str]]:
    """TDRT's collections: the dated sentences of the table `topic`."""
    counts = _by_reference_time(snapshot, "topic", {})
    sizes = f"{counts.future_total:,} future-dated and {counts.past_total:,} past-dated sentences"
    return counts, [] if counts.values().any() else [f"No term is characteristic in the topic's {sizes}."]


def _by_reference_time(snapshot: Snapshot, sentences: str, parameters: Parameters) -> TermCounts:
    sides = "count(*) FILTER (collection = 'future') AS future, count(*) FILTER (collection = 'past') AS past"
    terms = f"SELECT collection, unnest(terms) AS term FROM {sentences} WHERE collection IS NOT NULL"
    [totals] = snapshot.rows(f"SELECT {sides} FROM {sentences}", parameters)
    table = snapshot.table(f"SELECT term, {sides} FROM ({terms}) GROUP BY term ORDER BY term", parameters)
    return TermCounts(table, totals["future"], totals["past"])


def by_publication_time(snapshot: Snapshot) -> pa.Table:
    """TDPT's `weight` of each `term` on each `day` that the table `topic` uses it.

    The past is what was published before that day and the future is the rest, so running counts in
    date order give every sentence its own split.
    """
    running = """SELECT * EXCLUDE (n), (sum(n) OVER ({0} ORDER BY day) - n)::BIGINT AS past{1},
        (sum(n) OVER ({0} ORDER BY day DESC))::BIGINT AS future{1}"""
    table = snapshot.table(f"""
        WITH days AS (SELECT day, count(*) AS n FROM topic GROUP BY day),
             uses AS (SELECT term, day, count(*) AS n FROM (SELECT day, unnest(terms) AS term FROM topic) GROUP BY ALL)
        FROM ({running.format("PARTITION BY term", "")} FROM uses)
        JOIN ({running.format("", "_total")} FROM days) USING (day)""")
    counts = (table[name].to_numpy() for name in ("future", "past", "future_total", "past_total"))
    return table.select(["term", "day"]).append_column("weight", pa.array(characteristic_values(*counts)))


def terms(snapshot: Snapshot, topic: str | None, scope: Scope, limit: int) -> Results[Term]:
    """TIRT's characteristic terms, or with a topic TDRT's: the strongest `limit` of each side."""
    if topic is None:
        counts, remarks = topic_independent(snapshot, scope)
    else:
        Topic(snapshot, query := parse(topic), scope).define_sentences()
        counts, remarks = topic_dependent(snapshot)
        remarks = query_remarks(snapshot, query, scope) + remarks
    weights = counts.values()
    strongest = np.argsort(-np.abs(weights), kind="stable")
    rows: list[Term] = []
    for side, wanted in (("future", weights > 0), ("past", weights < 0)):
        chosen = strongest[wanted[strongest]][: row_limit(limit)]
        totals = {"future_total": counts.future_total, "past_total": counts.past_total}
        for row, weight in zip(counts.table.take(chosen).to_pylist(), weights[chosen].tolist(), strict=True):
            rows.append(Term(topic, side=side, weight=round(weight, 4), **row, **totals))  # type: ignore[arg-type]
    return Results(tuple(rows), int(np.count_nonzero(weights)), remarks)
