"""A period as a user types it, in an option or in a cell of a sheet."""

import re
from datetime import date

from ..core.errors import UsageError
from ..core.records import Period
from .written_dates import FIRST_YEAR, is_ambiguous, readings

When = str | date | int
"""A day, or a period as `parse_period` reads it."""

_RANGE = re.compile(r"(.*?)\s*(?:\.\.|\sto\s|–|(?<=\d{4})[-/](?=\d{4})|(?<=-\d\d)/(?=\d{4}-))\s*(.*)")


def parse_period(when: When) -> Period:
    """`2030`, `2030-05`, `May 2030`, `2030s`, or a range such as `2020..2030`, `2030..` or `..2030`."""
    text = " ".join(str(when).split())
    ends = _RANGE.fullmatch(text)
    if not ends or not any(ends.groups()):
        return _single_period(text)
    first = _single_period(ends[1]).first_day if ends[1] else date.min
    last = _single_period(ends[2]).last_day if ends[2] else date.max
    if first > last:
        raise UsageError(f'The period "{text}" ends before it starts.')
    return Period(first, last)


def _single_period(text: str) -> Period:
    if decade := re.fullmatch(r"(?:the )?([1-9]\d\d0)['’]?s", text.lower()):
        return Period(date(int(decade[1]), 1, 1), date(int(decade[1]) + 9, 12, 31))
    possible = readings(text)
    if not possible or possible[0].year < FIRST_YEAR:
        raise UsageError(f'Cannot read "{text}" as a date. Write it as YYYY, YYYY-MM or YYYY-MM-DD.')
    if is_ambiguous(possible):
        raise UsageError(f'"{text}" could be day or month first. Write it as YYYY-MM-DD.')
    written = possible[0].published()
    return Period(written.first_day, written.last_day)
