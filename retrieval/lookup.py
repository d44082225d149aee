"""Fetching whole rows by id, reading only the row groups that hold them."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from ..index.snapshot import Snapshot


def rows_with(snapshot: Snapshot, table: str, columns: str, key: str, ids: Sequence[int]) -> list[dict[str, Any]]:
    """The rows of `table` whose `key` is one of `ids`, in no order."""
    if not ids:
        return []
    snapshot.db.register("wanted", pa.table({"id": pa.array(set(ids), pa.int64())}))
    return snapshot.rows(f"SELECT {columns} FROM {table} WHERE {key} IN (FROM wanted)")


def articles_by_id(snapshot: Snapshot, ids: Sequence[int], *more: str) -> dict[int, dict[str, Any]]:
    """What a result needs to cite each article, and the columns in `more`."""
    columns = ["id", "coalesce(alias, key) AS article", "key", "published", "source", "title", "url", *more]
    return {row.pop("id"): row for row in rows_with(snapshot, "articles", ", ".join(columns), "id", ids)}
