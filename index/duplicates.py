"""Articles that several archives hold. Read as one, they keep the first archive's, as an ingest would."""

from collections.abc import Sequence
from threading import Condition

import duckdb
import pyarrow as pa
from cachetools import LRUCache, cached

from . import cache
from .members import ARCHIVE_BITS, Member
from .scans import scan
from .schema import TABLES


def _state(db: duckdb.DuckDBPyConnection, members: Sequence[Member]) -> tuple[str, ...]:
    return tuple(member.manifest.digest for member in members)


@cached(LRUCache(4), key=_state, condition=Condition())
def duplicates(db: duckdb.DuckDBPyConnection, members: Sequence[Member]) -> pa.Table:
    """The `id` and `key` of each, and those of its `original`. Finding them reads every article's hashes, once."""
    sql = f"""WITH held AS MATERIALIZED (SELECT id, key, fingerprint FROM ({scan(members, "articles")})),
        alike AS (
            SELECT id, key, min(id) OVER (PARTITION BY fingerprint) AS original FROM held
                WHERE fingerprint IN (SELECT fingerprint FROM held GROUP BY 1 HAVING count(*) > 1)
            UNION ALL SELECT id, key, min(id) OVER (PARTITION BY key) FROM held
                WHERE key IN (SELECT key FROM held GROUP BY 1 HAVING count(*) > 1))
        SELECT alike.id, alike.key, min(original), arg_min(held.key, original)
        FROM alike JOIN held ON held.id = original
        WHERE alike.id >> {ARCHIVE_BITS} != original >> {ARCHIVE_BITS} GROUP BY ALL ORDER BY 1"""
    [rows] = cache.cached(members[0].root, "duplicates", [_state(db, members)], lambda _: [db.execute(sql).fetchall()])
    columns = {"id": pa.int64(), "key": pa.string(), "original": pa.int64(), "original_key": pa.string()}
    return pa.Table.from_struct_array(pa.array(list(map(tuple, rows)), pa.struct(columns)))


def with_duplicates_as_copies(members: Sequence[Member]) -> str:
    """SQL for `copies`, given the relation `duplicates`. A copy must have an id or source that its article lacks."""
    columns, articles = ", ".join(TABLES["copies"].names), scan(members, "articles")
    return f"""SELECT DISTINCT ON (c.key, c.alias, c.source) c.* FROM (
            SELECT c.* REPLACE (coalesce(original_key, c.key) AS key)
            FROM ({scan(members, "copies")}
                UNION ALL SELECT {columns} FROM ({articles}) SEMI JOIN duplicates USING (id)) c
            LEFT JOIN (SELECT DISTINCT key, original_key FROM duplicates) USING (key)) c
        ANTI JOIN (FROM ({articles}) WHERE id IN (SELECT original FROM duplicates)) a ON a.key = c.key
            AND (c.alias IS NULL OR c.alias IS NOT DISTINCT FROM a.alias)
            AND (c.source IS NULL OR c.source IS NOT DISTINCT FROM a.source)
        ORDER BY c.key, c.alias, c.source, c.file, c.line"""
