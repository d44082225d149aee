"""A topic's threads. Predictions are grouped first, so only those of the threads that are wanted are checked."""

from dataclasses import replace

from ...core.records import VERDICTS
from ...index.snapshot import Snapshot
from ...retrieval.predictions.listing import Selection, predictions
from ...retrieval.query.filters import Filter, require_choices
from ...retrieval.query.paging import Paging
from ...retrieval.results import Results, row_limit
from .checking import Checking, check_claims
from .claims import claim_of
from .threads import Thread, groups, threads


def topic_threads(
    snapshot: Snapshot, topic: str, where: Filter, *, paging: Paging, how: Checking, moved: bool, first: int
) -> Results[Thread]:
    """Of one page of predictions. With `moved`, only dated ones are read, and only deadlines that moved are kept."""
    require_choices("verdict", where.verdict, VERDICTS)
    chosen = replace(where, verdict=(), dated=True if moved and where.dated is None else where.dated)
    listed = predictions(snapshot, topic, Selection(), chosen, paging)
    found = [own for own in groups(snapshot, list(map(claim_of, listed))) if not moved or len(own.course.steps) > 1]
    checked = found if where.verdict else found[: row_limit(first)]
    kept = [
        thread
        for thread in threads(snapshot, checked, lambda claims: check_claims(snapshot, claims, how), how.scope.as_of)
        if (not where.verdict or thread.verdict in where.verdict) and (not moved or thread.slipped_days)
    ]
    total, shown = len(kept) + len(found) - len(checked), kept[: row_limit(first)]
    partial = f"From the first {len(listed):,} of {listed.counted} predictions; --limit 0 reads them all."
    return Results(tuple(shown), total, listed.remarks + [partial] * (len(listed) < listed.total))
