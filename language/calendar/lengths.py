"""Lengths of time and their TIMEX3 values."""

from functools import lru_cache

from .units import CLOCK_UNITS, Reading

_LETTERS = {"second": "TS", "minute": "TM", "hour": "TH", "day": "D", "week": "W", "month": "M"}
_LETTERS |= {"quarter": "Q", "year": "Y", "fortnight": "W", "decade": "DE", "century": "CE"}
_HALVES = {"day": ("hour", 24), "hour": ("minute", 60), "minute": ("second", 60)}
_SMALLER = {"century": ("year", 100), "decade": ("year", 10), "fortnight": ("week", 2)}
_FRACTIONS = {"year": ("month", 12), "quarter": ("month", 3), "month": ("day", 30), "week": ("day", 7)}


def in_whole_units(count: float, unit: str) -> tuple[int, str]:
    """Two decades as 20 years, and a year and a half as 18 months."""
    if unit in _SMALLER:
        unit, factor = _SMALLER[unit]
        count *= factor
    if count % 1 and unit in _FRACTIONS:
        unit, factor = _FRACTIONS[unit]
        count *= factor
    return round(count), unit


@lru_cache(maxsize=2048)
def duration(count: float | None, unit: str) -> Reading:
    return Reading(length_value(count, unit), type="DURATION")


def length_value(count: float | None, unit: str) -> str:
    """P5Y, PT2H, or PXY for a number of years that is not given."""
    if count is not None:
        if count % 1 and unit in _HALVES:
            unit, factor = _HALVES[unit]
            count *= factor
        count, unit = in_whole_units(count, unit)
    letters, number = _LETTERS[unit], "X" if count is None else count
    return f"PT{number}{letters[1]}" if unit in CLOCK_UNITS else f"P{number}{letters}"
