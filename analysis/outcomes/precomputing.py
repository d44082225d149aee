"""Close reading ahead of time, so that later questions are answered from the archive's cache."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ...core.workers import Workers
from ...index.cache import require_writable
from ...index.members import Member
from ...index.snapshot import Snapshot
from ...retrieval.asking.interpreting import interpret, narrowed_filter
from ...retrieval.cache import NO_CACHE
from ...retrieval.notes import open_with_notes
from ...retrieval.predictions.listing import PredictionList
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging, select_page
from ...retrieval.query.scope import Scope
from .checking import CLAIMS_AT_ONCE, Checking, check_claims
from .claims import Claim, claim_of

ROWS_AT_ONCE = 50 * CLAIMS_AT_ONCE
"""The predictions whose text is fetched in one pass over the tables."""


@dataclass(frozen=True)
class AnalysisReport:
    verdicts: dict[str, int]
    """How many predictions have each verdict. One that several topics list counts for each."""
    remarks: list[str]

    @property
    def predictions(self) -> int:
        return sum(self.verdicts.values())


def precompute(
    snapshot: Snapshot,
    topics: Sequence[str],
    where: Filter,
    limit: int,
    workers: Workers,
    progress: Callable[[float, int], None],
    *,
    related: bool,
) -> AnalysisReport:
    """Check each topic's first `limit` predictions, best first. Each batch is stored as it ends, so a rerun resumes."""
    require_writable(snapshot.root)
    check = partial(_verdicts, snapshot.members, where.scope)
    verdicts: Counter[str] = Counter()
    remarks: list[str] = []

    def batches() -> Iterator[tuple[float, list[Claim]]]:
        for number, topic in enumerate(topics):
            meant = interpret(snapshot, topic, where, "predictions", related=related)
            listing = PredictionList.of(snapshot, meant.query, "detector", narrowed_filter(where, meant), NO_CACHE)
            items = select_page(snapshot, listing.where, Paging(limit))
            remarks.extend([*listing.remarks, *meant.messages])
            for first in range(0, len(items), ROWS_AT_ONCE):
                rows = listing.rows(items[first : first + ROWS_AT_ONCE])
                for at in range(0, len(rows), CLAIMS_AT_ONCE):
                    claims = [claim_of(row) for row in rows[at : at + CLAIMS_AT_ONCE]]
                    yield (number + (first + at + len(claims)) / len(items)) / len(topics), claims

    with workers:
        for share, some in workers.map(check, batches()):
            verdicts.update(some)
            progress(share, verdicts.total())
    return AnalysisReport(dict(verdicts), list(dict.fromkeys(remarks)))


def _verdicts(members: Sequence[Member], scope: Scope, batch: tuple[float, list[Claim]]) -> tuple[float, list[str]]:
    """A batch comes with the share of the work that is done after it."""
    share, claims = batch
    with open_with_notes(members) as snapshot:
        return share, [outcome.verdict for outcome in check_claims(snapshot, claims, Checking("evidence", scope))]
