"""Counts over time as bars: articles, and events. Both directions are in per cent."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ..core.records import Period
from . import labels
from .entries import Entry
from .filters import publication_stretches
from .params import Ask
from .periods import DAY, common, place_in, stretches, typed_ends

if TYPE_CHECKING:
    from ..retrieval.events.timeline import Event

MOST_LABELS = 10
PLOT_WIDTHS = (38, 86)
"""In characters of a label: on a phone, and at the least on anything wider."""
OVERHANG = 6
YEARS_BACK, YEARS_AHEAD = 24, 12
"""From where the reader stands. Events beyond are gathered into one bar at each end."""


class Bar(NamedTuple):
    period: str
    tick: str
    """Empty where there is no room for one."""
    room: str
    total: int
    ahead: int
    """How much of the total lies in the future."""
    url: str | None
    gathers: bool
    """Whether it holds all that lies beyond its end of the chart."""


def article_bars(counts: Iterable[tuple[Period, int]], most: int, ask: Ask | None = None) -> list[Bar]:
    """Of at least one article. With `ask`, each bar narrows that to its own time."""
    published = list(counts)
    periods = publication_stretches((period for period, _ in published), most)
    totals: Counter[int] = Counter()
    for period, count in published:
        totals[place_in(periods, period.first_day)] += count
    return _bars(
        periods, totals, Counter(), lambda p: ask.but(published=common(p, ask.published)).url() if ask else None
    )


def event_bars(entries: Sequence[Entry[Event]], now: int, ask: Ask) -> list[Bar]:
    years = [entry.row.year for entry in entries]
    first, last = min(years), max(years)
    start, end = max(first, now - YEARS_BACK), min(last, now + YEARS_AHEAD)
    if ask.due or start > end or last - first <= YEARS_BACK + YEARS_AHEAD:
        start, end = first, last
    periods = stretches(date(start, 1, 1), date(end, 12, 31), YEARS_BACK + YEARS_AHEAD + 1, finest=12)
    periods[:0] = [Period(date.min, periods[0].first_day - DAY)] if first < start else []
    periods += [Period(periods[-1].last_day + DAY, date.max)] if last > end else []
    places = [place_in(periods, date(year, 1, 1)) for year in years]
    ahead = Counter(at for at, entry in zip(places, entries, strict=True) if entry.row.direction == "future")
    due = ask.due if isinstance(ask.due, Period) else None
    return _bars(periods, Counter(places), ahead, lambda period: ask.but(due=common(period, due)).url())


def _bars(
    periods: Sequence[Period], totals: Counter[int], ahead: Counter[int], url: Callable[[Period], str | None]
) -> list[Bar]:
    ticks = _ticks(periods)
    rooms = dict(zip(ticks, room_for(list(ticks.values()), [100 * at / len(periods) for at in ticks]), strict=True))
    return [
        Bar(
            labels.period(period),
            ticks.get(at, ""),
            rooms.get(at, ""),
            totals[at],
            ahead[at],
            url(period),
            not all(typed_ends(period)),
        )
        for at, period in enumerate(periods)
    ]


def room_for(labels: Sequence[str], starts: Sequence[float]) -> list[str]:
    """For each label of an axis, the class that hides it where it would run into another or off the edge."""
    fits = []
    for width in PLOT_WIDTHS:
        needed = 100 * (max(map(len, labels), default=0) + 1.5) / width
        step = next((n for n in (1, 2, 4, 8) if all(b - a >= needed for a, b in pairwise(starts[::n]))), len(starts))
        fits.append({at for at in range(0, len(starts), step) if starts[at] + needed <= 100 + OVERHANG or not at})
    return ["" if at in fits[0] else "if-room" if at in fits[1] else "no-room" for at in range(len(starts))]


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
