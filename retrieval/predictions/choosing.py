"""The best of the table `ranked`, with each sentence's printings as one row."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from ...index.snapshot import Snapshot
from ...index.tables import table_of
from ..reprints.printings import folded, folded_with_reprints
from ..results import row_limit

FOLDED_WHOLE = 5000
"""Sentences. Of more, a short list has only its own reprints looked for."""
LOOKED_AHEAD = 3
"""Times the limit, as some of the best sentences are printings of others."""


class Chosen(NamedTuple):
    rows: list[dict[str, Any]]
    """The `id`, `score` and `in_context` of each first printing, best first."""
    groups: Mapping[int, Sequence[int]]
    """By the id of the first, the ids of all printings of the sentences that have several."""
    total: int
    is_exact: bool
    """If not, `total` still counts reprints among the rows that the limit left out."""


def choose(snapshot: Snapshot, fold: bool, limit: int) -> Chosen:
    if not fold:
        return _best(snapshot, [], limit)
    ranked = snapshot.table("SELECT id, score FROM ranked ORDER BY score DESC")
    ids, ahead = ranked["id"].to_numpy().tolist(), LOOKED_AHEAD * row_limit(limit)
    if len(ids) > max(FOLDED_WHOLE, LOOKED_AHEAD * ahead):
        chosen = _best(snapshot, folded_with_reprints(snapshot, set(ids[:ahead]), among=ids), limit)
        if len(chosen.rows) == limit and chosen.rows[-1]["score"] > ranked["score"][ahead].as_py():
            return chosen._replace(is_exact=False)
    return _best(snapshot, folded(snapshot, ids), limit)


def _best(snapshot: Snapshot, groups: Sequence[Sequence[int]], limit: int) -> Chosen:
    """The first printing stands for a group, with the best score in it."""
    pairs = [(identifier, group[0]) for group in groups for identifier in group]
    snapshot.db.register("folds", table_of(pairs, pa.schema({"id": pa.int64(), "first": pa.int64()})))
    rows = snapshot.rows(
        """WITH raised AS (SELECT first AS id, max(score) AS score FROM folds JOIN ranked USING (id) GROUP BY 1)
        SELECT id, coalesce(raised.score, ranked.score) AS score, in_context FROM ranked LEFT JOIN raised USING (id)
        WHERE id NOT IN (SELECT id FROM folds WHERE id != first) ORDER BY 2 DESC, key, id LIMIT $limit""",
        {"limit": row_limit(limit)},
    )
    total = snapshot.value("SELECT count(*) FROM ranked") - len(pairs) + len(groups)
    return Chosen(rows, {group[0]: group for group in groups}, total, is_exact=True)
