"""Forecast figures and their actuals, in words and as a terminal table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import RenderableType

from .listings import FAINT, NO_TOPIC
from .terminal import lines, plain, table

if TYPE_CHECKING:
    from ..analysis.figures.table import Accuracy, ForecastFigure
    from ..analysis.outcomes.verdicts import Outcome
    from ..core.records import Figure
    from ..retrieval.results import Results

ERROR_NOTE = "The error is the actual less the forecast, and 0 inside a range or bound."
_SCALES = ((1e12, " trillion"), (1e9, " billion"), (1e6, " million"))


def number(value: float, *, signed: bool = False) -> str:
    size, word = next((scale for scale in _SCALES if abs(value) >= scale[0]), (1, ""))
    digits = f"{abs(value) / size:,.4f}".rstrip("0").rstrip(".")
    return f"{'−' if value < 0 else '+' * (signed and value > 0)}{digits}{word}"


def _with_unit(words: str, unit: str) -> str:
    return (
        words + unit.replace("percent", "%", 1) if unit in ("percent", "percent of GDP") else f"{words} {unit}".strip()
    )


def forecast(figure: Figure | ForecastFigure) -> str:
    low, high = (None if end is None else number(end, signed=figure.is_change) for end in (figure.low, figure.high))
    words = f"at most {high}" if low is None else f"at least {low}" if high is None else f"{low} to {high}"
    return _with_unit(low if low and low == high else words, figure.unit)


def actual(row: ForecastFigure) -> str:
    return "" if row.actual is None else _with_unit(number(row.actual, signed=row.is_change), row.unit)


def error(value: float | None, unit: str) -> str:
    return "" if value is None else number(value, signed=True) + " points" * (unit.startswith("percent") and value != 0)


def came_to(outcome: Outcome) -> str:
    """Empty if no actual was found."""
    if not outcome.figure or outcome.actual is None:
        return ""
    return _with_unit(number(outcome.actual, signed=outcome.figure.is_change), outcome.figure.unit)


def against(outcome: Outcome) -> str:
    """Empty if no actual was found."""
    if not (outcome.figure and (came := came_to(outcome))):
        return ""
    return f"Forecast {forecast(outcome.figure)}, actual {came}, error {error(outcome.error, outcome.figure.unit)}"


def accuracy_in_words(own: Accuracy) -> str:
    kind, unit = ("percentage", " points") if own.scale == "points" else ("amount", "%")
    side = "above" if own.bias > 0 else "below"
    bias = f"the actual was on average {abs(own.bias):.1f}{unit} {side} the forecast" if own.bias else "no bias"
    return f"{own.figures:,} {kind}{'s' * (own.figures != 1)}: {bias}; typical error {own.typical_error:.1f}{unit}"


def figures(rows: Results[ForecastFigure]) -> RenderableType:
    cells = (
        [
            lines(plain(row.speaker or "–"), plain(row.published, FAINT), plain(row.article, FAINT)),
            lines(plain(row.series or row.quantity), plain(row.period, FAINT)),
            plain(forecast(row)),
            lines(plain(actual(row)), plain(row.actual_article, FAINT)),
            plain(error(row.error, row.unit)),
        ]
        for row in rows
    )
    headers = ("Who and when", "What, for when", "Forecast", "Actual", "Error")
    return table(headers, cells, title=rows[0].topic or NO_TOPIC)
