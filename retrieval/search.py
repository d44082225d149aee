"""Full-text search of articles, ranked by BM25."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import log
from typing import NamedTuple

from ..core.records import Form
from ..index.snapshot import Snapshot
from ..language.advice import not_analysed
from .lookup import articles_by_id
from .query.matching import to_tantivy
from .query.scope import IN_SCOPE, Scope
from .query.syntax import NOTHING, Query, QueryPhrase, parse
from .results import Results, row_limit
from .snippets import WINDOW, Snippets

ARTICLES_AT_ONCE = 5000
"""Bounds the full texts held while snippets are cut."""


@dataclass(frozen=True)
class Hit:
    topic: str
    rank: int
    article: str
    """The id that its file gave it, or else its key."""
    key: str
    published: str
    source: str | None
    title: str
    snippet: str
    url: str | None
    author: str | None
    page: str | None
    form: Form


def search(
    snapshot: Snapshot, topic: str, scope: Scope, limit: int, *, first_rank: int = 1, window: int = WINDOW
) -> Results[Hit]:
    query = parse(topic)
    ranked = ranked_articles(snapshot, query, scope)
    shown = ranked[first_rank - 1 :][: row_limit(limit)]
    snippets = Snippets(query, window, partial(_rarity, snapshot))
    hits = tuple(_hits(snapshot, topic, shown, first_rank, snippets))
    return Results(hits, len(ranked), _search_remarks(snapshot, query, scope))


class Match(NamedTuple):
    """When and where some matching articles appeared."""

    published: str
    sources: list[str]
    """Several, if the same words were printed by several on one day."""
    articles: int


def matches(snapshot: Snapshot, topic: str, scope: Scope) -> list[Match]:
    """All that `search` would find, counted without reading any text. Oldest first."""
    _register_hits(snapshot, parse(topic))
    sql = f"""SELECT published, sources, count(*) AS articles FROM (
            SELECT published, list_sort(list_distinct(list_append(others, source))) AS sources
            FROM hits JOIN {IN_SCOPE} USING (id)
            LEFT JOIN (SELECT key, list(source) AS others FROM copies GROUP BY key) USING (key))
        GROUP BY ALL ORDER BY ALL"""
    return [Match(**row) for row in snapshot.rows(sql, scope.parameters)]


def query_remarks(snapshot: Snapshot, query: Query, scope: Scope) -> list[str]:
    """For an answer drawn from sentences, which has nothing from the matching articles that were not analysed."""
    remarks = _search_remarks(snapshot, query, scope)
    if any(segment.unanalysed for segment in snapshot.manifest.segments):
        _register_hits(snapshot, query)
        sql = f"""SELECT language, count(*) AS articles FROM hits JOIN {IN_SCOPE} USING (id)
            WHERE NOT analysed GROUP BY 1 ORDER BY 1"""
        remarks += [not_analysed(**row, which="matching ") for row in snapshot.rows(sql, scope.parameters)]
    return remarks


def _search_remarks(snapshot: Snapshot, query: Query, scope: Scope) -> list[str]:
    return scope.remarks(snapshot) + (["The query has no words to search for."] if query == NOTHING else [])


def ranked_articles(snapshot: Snapshot, query: Query, scope: Scope) -> list[int]:
    """The ids of all matches, best first and advertisements last. Keys break ties, not the order of ingest."""
    _register_hits(snapshot, query)
    sql = f"""SELECT id FROM hits JOIN {IN_SCOPE} USING (id)
        ORDER BY form = 'advertisement', round(relevance, 4) DESC, key"""
    ids: list[int] = snapshot.table(sql, scope.parameters)["id"].to_pylist()
    return ids


def _register_hits(snapshot: Snapshot, query: Query) -> None:
    index = snapshot.indexes["articles"]
    snapshot.db.register("hits", index.hits(to_tantivy(query, index.schema, ("title", "text"))))


def _rarity(snapshot: Snapshot, phrase: QueryPhrase) -> float:
    index = snapshot.indexes["articles"]
    return log(1 + index.searcher.num_docs / (1 + index.count(to_tantivy(phrase, index.schema, ["text"]))))


def _hits(snapshot: Snapshot, topic: str, ids: Sequence[int], first_rank: int, snippets: Snippets) -> Iterator[Hit]:
    for at in range(0, len(ids), ARTICLES_AT_ONCE):
        some = ids[at : at + ARTICLES_AT_ONCE]
        articles = articles_by_id(snapshot, some, "text", "author", "page", "form")
        for rank, identifier in enumerate(some, first_rank + at):
            article = articles[identifier]
            yield Hit(topic, rank, snippet=snippets.of(article.pop("text")), **article)
