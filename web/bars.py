"""Counts over time as bars: articles, and events. Both directions are in per cent."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ..core.records import Period
from ..retrieval.query.facets import ChartPoint
from ..retrieval.query.periods import DAY, common, place_in, place_whole, publication_stretches, stretches, typed_ends
from . import labels
from .params import Params

if TYPE_CHECKING:
    from ..retrieval.events.expansion import Side
    from ..retrieval.events.timeline import YearTotal

MOST_LABELS = 10
PLOT_WIDTHS = (38, 86)
"""The plot's width in characters of a label: on a phone, and at the least on anything wider."""
OVERHANG = 6
YEARS_BACK, YEARS_AHEAD = 24, 12
"""Years from where the reader stands. Events beyond are gathered into one bar at each end."""


class Bar(NamedTuple):
    period: str
    tick: str
    """The label on the axis, or empty where none fits."""
    css_class: str
    total: int
    ahead: int
    """How much of the total lies in the future."""
    url: str | None
    gathers: bool
    """Whether it holds all that lies beyond its end of the chart."""


def by_publication(points: Sequence[ChartPoint]) -> Counter[Period]:
    counts: Counter[Period] = Counter()
    for point in points:
        counts[point.published] += point.results
    return counts


def article_bars(published: Mapping[Period, int], most: int, params: Params | None = None) -> list[Bar]:
    """Bars for at least one article, without any dated too vaguely for one. With `params`, each is a filter."""
    periods = publication_stretches(published, most)
    totals: Counter[int] = Counter()
    for period, count in published.items():
        if (at := place_whole(periods, period)) is not None:
            totals[at] += count
    return _bars(
        periods,
        totals,
        Counter(),
        lambda p: params.but(published=common(p, params.published)).url() if params else None,
    )


def event_bars(years: Mapping[tuple[int, Side], YearTotal], now: int, params: Params) -> list[Bar]:
    first, last = min(years)[0], max(years)[0]
    start, end = max(first, now - YEARS_BACK), min(last, now + YEARS_AHEAD)
    if params.due or start > end or last - first <= YEARS_BACK + YEARS_AHEAD:
        start, end = first, last
    periods = stretches(date(start, 1, 1), date(end, 12, 31), YEARS_BACK + YEARS_AHEAD + 1, finest=12)
    periods[:0] = [Period(date.min, periods[0].first_day - DAY)] if first < start else []
    periods += [Period(periods[-1].last_day + DAY, date.max)] if last > end else []
    totals: Counter[int] = Counter()
    ahead: Counter[int] = Counter()
    for (year, direction), total in years.items():
        totals[at := place_in(periods, date(year, 1, 1))] += total.events
        ahead[at] += total.events * (direction == "future")
    return _bars(periods, totals, ahead, lambda period: params.but(due=common(period, params.due)).url())


def _bars(
    periods: Sequence[Period], totals: Counter[int], ahead: Counter[int], url: Callable[[Period], str | None]
) -> list[Bar]:
    ticks = _ticks(periods)
    classes = dict(
        zip(ticks, label_classes(list(ticks.values()), [100 * at / len(periods) for at in ticks]), strict=True)
    )
    return [
        Bar(
            labels.period(period),
            ticks.get(at, ""),
            classes.get(at, ""),
            totals[at],
            ahead[at],
            url(period),
            not all(typed_ends(period)),
        )
        for at, period in enumerate(periods)
    ]


def label_classes(labels: Sequence[str], starts: Sequence[float]) -> list[str]:
    """For each label of an axis, the class that hides it where it would run into another or off the edge."""
    fits = []
    for width in PLOT_WIDTHS:
        needed = 100 * (max(map(len, labels), default=0) + 1.5) / width
        step = next((n for n in (1, 2, 4, 8) if all(b - a >= needed for a, b in pairwise(starts[::n]))), len(starts))
        fits.append({at for at in range(0, len(starts), step) if starts[at] + needed <= 100 + OVERHANG or not at})
    return ["" if at in fits[0] else "wide-only" if at in fits[1] else "never-shown" for at in range(len(starts))]


def _ticks(periods: Sequence[Period]) -> dict[int, str]:
    """Round years if there are several, and else every few bars."""
    years = {at: p.first_day.year for at, p in enumerate(periods) if p.first_day.timetuple().tm_yday == 1}
    years = {at: year for at, year in years.items() if year > 1 and periods[at].last_day < date.max}
    if len(years) >= min(3, len(periods)):
        steps = (1, 2, 5, 10, 20, 50, 100, 500, 1000)
        rounder = ({at: str(year) for at, year in years.items() if year % step == 0} for step in steps)
        return next(ticks for ticks in rounder if len(ticks) <= MOST_LABELS)
    every = range(0, len(periods), len(periods) // (MOST_LABELS - 3) + 1)
    return {at: labels.opening(periods[at]) for at in every if periods[at].first_day > date.min}
