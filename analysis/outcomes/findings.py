"""Predictions with the verdicts known so far: a stated number are checked, and the rest are listed unchecked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from ...core.records import VERDICTS
from ...index.snapshot import Snapshot
from ...retrieval.cache import ResultCache
from ...retrieval.predictions.candidates import define_verdicts
from ...retrieval.predictions.listing import Prediction, PredictionList
from ...retrieval.query.facets import Facet, chart_points, count_facets
from ...retrieval.query.filters import NOT_CHECKED, Filter, require_choices
from ...retrieval.query.paging import Paging, count_results, select_page
from ...retrieval.results import Results
from ...retrieval.reviews import peoples_verdicts
from .checking import Checking, Outcomes, check_predictions
from .threads import Thread, threads_among
from .verdicts import Outcome

THREADED = 1000
"""The checked, dated predictions among which moving deadlines are looked for."""
MOST_SLIPS = 6


@dataclass(frozen=True)
class Finding:
    prediction: Prediction
    verdict: str
    """One of the verdicts, or "not_checked"."""
    decided_by: str | None
    outcome: Outcome | None
    """None if it was not checked, though a person may have given its verdict."""

    @classmethod
    def of(cls, prediction: Prediction, outcome: Outcome | None, by_person: str | None = None) -> Self:
        if outcome:
            return cls(prediction, outcome.verdict, outcome.decided_by, outcome)
        return cls(prediction, by_person or NOT_CHECKED, "person" if by_person else None, None)


@dataclass(frozen=True)
class Findings(Results[Finding]):
    checkable: int = 0
    """The predictions that pass every filter but that of the verdict."""
    checked: int = 0
    slips: Sequence[Thread] = ()
    """With the facets: the deadlines that moved most often, among the checked predictions of the list."""


@dataclass(frozen=True)
class CheckedPart:
    """Which part of a list is checked against later articles."""

    first: int | None = None
    """That many from its start, 0 for all, or None for none."""
    only: bool = False
    """Whether the others are left out of the list."""


def findings(
    snapshot: Snapshot,
    topic: str,
    method: str,
    where: Filter,
    paging: Paging,
    part: CheckedPart,
    *,
    facets: bool,
    cache: ResultCache,
) -> Findings:
    """The same arguments always give the same rows, whatever has been checked before."""
    require_choices("verdict", where.verdict if part.only else (), VERDICTS)
    listing = PredictionList.of(snapshot, topic, method, where, cache)
    any_verdict = replace(where, verdict=())
    items = [] if part.first is None else select_page(snapshot, any_verdict, Paging(part.first, paging.sort))
    checked = check_predictions(snapshot, listing.rows(items), Checking("evidence", where.scope)) if items else None
    outcomes = {item.ids[0]: outcome for item, outcome in zip(items, checked or (), strict=True)}
    by_people = {} if part.only else peoples_verdicts(snapshot, where.scope.as_of)
    define_verdicts(snapshot, by_people | {i: outcomes[item.ids[0]].verdict for item in items for i in item.ids})
    listed = replace(where, verdict=where.verdict or VERDICTS) if part.only else where
    shown = select_page(snapshot, listed, paging)
    rows = tuple(
        Finding.of(row, outcomes.get(item.ids[0]), by_people.get(item.ids[0]))
        for item, row in zip(shown, listing.rows(shown, paging.first_rank), strict=True)
    )
    remarks = [*listing.remarks, *(checked.remarks if checked else ())]
    found = Findings(rows, count_results(snapshot, listed), remarks, count_results(snapshot, any_verdict), len(items))
    if not facets:
        return found
    slips = _slips(snapshot, checked, where, cache) if checked else []
    counts = _facets(snapshot, where, part if items else None)
    return replace(found, facets=counts, points=chart_points(snapshot, listed), slips=slips)


def _slips(snapshot: Snapshot, checked: Outcomes, where: Filter, cache: ResultCache) -> list[Thread]:
    dated = [at for at, o in enumerate(checked) if o.target and (not where.verdict or o.verdict in where.verdict)]
    claims, outcomes = [checked.claims[at] for at in dated[:THREADED]], [checked[at] for at in dated[:THREADED]]
    found = cache.get(snapshot, ("slips", *outcomes), lambda: threads_among(snapshot, claims, outcomes))
    return [thread for thread in found if thread.slipped_days][:MOST_SLIPS]


def _facets(snapshot: Snapshot, where: Filter, part: CheckedPart | None) -> dict[str, Facet]:
    """Another filter has other predictions checked, so beside a verdict its count cannot be known beforehand."""
    others = count_facets(snapshot, replace(where, verdict=()), "published", "deadline", "source", "speaker", "kind")
    verdicts = count_facets(snapshot, where, "verdict")["verdict"].values if part else []
    offered = Facet([value for value in verdicts if not (part and part.only and value.value == NOT_CHECKED)])
    is_exact = not (where.verdict or (part and part.only))
    return {"verdict": offered} | {name: facet._replace(is_exact=is_exact) for name, facet in others.items()}
