"""Full-text search of articles, ranked by BM25."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import log

from ..core.errors import UsageError
from ..core.records import Form
from ..index.snapshot import Snapshot
from ..language.advice import not_analysed
from .lookup import articles_by_id
from .query.facets import chart_points, count_facets
from .query.filters import Filter
from .query.matching import to_tantivy
from .query.paging import Paging, count_results, select_page, set_candidates
from .query.scope import IN_SCOPE, Scope
from .query.syntax import NOTHING, Query, QueryPhrase, parse
from .results import Results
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
    snapshot: Snapshot, topic: str, scope: Scope, paging: Paging, *, window: int = WINDOW, facets: bool = False
) -> Results[Hit]:
    """One page of the matching articles. The best have the highest BM25, and advertisements come last."""
    if paging.sort == "due":
        raise UsageError("An article is never due. Sort by best, oldest or newest.")
    query, where = parse(topic), Filter(scope)
    _define_candidates(snapshot, query, scope)
    shown = [item.ids[0] for item in select_page(snapshot, where, paging)]
    snippets = Snippets(query, window, partial(_rarity, snapshot))
    hits = tuple(_hits(snapshot, topic, scope, shown, paging.first_rank, snippets))
    found = Results(hits, count_results(snapshot, where), _search_remarks(snapshot, query, scope))
    if not facets:
        return found
    counts = count_facets(snapshot, where, "published", "source")
    return replace(found, facets=counts, points=chart_points(snapshot, where))


def count_articles(snapshot: Snapshot, topic: str, scope: Scope) -> int:
    _define_candidates(snapshot, parse(topic), scope)
    return count_results(snapshot, Filter(scope))


def query_remarks(snapshot: Snapshot, query: Query, scope: Scope) -> list[str]:
    """Why an answer drawn from sentences may be short, such as matching articles that were not analysed."""
    remarks = _search_remarks(snapshot, query, scope)
    if any(segment.unanalysed for segment in snapshot.manifest.segments):
        _register_hits(snapshot, query)
        sql = f"""SELECT language, count(*) AS articles FROM hits JOIN {IN_SCOPE} USING (id)
            WHERE NOT analysed GROUP BY 1 ORDER BY 1"""
        remarks += [not_analysed(**row, which="matching ") for row in snapshot.rows(sql, scope.parameters)]
    return remarks


def _search_remarks(snapshot: Snapshot, query: Query, scope: Scope) -> list[str]:
    return scope.remarks(snapshot) + (["The query has no words to search for."] if query == NOTHING else [])


def _define_candidates(snapshot: Snapshot, query: Query, scope: Scope) -> None:
    _register_hits(snapshot, query)
    sql = """SELECT id, id AS item, 0 AS nth, key, first_day, last_day, source, NULL::DATE AS latest, '' AS verdict,
            round(relevance, 4) - if(form = 'advertisement', 1e9, 0) AS score
        FROM hits JOIN articles USING (id) WHERE last_day <= $as_of"""
    snapshot.db.register("matches", snapshot.table(sql, {"as_of": scope.as_of}))
    set_candidates(snapshot, "FROM matches")


def _register_hits(snapshot: Snapshot, query: Query) -> None:
    index = snapshot.indexes["articles"]
    snapshot.db.register("hits", index.hits(to_tantivy(query, index, ("title", "text"))))


def _rarity(snapshot: Snapshot, phrase: QueryPhrase) -> float:
    index = snapshot.indexes["articles"]
    return log(1 + index.searcher.num_docs / (1 + index.count(to_tantivy(phrase, index, ["text"]))))


def _hits(
    snapshot: Snapshot, topic: str, scope: Scope, ids: Sequence[int], first_rank: int, snippets: Snippets
) -> Iterator[Hit]:
    for at in range(0, len(ids), ARTICLES_AT_ONCE):
        some = ids[at : at + ARTICLES_AT_ONCE]
        articles = articles_by_id(snapshot, some, "text", "author", "page", "form", scope=scope)
        for rank, identifier in enumerate(some, first_rank + at):
            article = articles[identifier]
            yield Hit(topic, rank, snippet=snippets.of(article.pop("text")), **article)
