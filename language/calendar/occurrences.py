"""What comes round again: a month, day or season in each year, and a year's last digits in each century."""

from collections.abc import Callable
from datetime import date, timedelta

from ...core.records import Period
from .units import Reading, shift

_FIRST_MONTHS = {"SP": 3, "SU": 6, "FA": 9, "WI": 12}

InYear = Callable[[int], Reading]


def period_in(in_year: InYear, year: int) -> Period:
    period = in_year(year).period
    assert period is not None
    return period


def years_around(in_year: InYear, day: date) -> tuple[int, int]:
    """The years of the latest occurrence begun by `day`, and of the first not yet over."""
    first, last, _ = period_in(in_year, day.year)
    if day < first:
        return day.year - 1, day.year - (day <= period_in(in_year, day.year - 1).last_day if day.month < 3 else 0)
    return day.year, day.year + (day > last)


def next_weekday(day: date, number: int, *, ahead: bool = True) -> date:
    """The nearest day of this weekday, 0 for Monday, strictly after or before `day`."""
    if ahead:
        return day + timedelta((number - day.weekday() - 1) % 7 + 1)
    return day - timedelta((day.weekday() - number - 1) % 7 + 1)


def nth_weekday(year: int, month: int, number: int, nth: int) -> date:
    """A month's first, second or later day of this weekday; with -1, its last. ValueError if there is none."""
    first, last, _ = Period.of_month(year, month)
    if nth < 0:
        return next_weekday(last + timedelta(1), number, ahead=False)
    return first.replace(day=(number - first.weekday()) % 7 + 7 * nth - 6)


def season_of(code: str, year: int) -> Reading:
    """A season's period in a year. A winter bears the year in which it begins."""
    first = date(year, _FIRST_MONTHS[code], 1)
    return Reading(f"{year:04}-{code}", Period(first, shift(first, "month", 3) - timedelta(1)), "season")


def dated_season(code: str, year: int) -> Reading:
    """The winter of 1994 may be either end of that year, so its period covers both, roughly."""
    if code == "WI":
        return Reading(f"{year:04}-WI", Period.of_year(year)._replace(modifier="around"), "season")
    return season_of(code, year)


def nearest_year(two_digits: int, near: int, *, ahead: int) -> int:
    """The latest year with this ending that is at most `ahead` years after `near`."""
    latest = near + ahead
    return latest - (latest - two_digits) % 100
