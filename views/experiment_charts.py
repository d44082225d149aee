"""The papers' figures, as SVG or PNG files."""

from collections.abc import Callable, Sequence
from itertools import cycle, groupby
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..analysis.evaluation.experiments.recall import RecallAtDepth
from ..analysis.evaluation.experiments.strategies import Harvest
from ..analysis.evaluation.experiments.years import YearCount
from ..core.errors import ChronoseekError, UsageError
from . import drawing

SIZE = (9, 4.5)
"""Inches."""
BLUE, ORANGE = "#3b6ea5", "#d9822b"
STRATEGY_COLOURS = {"plain": "#d0d0d0", "static": "#8c8c8c", "dynamic": "#1a1a1a"}
YEARS_BEFORE, YEARS_AFTER = 120, 100
"""Drawn around the year most named. A stray year 9999 would otherwise squeeze the rest into a line."""


def _recall(figure: Figure, rows: Sequence[RecallAtDepth]) -> None:
    axes = figure.subplots()
    axes.plot((0, 1), (0, 1), ":", color="grey", label="chance")
    for (method, own), marker in zip(groupby(rows, lambda row: row.method), cycle("os^vDPX")):
        depths, recalls = zip(*((row.depth, row.recall) for row in own), strict=True)
        axes.plot(depths, recalls, marker=marker, markersize=4, label=method)
    axes.set_title(f"Recall of {rows[0].predictions:,} sampled predictions", loc="left", fontweight="bold")
    axes.set(xlabel="Share of the topic's sentences read, best first", ylabel="Recall")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False, loc="lower right")


def _years(figure: Figure, rows: Sequence[YearCount]) -> None:
    axes = figure.subplots()
    peak = max(rows, key=lambda row: row.articles).year
    shown = [row for row in rows if peak - YEARS_BEFORE <= row.year <= peak + YEARS_AFTER]
    years = [row.year for row in shown]
    axes.bar(years, [row.articles for row in shown], 1, color=BLUE, label="All")
    axes.bar(years, [row.beforehand for row in shown], 1, color=ORANGE, label="Published in an earlier year")
    axes.set_title("Articles that name each year", loc="left", fontweight="bold")
    left_out = f" ({len(rows) - len(shown):,} more distant years are not drawn)" * (len(shown) < len(rows))
    axes.set(xlabel=f"Year named{left_out}", ylabel="Articles (log scale)", yscale="log")
    axes.set_ylim(bottom=0.7)
    axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=(1, 2, 5, 10)))
    axes.legend(frameon=False, loc="upper left")


def _strategies(figure: Figure, rows: Sequence[Harvest]) -> None:
    for axes, side in zip(figure.subplots(1, 2), ("future", "past"), strict=True):
        # As a bar, the exhaustive search would dwarf the differences between the others.
        *own, exhaustive = (row for row in rows if row.side == side)
        colours = [STRATEGY_COLOURS[row.strategy] for row in own]
        bars = axes.barh([row.search for row in own], [row.mentions for row in own], color=colours)
        axes.bar_label(bars, [f"{row.mentions:,} ({row.recall or 0:.0%})" for row in own], padding=3, fontsize=8)
        axes.set_title(
            f"{side.capitalize()}: {exhaustive.mentions:,} if read exhaustively", loc="left", fontweight="bold"
        )
        axes.set_xlabel("Mentions kept (and recall of events)")
        axes.set_xlim(0, 1.3 * max(1, *(row.mentions for row in own)))
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        axes.invert_yaxis()
    legend = [Patch(color=colour, label=strategy) for strategy, colour in STRATEGY_COLOURS.items()]
    figure.legend(handles=legend, loc="outside lower center", ncols=len(legend), frameon=False)


CHARTS: dict[str, Callable[[Figure, Sequence[Any]], None]] = {
    "recall": _recall,
    "years": _years,
    "strategies": _strategies,
}


def check(name: str, path: Path) -> None:
    """Refuses before a long experiment what `save` could not draw after it."""
    if name not in CHARTS:
        raise UsageError(f'The experiment "{name}" is a table. Those with a plot are {", ".join(CHARTS)}.')
    if path.suffix.lower() not in (".svg", ".png"):
        raise UsageError("The name of the plot ends in .svg or .png.")


def save(name: str, rows: Sequence[Any], path: Path) -> None:
    check(name, path)
    if not rows:
        raise ChronoseekError(f"There is nothing to draw in {path}.")
    with drawing.drawing():
        figure = Figure(figsize=SIZE, layout="constrained")
        CHARTS[name](figure, rows)
        for axes in figure.axes:
            axes.spines[["top", "right"]].set_visible(False)
        drawing.save(figure, path)
