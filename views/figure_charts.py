"""For each quantity and period, its forecasts against the day they were made, as SVG to put inside a page."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from math import ceil, floor, log10
from typing import NamedTuple

from markupsafe import Markup

from ..analysis.figures.table import ForecastFigure
from ..core.records import Published
from .figures import actual, forecast, number
from .terminal import day_label, harmless

MOST_CHARTS = 8
WIDTH, HEIGHT = 420, 200
LEFT, RIGHT, TOP, BOTTOM = 88, 404, 30, 172
MARKS, ACTUAL = "#3b7fb8", "#c2571a"
"""Both can be read on a light page and a dark one."""

Link = Callable[[ForecastFigure], str]


class FigureChart(NamedTuple):
    title: str
    svg: Markup


def figure_charts(rows: Iterable[ForecastFigure], link: Link) -> list[FigureChart]:
    """Of what has an actual or several forecasts; the fullest few, in the order of the rows."""
    groups: dict[tuple[str | None, ...], list[ForecastFigure]] = defaultdict(list)
    for row in rows:
        if row.series and row.period:
            groups[row.series, row.period, row.unit].append(row)
    # Beside forecasts that have an actual, one that has none was taken for another quantity.
    alike = ([row for row in own if row.actual is not None] or own for own in groups.values())
    drawn = [own for own in alike if len(own) > 1 or own[0].actual is not None]
    kept = sorted(drawn, key=lambda own: (own[0].actual is None, -len(own)))[:MOST_CHARTS]
    return [_chart(own, link) for own in drawn if own in kept]


def _ticks(low: float, high: float) -> list[float]:
    """Three to six round numbers that span both."""
    if low == high:
        low, high = low - (abs(low) / 10 or 1), high + (abs(high) / 10 or 1)
    power = 10.0 ** floor(log10((high - low) / 4))
    step = next(power * times for times in (1, 2, 5, 10) if (high - low) / (power * times) <= 4)
    return [at * step for at in range(floor(low / step), ceil(high / step) + 1)]


def _chart(rows: Sequence[ForecastFigure], link: Link) -> FigureChart:
    series = rows[0].series or ""
    title = harmless(f"{series[:1].upper()}{series[1:]}: {rows[0].period}" + f" ({rows[0].unit})" * bool(rows[0].unit))
    svg = Markup('<svg viewBox="0 0 {} {}" role="group" aria-label="{}" font-size="13" fill="currentColor">{}</svg>')
    return FigureChart(title, svg.format(WIDTH, HEIGHT, title, Markup("").join(_shapes(rows, link))))


def _shapes(rows: Sequence[ForecastFigure], link: Link) -> Iterator[Markup]:
    known = max((row for row in rows if row.actual is not None), key=lambda r: r.actual_published or "", default=None)
    values = [value for row in rows for value in (row.low, row.high, row.actual) if value is not None]
    ticks = _ticks(min(values), max(values))
    days = [Published.fromisoformat(row.published).first_day.toordinal() for row in rows]
    first, last = min(days), max(days)

    def x(day: int) -> float:
        return round(LEFT + 14 + (RIGHT - LEFT - 28) * ((day - first) / (last - first) if last > first else 0.5), 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    line = Markup('<path d="M{} {}H{}" stroke="{}" stroke-opacity="{}" stroke-width="{}"/>')
    text = Markup('<text x="{}" y="{}" text-anchor="{}" fill="{}">{}</text>')
    for tick in ticks:
        yield line.format(LEFT, y(tick), RIGHT, "currentColor", 0.15, 1)
        yield text.format(LEFT - 6, y(tick) + 4, "end", "currentColor", number(tick))
    for day, anchor in {first: "start", last: "end" if last > first else "middle"}.items():
        yield text.format(x(day), BOTTOM + 20, anchor, "currentColor", f"said {day_label(date.fromordinal(day))}")
    if known and known.actual is not None:
        yield line.format(LEFT, y(known.actual), RIGHT, ACTUAL, 1, 2)
        yield text.format(RIGHT, 13, "end", ACTUAL, f"Actual: {actual(known)}")
    for row, day in zip(rows, days, strict=True):
        ends = [y(end) for end in (row.low, row.high) if end is not None]
        said = harmless(f"{row.speaker or row.source or row.article}, {row.published}: {forecast(row)}")
        mark = Markup('<a href="{}" aria-label="{}"><title>{}</title><path d="{}" {}/></a>')
        paint = Markup('fill="{0}" stroke="{0}" stroke-width="{1}" stroke-linecap="round" opacity="0.8"')
        if len(ends) == 2:  # a dot is a range of no length
            yield mark.format(link(row), said, said, f"M{x(day)} {ends[0]}V{ends[1]}", paint.format(MARKS, 9))
        else:
            arrow = f"M{x(day) - 5} {ends[0]}h10l-5 {9 if row.low is None else -9}z"
            yield mark.format(link(row), said, said, arrow, paint.format(MARKS, 1))
