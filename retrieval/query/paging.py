"""The orders that a list can have, and one page of its `candidates`."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ...core.errors import UsageError
from ...index.snapshot import Snapshot
from ..results import row_limit
from .filters import Filter, require_choices

_BEST = "score DESC, key, id"  # keys break ties, so that the order of ingest changes nothing
ORDERS = {
    "best": _BEST,
    "oldest": f"first_day, last_day, {_BEST}",
    "newest": f"last_day DESC, {_BEST}",
    "due": f"latest NULLS LAST, {_BEST}",
}


@dataclass(frozen=True)
class Paging:
    """Which part of a list is wanted, in which order. A `limit` of 0 is all of it."""

    limit: int = 0
    sort: str = "best"
    first_rank: int = 1

    def __post_init__(self) -> None:
        require_choices("order", [self.sort], ORDERS)
        row_limit(self.limit)
        if self.first_rank < 1:
            raise UsageError("Ranks start at 1.")

    @property
    def last_rank(self) -> int:
        return self.first_rank - 1 + row_limit(self.limit)


class PageItem(NamedTuple):
    """One result of a page, before its text is fetched."""

    ids: list[int]
    """Its printings that pass the filter, oldest first. The first is the one shown."""
    score: float
    """The best among them."""
    position: int
    """Its place among all the printings that pass, counted from 1."""


def set_candidates(snapshot: Snapshot, sql: str) -> None:
    """Make this query the `candidates`, in place of those of any earlier list."""
    snapshot.db.execute(f"CREATE OR REPLACE TEMP VIEW candidates AS {sql}")


def select_page(snapshot: Snapshot, where: Filter, paging: Paging, only: str = "true") -> list[PageItem]:
    """By score, a result stands where its best printing does; by date, where the one shown does.

    `only` is a further SQL test of the candidates.
    """
    kept, parameters = where.kept()
    position = "min(position)" if paging.sort == "best" else "arg_min(position, nth)"
    sql = f"""WITH kept AS MATERIALIZED (
            SELECT id, item, nth, score, row_number() OVER (ORDER BY {ORDERS[paging.sort]}) AS position
            FROM {kept} WHERE {only}),
        shown AS (SELECT item, {position} AS position, max(score) AS score FROM kept GROUP BY 1
            ORDER BY 2 LIMIT {row_limit(paging.limit)} OFFSET {row_limit(paging.first_rank) - 1})
        SELECT shown.position, shown.score, id FROM kept JOIN shown USING (item) ORDER BY 1, nth"""
    printings = groupby(snapshot.db.execute(sql, parameters).fetchall(), lambda row: row[:2])
    return [PageItem([row[2] for row in rows], score, position) for (position, score), rows in printings]


def count_results(snapshot: Snapshot, where: Filter) -> int:
    kept, parameters = where.kept()
    return int(snapshot.value(f"SELECT count(DISTINCT item) FROM {kept}", parameters))
