"""Seeing what an ingest did: the archive as a whole, and one article in full."""

from dataclasses import dataclass
from typing import Any

from ..errors import ChronoseekError
from ..index.manifest import FORMAT_VERSION
from ..index.schema import SENTENCE_BITS
from ..index.snapshot import Snapshot
from ..index.tables import stored_article
from ..language.version import ANNOTATORS
from ..records import AnnotatedArticle, Period, Sentence, Target, TimeExpression
from .lookup import rows_with


@dataclass(frozen=True)
class SourceCoverage:
    source: str | None
    articles: int
    first_published: str
    last_published: str


@dataclass(frozen=True)
class Info:
    articles: int
    sentences: int
    predictions: int
    dated_predictions: int
    times: int
    first_published: str | None
    last_published: str | None
    sources: tuple[SourceCoverage, ...]
    generation: int
    format_version: int
    outdated_articles: int
    """Those that other annotators read; `reannotate` brings them up to date."""


_COVERAGE = """count(*) AS articles, arg_min(published, (first_day, published)) AS first_published,
    arg_max(published, (last_day, published)) AS last_published FROM articles"""


def info(snapshot: Snapshot) -> Info:
    counts = """SELECT count(*) AS sentences, count(*) FILTER (prediction) AS predictions,
        count(target_start) FILTER (prediction) AS dated_predictions FROM sentences"""
    sources = snapshot.rows(f"SELECT source, {_COVERAGE} GROUP BY source ORDER BY articles DESC, source")
    return Info(
        **snapshot.rows(f"SELECT {_COVERAGE}")[0],
        **snapshot.rows(counts)[0],
        times=snapshot.value("SELECT count(*) FROM times"),
        sources=tuple(SourceCoverage(**row) for row in sources),
        generation=snapshot.manifest.generation,
        format_version=FORMAT_VERSION,
        outdated_articles=sum(s.articles for s in snapshot.manifest.segments if s.annotators != ANNOTATORS),
    )


def show(snapshot: Snapshot, name: str) -> AnnotatedArticle:
    """`name` is an article's key, the id that its file gave it, or the id of one of its predictions."""
    sql = "SELECT id, key, published, title FROM articles WHERE {} ORDER BY first_day, key"
    found = snapshot.rows(sql.format("$name IN (alias, key)"), {"name": name})
    found = found or snapshot.rows(sql.format("key = split_part($name, ':', 1)"), {"name": name})
    if not found:
        raise ChronoseekError(f'No article has the id or key "{name}". `search` lists them.')
    if len(found) > 1:
        choices = "".join(f"\n  {row['key']}  {row['published']}  {row['title'][:60]}" for row in found[:20])
        raise ChronoseekError(f'{len(found):,} articles have the id "{name}". Give one of their keys:{choices}')
    [row] = rows_with(snapshot, "articles", "*", "id", [found[0]["id"]])
    first, last = (identifier << SENTENCE_BITS for identifier in (row["id"], row["id"] + 1))
    ids = snapshot.table(f"SELECT id FROM sentences WHERE id >= {first} AND id < {last} ORDER BY id")["id"].to_pylist()
    sentences = stored_sentences(snapshot, ids)
    return AnnotatedArticle(stored_article(row).article, tuple(sentences[i][0] for i in ids))


def stored_sentences(snapshot: Snapshot, ids: list[int]) -> dict[int, tuple[Sentence, str]]:
    """Each sentence as it was annotated, with its text."""
    times: dict[int, list[TimeExpression]] = {identifier: [] for identifier in ids}
    for row in sorted(rows_with(snapshot, "times", "*", "sentence_id", ids), key=lambda row: row["start"]):
        times[row["sentence_id"]].append(_time(row))
    rows = rows_with(snapshot, "sentences", "* EXCLUDE (terms)", "id", ids)
    return {row["id"]: (_sentence(row, tuple(times[row["id"]])), row["text"]) for row in rows}


def _sentence(row: dict[str, Any], times: tuple[TimeExpression, ...]) -> Sentence:
    refers_to = (period := _period(row)) and Target(row["target_start"], row["target_end"], period)
    stored: dict[str, Any] = row | {"times": times, "refers_to": refers_to}
    return Sentence(*(stored[name] for name in Sentence._fields))


def _time(row: dict[str, Any]) -> TimeExpression:
    stored: dict[str, Any] = row | {"period": _period(row)}
    return TimeExpression(*(stored[name] for name in TimeExpression._fields))


def _period(row: dict[str, Any]) -> Period | None:
    return Period(row["earliest"], row["latest"], row["modifier"]) if row["earliest"] else None
