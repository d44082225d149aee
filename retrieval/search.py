"""Full-text search of articles, ranked by BM25."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import log

from ..index.snapshot import Snapshot
from .lookup import articles_by_id
from .matching import to_tantivy
from .query import NOTHING, Phrase, Query, parse
from .results import Results, row_limit
from .scope import IN_SCOPE, Scope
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


def search(
    snapshot: Snapshot, topic: str, scope: Scope, limit: int, *, first_rank: int = 1, window: int = WINDOW
) -> Results[Hit]:
    query = parse(topic)
    ranked = ranked_articles(snapshot, query, scope)
    shown = ranked[first_rank - 1 :][: row_limit(limit)]
    snippets = Snippets(query, window, partial(_rarity, snapshot))
    hits = tuple(_hits(snapshot, topic, shown, first_rank, snippets))
    return Results(hits, len(ranked), query_remarks(snapshot, query, scope))


def query_remarks(snapshot: Snapshot, query: Query, scope: Scope) -> list[str]:
    return scope.remarks(snapshot) + (["The query has no words to search for."] if query == NOTHING else [])


def ranked_articles(snapshot: Snapshot, query: Query, scope: Scope) -> list[int]:
    """The ids of all matches, best first. Keys break ties, so the order of ingest plays no part."""
    index = snapshot.indexes["articles"]
    snapshot.db.register("hits", index.hits(to_tantivy(query, index.schema, ("title", "text"))))
    sql = f"SELECT id FROM hits JOIN {IN_SCOPE} USING (id) ORDER BY round(relevance, 4) DESC, key"
    ids: list[int] = snapshot.table(sql, scope.parameters)["id"].to_pylist()
    return ids


def _rarity(snapshot: Snapshot, phrase: Phrase) -> float:
    index = snapshot.indexes["articles"]
    return log(1 + index.searcher.num_docs / (1 + index.count(to_tantivy(phrase, index.schema, ["text"]))))


def _hits(snapshot: Snapshot, topic: str, ids: Sequence[int], first_rank: int, snippets: Snippets) -> Iterator[Hit]:
    for at in range(0, len(ids), ARTICLES_AT_ONCE):
        some = ids[at : at + ARTICLES_AT_ONCE]
        articles = articles_by_id(snapshot, some, "text")
        for rank, identifier in enumerate(some, first_rank + at):
            article = articles[identifier]
            yield Hit(topic, rank, snippet=snippets.of(article.pop("text")), **article)
