"""Kanazawa's Table II and duplication rates (section III.B.1): what is in each method's top 50."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from ....core.errors import UsageError
from ....index.snapshot import Snapshot
from ....retrieval.predictions.baselines import TYPICAL_TERMS
from ....retrieval.predictions.listing import METHODS, Prediction, Selection, predictions
from ....retrieval.query.filters import Filter
from ....retrieval.query.paging import Paging
from ....retrieval.results import Results
from .design import ExperimentSetup, mean, share
from .judgments import read_judgments

TOP = 50


@dataclass(frozen=True)
class Precision:
    method: str
    topic: str | None
    """None for all topics: counts are summed and shares are averaged."""
    returned: int
    unjudged: int
    right: int
    precision: float | None
    """The share of returned sentences that are right. An unjudged one is wrong, and an empty list scores 0."""
    typical_share: float | None
    """The share of right sentences that hold will, future or a form of plan."""
    dated_share: float | None
    """The share of right sentences that name a date."""


@dataclass(frozen=True)
class Overlap:
    method: str
    other: str
    shared: int
    """Sentences in both top lists, over all topics."""
    overlap: float | None
    """The mean over topics of their share of the longer list."""


def precision(snapshot: Snapshot, design: ExperimentSetup) -> Results[Precision]:
    judged = {judgment.id: judgment.is_prediction for judgment in read_judgments(design)}
    rows = []
    for method, lists in _top_lists(snapshot, design).items():
        own = [_scored(method, topic, top, judged) for topic, top in zip(design.topics, lists, strict=True)]
        rows += [*own, _overall(method, own)]
    remarks = [
        f"{row.unjudged:,} of {row.method}'s {row.returned:,} sentences are unjudged, and count as wrong."
        for row in rows
        if row.topic is None and row.unjudged
    ]
    return Results(tuple(rows), len(rows), remarks)


def overlap(snapshot: Snapshot, design: ExperimentSetup) -> Results[Overlap]:
    if len(design.methods) == 1:
        raise UsageError("An overlap takes two methods or more. Repeat --method, or leave it out for all.")
    ids = {method: [{row.id for row in top} for top in tops] for method, tops in _top_lists(snapshot, design).items()}
    rows = []
    for method, other in combinations(ids, 2):
        sizes = [(len(a & b), max(len(a), len(b))) for a, b in zip(ids[method], ids[other], strict=True)]
        rows.append(Overlap(method, other, sum(both for both, _ in sizes), mean(share(*size) for size in sizes)))
    return Results(tuple(rows), len(rows))


def _top_lists(snapshot: Snapshot, design: ExperimentSetup) -> dict[str, list[Sequence[Prediction]]]:
    """By method, a list for each topic."""
    lists: dict[str, list[Sequence[Prediction]]] = defaultdict(list)
    for topic in design.each_topic():
        for method in design.methods_among(METHODS):
            lists[method].append(
                predictions(
                    snapshot, topic, Selection(method, fold=False), Filter(design.scope), Paging(design.top or TOP)
                ).rows
            )
    return lists


def _scored(method: str, topic: str, top: Sequence[Prediction], judged: Mapping[str, bool]) -> Precision:
    right = [row for row in top if judged.get(row.id)]
    return Precision(
        method,
        topic,
        len(top),
        sum(row.id not in judged for row in top),
        len(right),
        share(len(right), len(top)) or 0.0,
        share(sum(bool(re.search(TYPICAL_TERMS, row.sentence.lower())) for row in right), len(right)),
        share(sum(row.earliest is not None for row in right), len(right)),
    )


def _overall(method: str, rows: Sequence[Precision]) -> Precision:
    return Precision(
        method,
        None,
        sum(row.returned for row in rows),
        sum(row.unjudged for row in rows),
        sum(row.right for row in rows),
        mean(row.precision for row in rows),
        mean(row.typical_share for row in rows),
        mean(row.dated_share for row in rows),
    )
