"""Cutting time into calendar stretches, which a facet counts, a chart draws and a filter can name."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import islice
from operator import attrgetter

from ...core.records import Period

DAY = timedelta(days=1)
MONTHS_IN_UNITS = (1, 3, 12, 24, 60, 120, 300, 600, 1200, 6000, 12_000, 120_000)
FAR_UNITS = (3, 12, 12, 60, 120, 120, 120, 600, 600)
"""Months in each further stretch, so that next year and the next century both get room."""
FIRST_DAY = date(1000, 1, 1)
"""The earliest day that can be typed."""
MOST_COLUMNS, MOST_ROWS = 13, 11
"""Stretches of publication, and even stretches of deadlines, which the chart and the facets beside it share."""
MOST_UNPLACED = 1 / 3
"""The share of results whose dates may be too vague for a chart, before it is made coarser to hold them."""
_FIRST_DAY = attrgetter("first_day")


def stretches(first: date, last: date, most: int, *, finest: int = 0) -> list[Period]:
    """The finest even stretches, of at least `finest` months, of which `most` cover these days."""
    units = [] if finest else [_days(first, last), _weeks(first, last)]
    units += [_months(first, last, months) for months in MONTHS_IN_UNITS if months >= finest]
    return next(some for unit in units if len(some := list(islice(unit, most + 1))) <= most)


def publication_stretches(published: Mapping[Period, int], most: int = MOST_COLUMNS) -> list[Period]:
    """Even stretches for results counted by publication date. A few vague dates may fit none: see `place_whole`."""
    enough = (1 - MOST_UNPLACED) * sum(published.values())
    by_precision = ([own for own in published if _length(own) <= days] for days in (0, 31, date.max.toordinal()))
    usual = next(some for some in by_precision if sum(published[own] for own in some) >= enough)
    fine = _covering(usual, most)
    return fine if _length(fine[0]) + 3 < max(map(_length, published)) else _covering(published, most)


def _covering(published: Collection[Period], most: int) -> list[Period]:
    days = max(map(_length, published))
    finest = 12 if days > 31 else 1 if days else 0
    return stretches(min(published).first_day, max(period.last_day for period in published), most, finest=finest)


def _length(period: Period) -> int:
    return (period.last_day - period.first_day).days


def deadline_stretches(
    ends: Counter[date], columns: Sequence[Period], *, finest: int = 0
) -> tuple[list[Period], list[Period]]:
    """Even stretches for the deadlines in the near future, then ever longer ones for those beyond.

    `columns` are the stretches of publication. Up to a year, no stretch is shorter than they are.
    """
    published = Period(columns[0].first_day, columns[-1].last_day)
    finest = max(finest, min(_length(columns[0]) // 27, 12))
    days = sorted(ends.elements())
    horizon = published.last_day.toordinal() + _length(published) // 5
    last_near = max((day for day in ends if day.toordinal() <= horizon), default=days[len(days) // 4])
    near = stretches(days[0], last_near, MOST_ROWS, finest=finest)
    beyond = [day for day in ends if day > near[-1].last_day]
    far = [period for period in _widening(near[-1]) if any(period[0] <= day <= period[1] for day in beyond)]
    return near, far


def _widening(previous: Period) -> Iterator[Period]:
    """Longer and longer stretches, from the end of this one to the end of time."""
    after, length = previous.last_day, previous.last_day - previous.first_day
    # After months, the rest of their year is a stretch even if it is no longer, so that whole years can follow.
    shortest = length + 3 * DAY * (1 if length.days > 360 else -1)
    for months in FAR_UNITS:
        if after < date.max and (end := _holding(after + DAY, months).last_day) - after > shortest:
            yield Period(after + DAY, end)
            after = end
    if after < date.max:
        yield Period(after + DAY, date.max)


def place_in(periods: Sequence[Period], day: date) -> int:
    """The index of the period that holds the day, among periods in order."""
    return bisect_right(periods, day, key=_FIRST_DAY) - 1


def place_whole(periods: Sequence[Period], published: Period) -> int | None:
    """The index of the period that holds all of a publication date, or None if none does."""
    at = place_in(periods, published.first_day)
    return at if at >= 0 and published.last_day <= periods[at].last_day else None


def common(period: Period, other: Period | None) -> Period:
    """The overlap of two periods, or `period` itself if they have none."""
    if other is None or not period.overlaps(other):
        return period
    return Period(max(period.first_day, other.first_day), min(period.last_day, other.last_day))


def typed_ends(period: Period | None) -> tuple[str, str]:
    """A period's two ends as one would type them. An open end is empty."""
    if period is None:
        return "", ""
    ends = period.label().split("/")
    return ends[0] * (period.first_day >= FIRST_DAY), ends[-1] * (period.last_day < date.max)


def typed(period: Period) -> str:
    first, last = typed_ends(period)
    return first if first == last else f"{first}..{last}"


def _holding(day: date, months: int) -> Period:
    start = (12 * day.year + day.month - 1) // months * months
    (first_year, first), (last_year, last) = divmod(max(start, 12), 12), divmod(min(start + months, 120_000) - 1, 12)
    return Period(date(first_year, first + 1, 1), Period.of_month(last_year, last + 1).last_day)


def _months(first: date, last: date, months: int) -> Iterator[Period]:
    yield (period := _holding(first, months))
    while period.last_day < last:
        yield (period := _holding(period.last_day + DAY, months))


def _weeks(first: date, last: date) -> Iterator[Period]:
    """Weeks, four to a month, so that none straddles two months."""
    for month in _months(first, last, 1):
        for day in (1, 8, 15, 22):
            start = month.first_day.replace(day=day)
            week = Period(start, month.last_day if day == 22 else start + 6 * DAY)
            if week.overlaps(Period(first, last)):
                yield week


def _days(first: date, last: date) -> Iterator[Period]:
    return (Period(day := first + n * DAY, day) for n in range((last - first).days + 1))
