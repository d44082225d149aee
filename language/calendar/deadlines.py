"""The years of a decade or century that a prediction can mean."""

from datetime import date

from ...core.records import Modifier, Period

_TENTHS: dict[Modifier | None, tuple[int, int]] = {"early": (0, 4), "mid": (4, 7)}


def part_due(period: Period, part: Modifier | None) -> Period:
    """The years meant by "by" with a part of a decade or century: its last year for "by the end of"."""
    first, last = period.first_day.year, period.last_day.year
    if last - first not in (9, 99) or part not in ("early", "mid", "late"):
        return period
    if part == "late":
        return Period.of_year(last)
    start, end = (first + (last - first + 1) * tenths // 10 for tenths in _TENTHS[part])
    return Period(date(start, 1, 1), date(end - 1, 12, 31))


def still_ahead(period: Period, today: date) -> Period:
    """A decade or century without the years that are over."""
    is_under_way = period.first_day.year < today.year <= period.last_day.year
    is_long = period.last_day.year - period.first_day.year > 2
    return period._replace(first_day=date(today.year, 1, 1)) if is_under_way and is_long else period
