"""Calendar units: counting in them, and the value and period of each."""

from calendar import isleap
from collections.abc import Callable
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from ...core.records import Direction, Period, TimexType

CLOCK_UNITS = ("second", "minute", "hour")
DAYS_IN = {"day": 1, "week": 7, "weekend": 7, "fortnight": 14}
MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12, "decade": 120, "century": 1200}
UNKNOWN_VALUES = {
    "day": "XXXX-XX-XX",
    "week": "XXXX-WXX",
    "weekend": "XXXX-WXX-WE",
    "fortnight": "XXXX-WXX",
    "month": "XXXX-XX",
    "quarter": "XXXX-QX",
    "half": "XXXX-HX",
    "year": "XXXX",
    "decade": "XXX",
    "century": "XX",
}
_VALUES: dict[str, Callable[[int, int], str]] = {
    "month": lambda year, month: f"{year:04}-{month + 1:02}",
    "quarter": lambda year, month: f"{year:04}-Q{month // 3 + 1}",
    "half": lambda year, month: f"{year:04}-H{month // 6 + 1}",
    "year": lambda year, _: f"{year:04}",
    "decade": lambda year, _: f"{year // 10:03}",
    "century": lambda year, _: f"{year // 100:02}",
}
"""From a year and its month, counted from 0."""


class Reading(NamedTuple):
    """The value and period that a date rule reads from its words."""

    value: str
    period: Period | None = None
    unit: str = ""
    """The calendar unit that the period is one of. Only a date that has one can anchor another."""
    lean: Direction | None = None
    """The way the words themselves point. It counts only where the period does not settle the matter."""
    type: TimexType = "DATE"


def shift(day: date, unit: str, count: int) -> date:
    """The same day `count` units on, or the month's last where it is too short."""
    if unit in DAYS_IN:
        return day + timedelta(DAYS_IN[unit] * count)
    year, month = divmod(day.year * 12 + day.month - 1 + MONTHS_IN[unit] * count, 12)
    return date(year, month + 1, min(day.day, _days_in(year, month + 1)))


@lru_cache(maxsize=8192)
def unit_at(unit: str, day: date, count: int = 0) -> Reading:
    """The unit that holds `day`, or the one `count` units on. Weeks are ISO weeks, from Monday."""
    day = shift(day, unit, count) if count else day
    if unit == "day":
        return Reading(day.isoformat(), Period(day, day), unit)
    if unit in DAYS_IN:
        return _week_of(day, unit)
    months = MONTHS_IN[unit]
    year, month = divmod((day.year * 12 + day.month - 1) // months * months, 12)
    first = date(year, month + 1, 1)
    value = _VALUES[unit](year, month)
    year, month = divmod(year * 12 + month + months - 1, 12)
    return Reading(value, Period(first, date(year, month + 1, _days_in(year, month + 1))), unit)


def _days_in(year: int, month: int) -> int:
    return 28 + isleap(year) if month == 2 else 30 if month in (4, 6, 9, 11) else 31


def _week_of(day: date, unit: str) -> Reading:
    year, week, weekday = day.isocalendar()
    sunday = day + timedelta(7 - weekday)
    if unit == "weekend":
        return Reading(f"{year:04}-W{week:02}-WE", Period(sunday - timedelta(1), sunday), unit)
    return Reading(f"{year:04}-W{week:02}", Period(sunday - timedelta(6), sunday), "week")


@lru_cache(maxsize=4096)
def month_of(month: int, year: int) -> Reading:
    return unit_at("month", date(year, month, 1))


@lru_cache(maxsize=16384)
def day_of(month: int, day: int, year: int) -> Reading:
    return unit_at("day", date(year, month, day))


@lru_cache(maxsize=1024)
def whole_year(year: int) -> Reading:
    return unit_at("year", date(year, 1, 1))


def unknown(unit: str, lean: Direction | None = None) -> Reading:
    """A unit that is counted from a day which nobody gave."""
    return Reading(UNKNOWN_VALUES[unit], lean=lean)


def leaning(reading: Reading, lean: Direction | None) -> Reading:
    return Reading(reading.value, reading.period, reading.unit, lean, reading.type)


def doubtful(reading: Reading) -> Reading:
    """A best guess: good enough for a value, and not sure enough to show as a period."""
    return Reading(reading.value, None, reading.unit, None, reading.type)


def approximate(reading: Reading) -> Reading:
    if reading.period is None:
        return reading
    return reading._replace(period=reading.period._replace(modifier="around"))


def lean_of(count: int) -> Direction | None:
    """The direction of a step of `count` units."""
    return "future" if count > 0 else "past" if count < 0 else None
