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
