"""A list of predictions that shows each claim once, with how often it was made."""

from dataclasses import dataclass, replace

from ...index.snapshot import Snapshot
from ...retrieval.predictions.listing import Prediction, Selection, predictions
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging
from ...retrieval.results import Results
from .claims import claim_of
from .grouping import courses
from .sameness import sayings

GROUPED = 500
"""The predictions that are read for repetitions, unless more rows are asked for."""


@dataclass(frozen=True)
class RepeatedPrediction(Prediction):
    """The first in the list of the predictions of one event for one date."""

    said: int
    """How many they are. Reprints count once."""
    first_said: str
    first_by: str | None
    """The speaker of the oldest, or else its source."""
    repetitions: tuple[str, ...]
    """The ids of them all, oldest first."""


def grouped_predictions(
    snapshot: Snapshot, topic: str, how: Selection, where: Filter, paging: Paging
) -> Results[RepeatedPrediction]:
    last = paging.first_rank + paging.limit - 1 if paging.limit else None
    found = predictions(snapshot, topic, how, where, Paging(max(GROUPED, last) if last else 0, paging.sort))
    by_id = {row.id: row for row in found}
    alike = {row.id: [row] for row in found}
    for course in courses(snapshot.root, sayings(snapshot, list(map(claim_of, found)))):
        for said in course.by_date():
            own = sorted({one.claim.id for one in said if one.told.is_core}, key=lambda i: (by_id[i].published, i))
            rows = [by_id[i] for i in own]
            alike |= dict.fromkeys(own, rows)
    firsts = {alike[row.id][0].id: row for row in reversed(found.rows)}
    once = [_with_count(row, alike[row.id]) for row in sorted(firsts.values(), key=lambda row: row.rank)]
    ranked = tuple(replace(row, rank=rank) for rank, row in enumerate(once, 1))
    partial = f"Repetitions are counted among the first {len(found):,} of {found.counted} predictions."
    remarks = found.remarks + [partial] * (len(found) < found.total)
    return Results(ranked[paging.first_rank - 1 : last], len(ranked), remarks)


def _with_count(row: Prediction, alike: list[Prediction]) -> RepeatedPrediction:
    first = alike[0]
    return RepeatedPrediction(
        **vars(row),
        said=len(alike),
        first_said=first.published,
        first_by=first.speaker or first.source,
        repetitions=tuple(one.id for one in alike),
    )
