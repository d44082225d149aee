"""The articles that a report quotes."""

from collections.abc import Set
from dataclasses import dataclass

import pyarrow as pa

from ...index.snapshot import Snapshot
from ...retrieval.lookup import as_printed
from ...retrieval.query.scope import Scope

Imprint = tuple[str, str | None]
"""An article's key, and the source that is cited for it."""


@dataclass(frozen=True)
class CitedArticle:
    key: str
    article: str
    published: str
    title: str
    source: str | None
    author: str | None
    page: str | None
    url: str | None


def cited_articles(snapshot: Snapshot, quoted: Set[Imprint]) -> dict[Imprint, CitedArticle]:
    """Oldest first."""
    printings = printed_articles(snapshot, {key for key, _ in quoted}, Scope())
    every = {(article.key, article.source): article for own in printings.values() for article in own}
    return {imprint: article for imprint, article in every.items() if imprint in quoted}


def printed_articles(snapshot: Snapshot, keys: Set[str], scope: Scope) -> dict[str, list[CitedArticle]]:
    """By key, those published by `as_of`, once for each source that printed them. The scope's sources come first."""
    snapshot.db.register("cited", pa.table({"key": pa.array(keys, pa.string())}))
    sql = """SELECT key, coalesce(alias, key) AS article, published, title, source, author, page, url
        FROM articles SEMI JOIN cited USING (key) WHERE last_day <= $as_of ORDER BY first_day, key"""
    printed = as_printed(snapshot, stored := snapshot.rows(sql, {"as_of": scope.as_of}), scope)
    return {own["key"]: [CitedArticle(**row) for row in (*printed[own["key"]], own)] for own in stored}
