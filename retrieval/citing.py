"""The articles that results were drawn from, as a citation needs them."""

from collections.abc import Iterable
from typing import NamedTuple

from ..index.snapshot import Snapshot
from .lookup import articles_by_id
from .query.scope import Scope


class CitableArticle(NamedTuple):
    article: str
    key: str
    published: str
    source: str | None
    title: str
    url: str | None
    author: str | None
    page: str | None


def cited(snapshot: Snapshot, keys: Iterable[str], scope: Scope) -> dict[str, CitableArticle]:
    """By key. An article that the archive lacks, or that `as_of` hides, is left out."""
    sql = "SELECT id FROM articles WHERE key IN (SELECT unnest($keys::VARCHAR[])) AND last_day <= $as_of"
    ids = [row["id"] for row in snapshot.rows(sql, {"keys": list(set(keys)), "as_of": scope.as_of})]
    found = articles_by_id(snapshot, ids, "author", "page", scope=scope)
    return {row["key"]: CitableArticle(**row) for row in found.values()}
