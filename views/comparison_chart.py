"""A comparison's rates over time, as an SVG or PNG file."""

from collections.abc import Sequence
from math import nan
from pathlib import Path

from matplotlib.figure import Figure

from ..analysis.forecasters.comparison import ComparedSide
from .drawing import drawing, save
from .terminal import plain

MARKERS = "os^Dv*"


def save_comparison(sides: Sequence[ComparedSide], path: Path) -> None:
    """A line for each side. It breaks where the archive has no articles."""
    periods = [own.period for own in sides[0].over_time]
    with drawing():
        figure = Figure(figsize=(10, 4.8), layout="constrained")
        axes = figure.subplots()
        rates = [[nan if own.per_thousand is None else own.per_thousand for own in side.over_time] for side in sides]
        drawn = [axes.plot(own, marker=marker)[0] for own, marker in zip(rates, MARKERS, strict=False)]
        axes.legend(drawn, [f"{plain(side.side).plain[:60]} ({side.predictions:,})" for side in sides], frameon=False)
        axes.set_xticks(range(len(periods)), [period.partition("/")[0] for period in periods], rotation=45, ha="right")
        axes.set(xlabel="Published, from", ylabel="Predictions per 1,000 articles", ylim=(0, None))
        axes.set_title(
            plain(sides[0].topic).plain[:80] if sides[0].by != "topic" else "", loc="left", fontweight="bold"
        )
        axes.spines[["top", "right"]].set_visible(False)
        save(figure, path)
