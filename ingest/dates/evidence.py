"""What all the records of a file show about a date that one of them leaves open."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ...language.month_names import LANGUAGES
from ...language.written_dates import (
    DateOrder,
    fitting_orders,
    in_order,
    is_ambiguous,
    is_written_in,
    readings,
    years_mentioned,
)
from ..readers.base import Record

NEARBY_YEARS = 10
"""A year in the text speaks for a publication year that is this close to it."""
SERIAL = re.compile(r"(\d{4,6})(?:[.,]\d+)?")
ZERO_DAYS = {(1899, 12, 30), (1899, 12, 31)}
"""What a spreadsheet or database makes of an empty date."""
FIRST_DAYS = {(year, 1, 1) for year in (1601, 1753, 1900, 1904, 1970)}
"""Where other programs start counting. Catalogues also write them for the year alone."""

_WORD = re.compile(r"[^\W\d_]{3,}")


class DateEvidence(NamedTuple):
    orders: set[DateOrder]
    """The orders of day and month that fit every readable date in the file."""
    unsettled: Record | None
    """The first record whose date those orders still leave open."""
    years: Counter[int]
    """The years of its whole dates, and those that the other records' texts mention."""
    dated_years: set[int]
    """The years of its whole dates, leaving out any that may stand for no date."""
    numbers: set[str]
    """The dates that are bare numbers of four to six digits."""
    worded: dict[str, str]
    """For each word in its dates, one date that has it."""

    def mentions(self, year: int) -> int:
        return sum(self.years[near] for near in range(year - NEARBY_YEARS, year + NEARBY_YEARS + 1))

    def language(self) -> str:
        """Of the languages that share month names, the one that all the file's dates are written in; or empty."""
        fitting = [code for code in LANGUAGES if all(is_written_in(one, code) for one in self.worded.values())]
        return fitting[0] if len(fitting) == 1 else ""


def gather(records: Iterable[Record]) -> DateEvidence:
    orders: set[DateOrder] = {"dmy", "mdy", "ymd"}
    found = DateEvidence(orders, None, Counter(), set(), set(), {})
    first_parts, last_parts = set[int](), set[int]()
    open_dates: dict[str, Record] = {}
    for record in records:
        if serial := SERIAL.fullmatch(record.date):
            found.numbers.add(serial[1])
        possible = readings(record.date)
        if not record.date_order:
            orders &= fitting_orders(possible) or orders
            if len(fitting_orders(possible)) > 1:
                open_dates.setdefault(str(possible), replace(record, title="", text=""))
        for reading in possible:
            (first_parts if reading.order == "ymd" else last_parts).add(reading.year % 100)
        if serial or (possible and possible[0].year < 100):
            found.years.update(years_mentioned(f"{record.title}\n{record.text}"))
        elif possible:
            found.years[possible[0].year] += 1
        if possible and possible[0].year >= 100 and not any(one[:3] in ZERO_DAYS | FIRST_DAYS for one in possible):
            found.dated_years.update([possible[0].year] * ("1900-01-00" not in record.date))
            found.worded.update(dict.fromkeys(_WORD.findall(record.date), record.date))
    # A two-digit year seldom comes first. That stays open only if the first part varies less than the last.
    if len(orders) > 1 and not (first_parts and _spread(first_parts) < _spread(last_parts)):
        orders.discard("ymd")
    unsettled = (record for record in open_dates.values() if is_ambiguous(in_order(readings(record.date), orders)))
    return found._replace(unsettled=next(unsettled, None))


def _spread(years: set[int]) -> int:
    """The span of some two-digit years, which may cross a century's end."""
    return min(max(shifted) - min(shifted) for shifted in (years, {(year + 50) % 100 for year in years}))
