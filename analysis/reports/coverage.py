"""How well an archive covers a topic."""

from dataclasses import dataclass, field
from datetime import date

from ...index.names import folded_sql
from ...index.snapshot import Snapshot
from ...retrieval.query.matching import to_tantivy
from ...retrieval.query.scope import IN_SCOPE, Scope
from ...retrieval.query.syntax import parse


@dataclass(frozen=True)
class ArticleCounts:
    months: dict[date, int] = field(default_factory=dict)
    """Oldest first, each by its first day."""
    sources: dict[str, int] = field(default_factory=dict)
    """Largest first. What several printed word for word on one day counts for one of them."""

    @property
    def total(self) -> int:
        return sum(self.months.values())


def count_in_scope(snapshot: Snapshot, scope: Scope, query: str = "") -> ArticleCounts:
    """The articles that match a query, or without one all."""
    articles = IN_SCOPE
    if query:
        index = snapshot.indexes["articles"]
        snapshot.db.register("hits", index.hits(to_tantivy(parse(query), index, ("title", "text"))))
        articles += " SEMI JOIN hits USING (id)"
    months = f"SELECT date_trunc('month', first_day)::DATE, count(*) FROM {articles} GROUP BY 1 ORDER BY 1"
    sources = f"""SELECT min(source), count(*) FROM {articles} WHERE source IS NOT NULL
        GROUP BY {folded_sql("source")} ORDER BY 2 DESC, 1"""
    return ArticleCounts(*(dict(snapshot.db.execute(sql, scope.parameters).fetchall()) for sql in (months, sources)))
