"""Finding articles and sources by the names that users know them by."""

from collections.abc import Sequence
from datetime import date
from difflib import get_close_matches
from typing import Any

from ..core.errors import ChronoseekError, NotFoundError
from .names import fold_names, folded_sql, typed_names
from .snapshot import Snapshot

IS_CHOSEN_SOURCE = f"list_contains($sources::VARCHAR[], {folded_sql('source')})"


def article_named(snapshot: Snapshot, name: str) -> dict[str, Any]:
    """The row of an article, by its key, an id that a file gave it, or the id of one of its predictions."""
    sql = "SELECT id, key, published, title FROM articles WHERE {} ORDER BY first_day, key"
    name = name.strip().encode(errors="replace").decode()
    tests = (
        "$name IN (alias, key) OR key IN (SELECT key FROM copies WHERE alias = $name)",
        "key = split_part($name, ':', 1)",
    )
    found = next((rows for test in tests if (rows := snapshot.rows(sql.format(test), {"name": name}))), [])
    if not found:
        raise NotFoundError(f'No article has the id or key "{name}". `search` lists them.')
    if len(found) > 1:
        choices = "".join(f"\n  {row['key']}  {row['published']}  {row['title'][:60]}" for row in found[:20])
        raise ChronoseekError(f'{len(found):,} articles have the id "{name}". Give one of their keys:{choices}')
    return snapshot.rows(f"FROM {snapshot.only('articles', 'id', [found[0]['id']])}")[0]


def source_spellings(snapshot: Snapshot, sources: Sequence[str]) -> set[str]:
    """Every stored spelling of these sources."""
    sql = f"FROM (SELECT source FROM articles UNION SELECT source FROM copies) WHERE {IS_CHOSEN_SOURCE}"
    return {row["source"] for row in snapshot.rows(sql, {"sources": list(fold_names(typed_names(sources)))})}


def unknown_sources(snapshot: Snapshot, sources: Sequence[str], as_of: date = date.max) -> list[str]:
    """A message, with a likely spelling, for each source that has no article by `as_of`."""
    sql = f"""WITH held AS (SELECT key, source FROM articles WHERE last_day <= $as_of)
        SELECT {folded_sql("source")}, max(source)
        FROM (SELECT source FROM held UNION SELECT source FROM copies SEMI JOIN held USING (key))
        WHERE source IS NOT NULL GROUP BY 1 ORDER BY 2"""
    known = dict(snapshot.db.execute(sql, {"as_of": as_of}).fetchall()) if sources else {}
    messages = []
    for source, wanted in zip(typed := typed_names(sources), fold_names(typed), strict=True):
        if wanted not in known:
            alike = [name for name in known if wanted in name] or get_close_matches(wanted, known)
            hint = " or ".join(f'"{known[name]}"' for name in alike[:5]) or "one that `info` lists"
            messages.append(f'No article has the source "{source}". Try {hint}.')
    return messages
