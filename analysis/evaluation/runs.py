"""Each prediction method's ranking of each topic."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...index.snapshot import Snapshot
from ...retrieval.predictions.listing import METHODS, Selection, predictions
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging
from ...retrieval.query.scope import Scope

Run = dict[str, list[str]]
"""For each topic, the ids of its results, best first."""


class Runs(NamedTuple):
    by_method: dict[str, Run]
    remarks: list[str]


def rank_topics(
    snapshot: Snapshot,
    topics: Sequence[str],
    methods: Sequence[str],
    scope: Scope,
    limit: int,
    progress: Callable[[float, int], None],
) -> Runs:
    """Rank each topic by some methods, or all. Reprints are not folded, as each sentence is judged alone."""
    selections = [Selection(method, fold=False) for method in dict.fromkeys(methods or METHODS)]
    runs: dict[str, Run] = {selection.method: {} for selection in selections}
    remarks: list[str] = []
    for done, topic in enumerate(topics):
        progress(done / len(topics), done)
        for selection in selections:
            found = predictions(snapshot, topic, selection, Filter(scope), Paging(limit))
            runs[selection.method][topic] = [prediction.id for prediction in found]
            remarks += found.remarks
    return Runs(runs, list(dict.fromkeys(remarks)))
