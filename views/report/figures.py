"""A report's charts, as SVG. Shape or hatching says whatever colour says."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ...analysis.reports.building import TopicReport
from ...core.records import Published
from ..charts import STYLES
from ..drawing import drawing

MARKS: dict[str, dict[str, Any]] = {
    "unresolved": {"marker": "o", "s": 9, "color": "#8a94a0", "alpha": 0.55, "linewidths": 0},
    "happened": {"marker": "D", "s": 22, "color": "#1a7f4b", "edgecolors": "white", "linewidths": 0.5},
    "contradicted": {"marker": "X", "s": 42, "color": "#b3261e", "edgecolors": "white", "linewidths": 0.5},
}
LEGEND = {"unresolved": "not checked or not settled", "happened": "came true", "contradicted": "failed"}
MOST_VECTOR_POINTS = 200
YEARS_BACK, YEARS_AHEAD = 30, 35
"""A timeline's bars beyond these are gathered into one at each end."""
_SETTINGS = {
    "font.size": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 9.5,
    "axes.formatter.useoffset": False,
}


class TopicPoints(NamedTuple):
    """What a topic's chart needs, small enough to send to a worker. Times are years with a fraction."""

    said: Sequence[tuple[float, float, str]]
    """Published, predicted for (NaN if undated), and a key of MARKS."""
    attention: Mapping[tuple[int, str], int]
    now: int

    @classmethod
    def of(cls, topic: TopicReport) -> "TopicPoints":
        verdicts = {outcome.id: outcome.verdict for outcome in topic.outcomes if outcome.verdict in MARKS}
        said = [
            (
                _years(Published.fromisoformat(row.published).first_day),
                _years(row.latest) if row.latest else np.nan,
                verdicts.get(row.id, next(iter(MARKS))),
            )
            for row in topic.predictions
        ]
        attention = {(year, str(side)): total.attention for (year, side), total in topic.timeline.years.items()}
        return cls(said, attention, (topic.timeline.as_of or date.min).year)


def _years(day: date) -> float:
    return day.year + (day.timetuple().tm_yday - 1) / 366


@contextmanager
def _drawing(height: float, out: io.StringIO) -> Iterator[Figure]:
    with drawing(_SETTINGS):
        yield (figure := Figure(figsize=(9, height)))
        figure.savefig(out, format="svg", dpi=130, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))


def topic_chart(points: TopicPoints) -> str:
    with _drawing(3.2, out := io.StringIO()) as figure:
        dated = figure.add_axes((0.075, 0.33, 0.46, 0.58), title="When it was said, and for when")
        _said_and_due(dated, figure.add_axes((0.075, 0.2, 0.46, 0.11), sharex=dated), points.said)
        _attention(figure.add_axes((0.61, 0.2, 0.37, 0.71), title="Reports of events, by year"), points)
    return out.getvalue()


def _time_axis(axis: Any, first: float, last: float) -> None:
    """Whole years where there is room for three, and otherwise months."""
    if last - first >= 3:
        axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        return
    months = range(int(first * 12) + 1, int(last * 12) + 1)
    axis.set_ticks([month / 12 for month in months[:: len(months) // 6 + 1]])
    axis.set_major_formatter(FuncFormatter(lambda at, _: f"{round(at * 12) // 12}-{round(at * 12) % 12 + 1:02}"))


def _said_and_due(dated: Axes, band: Axes, said: Sequence[tuple[float, float, str]]) -> None:
    if not said:
        _nothing(dated, "No predictions")
        band.set_axis_off()
        return
    published, due, marks = (np.array(column) for column in zip(*said, strict=True))
    has_date = ~np.isnan(due)
    first, last = published.min() - 0.1, published.max() + 0.1
    # One forecast for 2100 would flatten the rest, so the farthest are drawn on the top edge.
    top = max(last, np.quantile(due[has_date], 0.95, method="higher") if has_date.any() else last)
    beyond, spread = int((due > top).sum()), np.random.default_rng(0).random(len(said))
    for label, style in MARKS.items():
        for axes, shown, height in ((dated, has_date, np.minimum(due, top)), (band, ~has_date, spread)):
            if (chosen := shown & (marks == label)).any():
                axes.scatter(published[chosen], height[chosen], rasterized=chosen.sum() > MOST_VECTOR_POINTS, **style)
    dated.plot([first, last], [first, last], color="#c3c9d0", linewidth=0.8, zorder=0)
    dated.set_ylabel("Predicted for" + (f" ({beyond} later at top)" if beyond else ""))
    dated.tick_params(labelbottom=False, bottom=False)
    _time_axis(dated.yaxis, *dated.get_ylim())
    _time_axis(band.xaxis, *band.get_xlim())
    band.set(ylim=(-0.3, 1.3), yticks=[0.5], yticklabels=["undated"], facecolor="#f3f4f6")
    legend = [band.scatter([], [], label=LEGEND[label], **style) for label, style in MARKS.items() if label in marks]
    band.legend(handles=legend, loc="upper left", bbox_to_anchor=(0, -0.7), ncols=3, frameon=False, borderpad=0)


def _attention(axes: Axes, points: TopicPoints) -> None:
    if not points.attention:
        _nothing(axes, "No events")
        return
    first, last = points.now - YEARS_BACK, points.now + YEARS_AHEAD
    years = np.array([min(max(year, first), last) for year, _ in points.attention])
    start, below = years.min(), np.zeros(np.ptp(years) + 1)
    for side, style in STYLES.items():
        weights = [attention * (own == side) for (_, own), attention in points.attention.items()]
        heights = np.bincount(years - start, weights)
        if (at := np.flatnonzero(heights)).size:
            axes.bar(at + start, heights[at], 0.85, bottom=below[at], linewidth=0.5, **style)  # type: ignore[arg-type]
        below += heights
    ticks = [
        int(year) for year in MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]).tick_values(start - 1, years.max() + 1)
    ]
    ends = {first: f"≤{first}", last: f"≥{last}"}
    labels = {
        y: str(y)
        for y in ticks
        if start - 1 <= y <= years.max() + 1 and all(abs(y - end) > 5 for end in ends if end in years)
    }
    labels |= {end: label for end, label in ends.items() if end in years}
    axes.set_xticks(list(labels), list(labels.values()))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.legend(loc="upper left", bbox_to_anchor=(0, -0.11), ncols=2, frameon=False, borderpad=0)


def _nothing(axes: Axes, message: str) -> None:
    axes.set_axis_off()
    axes.text(0.5, 0.5, message, ha="center", color="#5b6470")
