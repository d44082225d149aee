"""One sentence as several papers printed it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from ..index.schema import SENTENCE_BITS
from ..index.snapshot import Snapshot
from .lookup import rows_with
from .reprints import agree, stories

REPRINTED_WITHIN = timedelta(days=60)
"""Later, the same words with another target are a yearly notice and not a reprint."""


@dataclass(frozen=True)
class Printing:
    """Where a sentence appeared. `id` names the sentence there."""

    id: str
    article: str
    published: str
    source: str | None
    page: str | None
    url: str | None


def folded(snapshot: Snapshot, among: str) -> list[list[int]]:
    """The sentences that were printed more than once, each as its ids, oldest first.

    `among` is SQL for the `id` and `template` of those to look at.
    """
    twins = snapshot.table(f"SELECT id FROM ({among}) QUALIFY count(*) OVER (PARTITION BY template) > 1")
    ids = twins["id"].to_pylist()
    story = stories(snapshot, {identifier >> SENTENCE_BITS for identifier in ids})
    reprinted = [identifier for identifier in ids if identifier >> SENTENCE_BITS in story]
    rows = rows_with(snapshot, "sentences", "id, article_id, template, particulars, latest", "id", reprinted)
    dates = rows_with(snapshot, "articles", "id, first_day, key", "id", [row["article_id"] for row in rows])
    order = {row["id"]: (row["first_day"], row["key"]) for row in dates}
    rows = [row | {"first_day": order[row["article_id"]][0]} for row in rows]
    rows.sort(key=lambda row: (order[row["article_id"]], row["id"]))
    alike: dict[tuple[int, int], list[list[dict[str, Any]]]] = defaultdict(list)
    for row in rows:
        groups = alike[story[row["article_id"]], row["template"]]
        if group := next((group for group in groups if _repeats(row, group)), None):
            group.append(row)
        else:
            groups.append([row])
    return [[row["id"] for row in group] for groups in alike.values() for group in groups if len(group) > 1]


def _repeats(row: Mapping[str, Any], group: Sequence[Mapping[str, Any]]) -> bool:
    first = group[0]
    is_soon = row["first_day"] - first["first_day"] <= REPRINTED_WITHIN
    return (
        row["article_id"] != group[-1]["article_id"]
        and (is_soon or row["latest"] == first["latest"])
        and agree(row["particulars"], first["particulars"])
    )


def other_sources(snapshot: Snapshot, keys: Iterable[str]) -> dict[str, list[dict[str, Any]]]:
    """By key, the copies of each article that name a source."""
    copies = defaultdict(list)
    if snapshot.manifest.copies:
        sql = "FROM copies WHERE source IS NOT NULL AND key IN (SELECT unnest($keys::VARCHAR[])) ORDER BY source, alias"
        for row in snapshot.rows(sql, {"keys": list(keys)}):
            copies[row["key"]].append(row)
    return copies


def printings_of(name: str, article: Mapping[str, Any], copies: Sequence[Mapping[str, Any]]) -> list[Printing]:
    """An article that two papers printed word for word on one day is stored once, but was printed twice."""
    by_source = {(article["source"] or "").casefold(): article} if article["source"] or not copies else {}
    for copy in copies:
        by_source.setdefault(copy["source"].casefold(), {**copy, "article": copy["alias"] or copy["key"]})
    return [
        Printing(name, row["article"], article["published"], row["source"], row["page"], row["url"])
        for row in by_source.values()
    ]
