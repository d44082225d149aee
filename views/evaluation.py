"""Scores as tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType

from .terminal import plain, table

if TYPE_CHECKING:
    from ..analysis.evaluation.estimates import Estimate
    from ..analysis.evaluation.scoring import Score
    from ..retrieval.results import Results

_NAMES = {"precision": "Precision", "recall": "Recall", "f1": "F1", "average_precision": "AP"}


def scores(results: Results[Score]) -> RenderableType:
    """A block for each measure, so that the methods stand side by side."""
    headers = ["Measure", "Method", "Score (95% interval)", "Count", "Difference", "p"]
    grid = table(headers, ())
    for measure in dict.fromkeys(score.measure for score in results):
        for at, score in enumerate(score for score in results if score.measure == measure):
            cells = (
                "" if at else _NAMES.get(measure, measure),
                score.method,
                _figure(score.value, score.low, score.high),
                "" if score.count is None else f"{score.count}/{score.out_of}",
                "" if score.difference is None else f"{score.difference:+.3f}",
                "" if score.p_value is None else f"{score.p_value:.2g}",
            )
            grid.add_row(*map(plain, cells))
        grid.add_section()
    against = next((score.against for score in results if score.against), None)
    return Group(grid, plain(f"Differences are from {against}; p is from a paired test.", "dim")) if against else grid


def estimates(results: Results[Estimate]) -> RenderableType:
    headers = ["Method", "Top judged", "Top precision", "Top recall", "Est. precision", "Est. recall"]
    rows = (
        (
            row.method,
            f"{row.top_judged}/{row.top_judged + row.top_unjudged}",
            _figure(row.top_precision),
            _figure(row.top_recall),
            _figure(row.precision, row.precision_low, row.precision_high),
            _figure(row.recall, row.recall_low, row.recall_high),
        )
        for row in results
    )
    return table(headers, ([plain(cell) for cell in row] for row in rows))


def _figure(value: float | None, low: float | None = None, high: float | None = None) -> str:
    if value is None:
        return "unknown"
    return f"{value:.3f}" if low is None else f"{value:.3f} ({low:.2f}–{high:.2f})"
