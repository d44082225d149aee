"""Kanazawa's future and past collections (section III.A), as counts of sentences by term.

The paper fetched dated sentences from a web engine with 39 year patterns. Here the tagged dates
split the archive's own sentences, each against its own article's date. Each language has its
own: pooled, every word of the language with more forecasts would pass for a future term.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa

from ...index.snapshot import Parameters, Snapshot
from ...language.characteristic import TermCounts, characteristic_values
from ...language.registry import DEFAULT, language_name
from ...language.shipped import shipped_counts
from ..query.scope import IN_SCOPE, Scope
from ..query.syntax import parse
from ..results import Results, row_limit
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
    language: str


Collections = dict[str, TermCounts]
"""By language."""


def topic_independent(snapshot: Snapshot, scope: Scope, languages: Sequence[str]) -> tuple[Collections, list[str]]:
    """TIRT's collections: every dated sentence in scope."""
    collections, remarks = {}, []
    for code in languages:
        visible = f"(FROM sentences WHERE article_id IN (SELECT id FROM {IN_SCOPE} WHERE language = $language))"
        collections[code] = counts = _by_reference_time(snapshot, visible, scope.parameters | {"language": code})
        if min(counts.future_total, counts.past_total) < SMALLEST_COLLECTION:
            collections[code] = shipped_counts(code)
            remarks.append(
                f"The archive is too small for TIRT in {language_name(code)} ({_sizes(counts)}; "
                f"it needs {SMALLEST_COLLECTION:,} of each), so the shipped term table was used."
            )
    return collections, remarks


def topic_dependent(snapshot: Snapshot) -> tuple[Collections, list[str]]:
    """TDRT's collections: the dated sentences of the table `topic`."""
    collections = {
        code: _by_reference_time(snapshot, "(FROM topic WHERE language = $language)", {"language": code})
        for code in topic_languages(snapshot) or [DEFAULT]
    }
    return collections, [
        f"No term is characteristic in the topic's {_sizes(counts)} in {language_name(code)}."
        for code, counts in collections.items()
        if not counts.values().any()
    ]


def topic_languages(snapshot: Snapshot) -> list[str]:
    return [row["language"] for row in snapshot.rows("SELECT DISTINCT language FROM topic ORDER BY 1")]


def _sizes(counts: TermCounts) -> str:
    return f"{counts.future_total:,} future-dated and {counts.past_total:,} past-dated sentences"


def _by_reference_time(snapshot: Snapshot, sentences: str, parameters: Parameters) -> TermCounts:
    sides = "count(*) FILTER (collection = 'future') AS future, count(*) FILTER (collection = 'past') AS past"
    terms = f"SELECT collection, unnest(terms) AS term FROM {sentences} WHERE collection IS NOT NULL"
    [totals] = snapshot.rows(f"SELECT {sides} FROM {sentences}", parameters)
    table = snapshot.table(f"SELECT term, {sides} FROM ({terms}) GROUP BY term ORDER BY term", parameters)
    return TermCounts(table, totals["future"], totals["past"])


def weights_of(collections: Collections) -> pa.Table:
    """The `weight` of each `term` of each `language`."""
    schema = pa.schema({"language": pa.string(), "term": pa.string(), "weight": pa.float64()})
    tables = [
        pa.table([pa.repeat(code, len(counts.table)), counts.table["term"], counts.values()], schema=schema)
        for code, counts in collections.items()
    ]
    return pa.concat_tables([schema.empty_table(), *tables])


def by_publication_time(snapshot: Snapshot) -> pa.Table:
    """TDPT's `weight` of each `language`'s `term` on each `day` that the table `topic` uses it.

    The past is what was published before that day and the future is the rest, so running counts in
    date order give every sentence its own split.
    """
    running = """SELECT * EXCLUDE (n), (sum(n) OVER ({0} ORDER BY day) - n)::BIGINT AS past{1},
        (sum(n) OVER ({0} ORDER BY day DESC))::BIGINT AS future{1}"""
    table = snapshot.table(f"""
        WITH days AS (SELECT language, day, count(*) AS n FROM topic GROUP BY ALL),
             uses AS (SELECT language, term, day, count(*) AS n
                      FROM (SELECT language, day, unnest(terms) AS term FROM topic) GROUP BY ALL)
        FROM ({running.format("PARTITION BY language, term", "")} FROM uses)
        JOIN ({running.format("PARTITION BY language", "_total")} FROM days) USING (language, day)""")
    counts = (table[name].to_numpy() for name in ("future", "past", "future_total", "past_total"))
    return table.select(["language", "term", "day"]).append_column("weight", pa.array(characteristic_values(*counts)))


def terms(snapshot: Snapshot, topic: str | None, scope: Scope, limit: int) -> Results[Term]:
    """TIRT's characteristic terms, or with a topic TDRT's: the strongest `limit` of each side of each language."""
    if topic is None:
        held = snapshot.rows(f"SELECT DISTINCT language FROM {IN_SCOPE} WHERE analysed ORDER BY 1", scope.parameters)
        collections, remarks = topic_independent(snapshot, scope, [row["language"] for row in held] or [DEFAULT])
    else:
        Topic(snapshot, query := parse(topic), scope).define_sentences()
        collections, remarks = topic_dependent(snapshot)
        remarks = query_remarks(snapshot, query, scope) + remarks
    rows = tuple(row for code, counts in collections.items() for row in _strongest(topic, code, counts, limit))
    return Results(rows, sum(int(np.count_nonzero(counts.values())) for counts in collections.values()), remarks)


def _strongest(topic: str | None, language: str, counts: TermCounts, limit: int) -> Iterator[Term]:
    weights = counts.values()
    strongest = np.argsort(-np.abs(weights), kind="stable")
    shared = {"future_total": counts.future_total, "past_total": counts.past_total, "language": language}
    for side, wanted in (("future", weights > 0), ("past", weights < 0)):
        chosen = strongest[wanted[strongest]][: row_limit(limit)]
        for row, weight in zip(counts.table.take(chosen).to_pylist(), weights[chosen].tolist(), strict=True):
            yield Term(topic, side=side, weight=round(weight, 4), **row, **shared)  # type: ignore[arg-type]
