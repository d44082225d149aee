"""A topic's forecast figures beside their actuals, and how far off a forecaster tends to be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import mean, median
from typing import Literal

from ...core.records import Figure
from ...index.snapshot import Snapshot
from ...retrieval.cache import ResultCache
from ...retrieval.lookup import rows_with
from ...retrieval.predictions.listing import Prediction, PredictionList
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging, select_page
from ...retrieval.results import Results, row_limit
from ..outcomes.claims import claim_of
from .actuals import Measured, measure
from .errors import error_of

LOOKED_UP = 300
"""The predictions with figures whose actuals are looked for, unless more are asked for."""
CLAIMS_AT_ONCE = 300


@dataclass(frozen=True)
class ForecastFigure:
    """One figure of one prediction. It has no nested field, so that a spreadsheet can use it as it is."""

    topic: str
    id: str
    speaker: str | None
    published: str
    quantity: str
    series: str | None
    """The quantity's standard name and whose it is, if it is a known measure."""
    period: str | None
    earliest: date | None
    latest: date | None
    low: float | None
    high: float | None
    unit: str
    is_change: bool
    actual: float | None
    error: float | None
    sentence: str
    article: str
    key: str
    source: str | None
    actual_published: str | None = None
    actual_sentence: str | None = None
    actual_article: str | None = None
    actual_key: str | None = None
    actual_source: str | None = None


@dataclass(frozen=True)
class FigureTable(Results[ForecastFigure]):
    checkable: int = 0
    """The predictions that have a figure."""
    checked: int = 0


@dataclass(frozen=True)
class Accuracy:
    """A positive bias means that the actuals came in above the forecasts."""

    scale: Literal["points", "percent"]
    """Percentages are off by points, and amounts by a percentage of the actual."""
    figures: int
    bias: float
    """The mean error."""
    typical_error: float
    """The median error, whatever its sign."""


def figure_table(
    snapshot: Snapshot, topic: str, where: Filter, check: int | None, limit: int, cache: ResultCache
) -> FigureTable:
    """The figures of the best `check` predictions that have any. Those with an actual come first."""
    check = LOOKED_UP if check is None else check
    listing = PredictionList.of(snapshot, topic, "detector", where, cache)
    items = select_page(snapshot, where, Paging())
    stored = rows_with(snapshot, "figures", "sentence_id", "sentence_id", [item.ids[0] for item in items])
    with_figures = {row["sentence_id"] for row in stored}
    items = [item for item in items if item.ids[0] in with_figures]
    read, as_of = listing.rows(items[: row_limit(check)]), where.scope.as_of
    rows = cache.get(snapshot, ("figures", as_of, *read), lambda: figure_rows(snapshot, read, as_of))
    partial = f"From the best {check:,} of {len(items):,} predictions with figures; `--check 0` reads them all."
    remarks = [*listing.remarks, *snapshot.lacking("figures"), *[partial] * (0 < check < len(items))]
    return FigureTable(tuple(rows[: row_limit(limit)]), len(rows), remarks, len(items), len(read))


def figure_rows(snapshot: Snapshot, predictions: Sequence[Prediction], as_of: date) -> list[ForecastFigure]:
    """Those with an actual come first, each period's forecasts oldest first. The rest keep their order."""
    rows = []
    for at in range(0, len(predictions), CLAIMS_AT_ONCE):
        some = predictions[at : at + CLAIMS_AT_ONCE]
        found = measure(snapshot, [replace(claim_of(row), as_of=as_of) for row in some])
        for row, measured in zip(some, found, strict=True):
            rows += [_row(row, figure, own) for figure, own in zip(row.figures, measured, strict=True)]
    return sorted(rows, key=_place)


def _row(prediction: Prediction, figure: Figure, measured: Measured) -> ForecastFigure:
    cited = ("published", "sentence", "article", "key", "source")
    return ForecastFigure(
        **{name: getattr(prediction, name) for name in ("topic", "id", "speaker", *cited)},
        **{name: getattr(figure, name) for name in ("quantity", "low", "high", "unit", "is_change")},
        **{f"actual_{name}": getattr(quote, name) for quote in measured.evidence[:1] for name in cited},
        series=measured.series,
        period=measured.period or figure.date_text,
        earliest=figure.earliest,
        latest=figure.latest,
        actual=measured.actual,
        error=None if measured.actual is None else error_of(figure, measured.actual),
    )


def _place(row: ForecastFigure) -> tuple[object, ...]:
    return (True,) if row.actual is None else (False, row.series, row.period or "", row.published)


def accuracy(rows: Iterable[ForecastFigure]) -> tuple[Accuracy, ...]:
    """Saying one figure again counts once. A bound has no size of error when it holds, so bounds are left out."""
    distinct = {(r.series, r.period, r.low, r.high): r for r in rows if r.low is not None and r.high is not None}
    errors: dict[Literal["points", "percent"], list[float]] = {"percent": [], "points": []}
    for row in distinct.values():
        if row.error is not None and row.unit.startswith("percent"):
            errors["points"].append(row.error)
        elif row.error is not None and row.actual:
            errors["percent"].append(100 * row.error / abs(row.actual))
    return tuple(
        Accuracy(scale, len(own), round(mean(own), 2), round(median(map(abs, own)), 2))
        for scale, own in errors.items()
        if own
    )
