"""Full-text search of articles, ranked by BM25."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import log

import pyarrow as pa
import tantivy

from ..core.errors import UsageError
from ..core.records import Form
from ..index.snapshot import Snapshot
from ..language.advice import not_analysed
from .lookup import articles_by_id
from .query.facets import chart_points, count_facets
from .query.filters import Filter
from .query.matching import to_tantivy
from .query.paging import Paging, count_results, select_page, set_candidates
from .query.scope import Scope
from .query.syntax import NOTHING, Query, QueryPhrase, parse
from .query.visible import index_in_scope, leading_scope
from .results import Results
from .snippets import WINDOW, Snippets

ARTICLES_AT_ONCE = 5000
"""Bounds the full texts held while snippets are cut."""
DIGITS = 4
"""Of a score. Beyond them, it depends on the order in which Tantivy adds."""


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
    if facets or not snapshot.is_level:
        _define_candidates(snapshot, _matching(snapshot, query, Scope(scope.as_of)), scope)
        total = count_results(snapshot, where)
    else:
        total = _define_leading(snapshot, query, scope, paging)
    shown = [item.ids[0] for item in select_page(snapshot, where, paging)]
    snippets = Snippets(query, window, partial(_rarity, snapshot))
    hits = tuple(_hits(snapshot, topic, scope, shown, paging.first_rank, snippets))
    found = Results(hits, total, _search_remarks(snapshot, query, scope))
    if not facets:
        return found
    counts = count_facets(snapshot, where, "published", "source")
    return replace(found, facets=counts, points=chart_points(snapshot, where))


def query_remarks(snapshot: Snapshot, query: Query, scope: Scope) -> list[str]:
    """Why an answer drawn from sentences may be short, such as matching articles that were not analysed."""
    remarks = _search_remarks(snapshot, query, scope)
    if any(segment.unanalysed for segment in snapshot.segments):
        index, wanted = index_in_scope(snapshot, "articles", scope), _in_articles(snapshot, query)
        if index.has("unanalysed"):
            wanted = wanted.and_must_match(tantivy.Query.term_query(index.schema, "unanalysed", True))
        articles = snapshot.only("articles", "id", index.hits(wanted)["id"].to_numpy())
        sql = f"SELECT language, count(*) AS articles FROM {articles} WHERE NOT analysed GROUP BY 1 ORDER BY 1"
        remarks += [not_analysed(**row, which="matching ") for row in snapshot.rows(sql)]
    return remarks


def _search_remarks(snapshot: Snapshot, query: Query, scope: Scope) -> list[str]:
    return scope.remarks(snapshot) + (["The query has no words to search for."] if query == NOTHING else [])


def _in_articles(snapshot: Snapshot, query: Query) -> tantivy.Query:
    return to_tantivy(query, snapshot.indexes["articles"], ("title", "text"))


def _matching(snapshot: Snapshot, query: Query, scope: Scope, limit: int | None = None) -> pa.Table:
    return index_in_scope(snapshot, "articles", scope).ranked(_in_articles(snapshot, query), limit)


def _define_leading(snapshot: Snapshot, query: Query, scope: Scope, paging: Paging) -> int:
    """Make candidates of only as many matches as decide the page, and give the number of all."""
    index, wanted = index_in_scope(snapshot, "articles", scope), _in_articles(snapshot, query)
    total, depth = index.count(wanted), 2 * paging.last_rank
    while paging.sort == "best" and depth < total:
        _define_candidates(snapshot, hits := _matching(snapshot, query, scope, depth), scope)
        # Advertisements sink, and of those that tie with the last some were left out.
        kept, parameters = Filter(scope).kept()
        floor = hits["relevance"][-1].as_py() + 10**-DIGITS
        if snapshot.value(f"SELECT count(*) FROM {kept} WHERE score > {floor}", parameters) >= paging.last_rank:
            return total
        depth *= 8
    if paging.sort != "best" and depth < total:
        scope = leading_scope(index, wanted, scope, paging.sort, paging.last_rank)
    _define_candidates(snapshot, _matching(snapshot, query, scope), scope)
    return total


def _define_candidates(snapshot: Snapshot, hits: pa.Table, scope: Scope) -> None:
    snapshot.db.register("hits", hits)
    sql = f"""SELECT id, id AS item, 0 AS nth, key, first_day, last_day, source, NULL::DATE AS latest, '' AS verdict,
            round(relevance, {DIGITS}) - if(form = 'advertisement', 1e9, 0) AS score
        FROM hits JOIN {snapshot.only("articles", "id", hits["id"].to_numpy())} USING (id)
        WHERE last_day <= $as_of"""
    snapshot.db.register("matches", snapshot.table(sql, {"as_of": scope.as_of}))
    set_candidates(snapshot, "FROM matches")


def _rarity(snapshot: Snapshot, phrase: QueryPhrase) -> float:
    index = snapshot.indexes["articles"]
    return log(1 + index.count(tantivy.Query.all_query()) / (1 + index.count(to_tantivy(phrase, index, ["text"]))))


def _hits(
    snapshot: Snapshot, topic: str, scope: Scope, ids: Sequence[int], first_rank: int, snippets: Snippets
) -> Iterator[Hit]:
    for at in range(0, len(ids), ARTICLES_AT_ONCE):
        some = ids[at : at + ARTICLES_AT_ONCE]
        articles = articles_by_id(snapshot, some, "text", "author", "page", "form", scope=scope)
        for rank, identifier in enumerate(some, first_rank + at):
            article = articles[identifier]
            yield Hit(topic, rank, snippet=snippets.of(article.pop("text")), **article)
