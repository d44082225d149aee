"""Rows between Python and SQL. Fetching by id reads only the row groups that hold them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import pyarrow as pa

from ..index.names import fold_names
from ..index.snapshot import Snapshot
from .query.scope import Scope


def define_rows(snapshot: Snapshot, name: str, rows: Sequence[tuple[Any, ...]], columns: pa.Schema) -> None:
    """Make Python's rows a relation that SQL can read."""
    snapshot.db.register(name, pa.Table.from_struct_array(pa.array(rows, pa.struct(columns))))


def rows_with(snapshot: Snapshot, table: str, columns: str, key: str, ids: Sequence[int]) -> list[dict[str, Any]]:
    """The rows of `table` whose `key` is one of `ids`, in no order."""
    if not ids:
        return []
    return snapshot.rows(f"SELECT {columns} FROM {snapshot.only(table, key, ids)}")


def articles_by_id(
    snapshot: Snapshot, ids: Sequence[int], *more: str, scope: Scope | None = None
) -> dict[int, dict[str, Any]]:
    """What a result needs to cite each article, and the columns in `more`. See `as_printed` for the `scope`."""
    columns = ["id", "coalesce(alias, key) AS article", "key", "published", "source", "title", "url", *more]
    articles = {row.pop("id"): row for row in rows_with(snapshot, "articles", ", ".join(columns), "id", ids)}
    if scope and scope.sources:
        printed = as_printed(snapshot, articles.values(), scope)
        return {identifier: printed[article["key"]][0] for identifier, article in articles.items()}
    return articles


def as_printed(snapshot: Snapshot, articles: Iterable[dict[str, Any]], scope: Scope) -> dict[str, list[dict[str, Any]]]:
    """By key, each article once for every source that printed it, with that source's id, address and page.

    What two papers printed word for word on one day is stored once. The sources of the scope come first.
    """
    stored = {article["key"]: article for article in articles}
    copies = defaultdict(list)
    if snapshot.has_copies:
        sql = """SELECT key, coalesce(alias, key) AS article, source, url, page FROM copies
            WHERE source IS NOT NULL AND key IN (SELECT unnest($keys::VARCHAR[])) ORDER BY source, alias"""
        for copy in snapshot.rows(sql, {"keys": list(stored)}):
            article = stored[copy["key"]]
            copies[copy["key"]].append(article | {name: copy[name] for name in copy.keys() & article.keys()})
    printed = {key: [article] for key, article in stored.items()}
    named = {key: [row for row in (stored[key], *rows) if row["source"]] for key, rows in copies.items()}
    names = tuple(sorted({row["source"] for rows in named.values() for row in rows}))
    folded, chosen = dict(zip(names, fold_names(names), strict=True)), fold_names(scope.sources)
    for key, rows in named.items():
        once: dict[str, dict[str, Any]] = {}
        for row in sorted(rows, key=lambda row: folded[row["source"]] not in chosen):
            once.setdefault(folded[row["source"]], row)
        printed[key] = list(once.values())
    return printed
