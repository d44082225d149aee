"""Kanazawa's Table I: how many of a topic's predictions name no date.

The paper's predictions were picked by hand. These are the detector's.
"""

from dataclasses import dataclass

from ....index.snapshot import Snapshot
from ....retrieval.predictions.listing import Selection, predictions
from ....retrieval.query.filters import Filter
from ....retrieval.query.paging import Paging
from ....retrieval.results import Results
from .design import ExperimentSetup, mean, share


@dataclass(frozen=True)
class Undated:
    topic: str | None
    """None for all topics: counts are summed and the share is averaged."""
    predictions: int
    dated: int
    undated: int
    undated_share: float | None


def undated(snapshot: Snapshot, design: ExperimentSetup) -> Results[Undated]:
    rows = []
    for topic in design.each_topic():
        dated, rest = (
            predictions(snapshot, topic, Selection(fold=False), Filter(design.scope, dated=d), Paging(1)).total
            for d in (True, False)
        )
        rows.append(Undated(topic, dated + rest, dated, rest, share(rest, dated + rest)))
    dated, rest = sum(row.dated for row in rows), sum(row.undated for row in rows)
    rows.append(Undated(None, dated + rest, dated, rest, mean(row.undated_share for row in rows)))
    return Results(tuple(rows), len(rows))
