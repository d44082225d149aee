"""Publication dates. What one value leaves open is settled from its whole file, or not at all."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from ...core.records import Published
from ...files.input_file import InputFile
from ...files.rows import Reason
from ...language.written_dates import DateOrder, WrittenDate, day_of_serial, is_ambiguous, readings
from ..options import ReadOptions
from ..readers.base import Problem, Record, Remark
from .path_dates import FILE_NAME, FOLDER_NAME, date_in_name

NEARBY_YEARS = 10
"""A year in the text speaks for a century if it is this close to the publication year in it."""
CENTURIES = (2000, 1900, 1800, 1700, 1600)
DATE_LINE = timedelta(days=1)
"""How far ahead of today a publication date may be, as somewhere it is already tomorrow."""
FIRST_SURE_SERIAL = 25_569
"""A spreadsheet's count for 1970. R and Stata count days too, from 1970 and 1960, and have not come this far."""

_SERIAL = re.compile(r"(\d{5,6})(?:[.,]\d+)?")
# A year follows a preposition or a month; a bare 1850 may be tonnes.
_YEAR_IN_TEXT = re.compile(
    r"(?i)\b(?:in|by|since|until|till|of|from|year|before|after|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"[a-z]{0,6}\.?(?: \d\d?(?:st|nd|rd|th)?)?,?)\s(1[6-9]\d\d|20\d\d)\b(?![.,]\d)"
)


class DateEvidence(NamedTuple):
    orders: set[DateOrder]
    """The orders of day and month that fit every readable date in the file."""
    years: Counter[int]
    unsettled: Record | None
    """The first record whose date those orders still leave open."""
    has_serials: bool
    """Whether its five-digit dates can only be a spreadsheet's counts of days."""


class FileDating:
    """Dates the records of one file. `reread` gives them all again, and is used only if needed."""

    def __init__(self, file: InputFile, options: ReadOptions, reread: Callable[[], Iterable[Record]]) -> None:
        self._file = file
        self._options = options
        self._reread = reread
        self._latest = date.today() + DATE_LINE
        self._assumed_years: set[int] = set()
        self._took_serials = False

    def remarks(self) -> Iterator[Remark]:
        """What has been assumed so far."""
        if years := self._assumed_years:
            span = " to ".join(map(str, sorted({min(years), max(years)})))
            yield Remark(f"two-digit years were read as {span}. --century decides otherwise.")
        if self._took_serials:
            yield Remark("five-digit dates were read as a spreadsheet's count of days, in which 36526 is 2000-01-01.")

    def published(self, record: Record) -> Published | Problem:
        def problem(reason: Reason, message: str) -> Problem:
            return Problem(self._file.name, record.line, reason, message)

        if not record.date:
            return problem("no_publication_date", f"no publication date. {record.date_hint}")
        shown = record.date[:60]
        possible = list(readings(record.date)) or self._as_serial(record.date)
        if order := record.date_order or self._options.date_order:
            possible = [reading for reading in possible if reading.order in (order, None)]
        elif is_ambiguous(possible) and record.date_field in (FILE_NAME, FOLDER_NAME):
            possible = _in_order(possible, self._orders_of_neighbours(record))
            if is_ambiguous(possible):
                return problem(
                    "ambiguous_date",
                    f'"{shown}" in the {record.date_field} can be read in more than one order, and the names beside '
                    "it do not settle it. Give --date-order dmy or mdy.",
                )
        elif possible and possible[0].order:
            if doubt := self._evidence.unsettled:
                return problem(
                    "ambiguous_date",
                    f'"{doubt.date[:60]}" (line {doubt.line}) can be read in more than one order, and the file\'s '
                    "other dates do not settle it. Give --date-order dmy, mdy or ymd.",
                )
            possible = _in_order(possible, self._evidence.orders)
        published = self._with_century(possible[0]) if possible else None
        if published is None:
            return problem("unreadable_date", f'cannot read "{shown}" as a publication date. Write it as YYYY-MM-DD.')
        if published.first_day > self._latest:
            return problem("future_date", f'the publication date "{shown}" is in the future.')
        return published

    def _as_serial(self, written: str) -> list[WrittenDate]:
        if not ((serial := _SERIAL.fullmatch(written)) and self._evidence.has_serials):
            return []
        self._took_serials = True
        return [WrittenDate(*day_of_serial(int(serial[1])).timetuple()[:3])]

    def _orders_of_neighbours(self, record: Record) -> set[DateOrder]:
        path = self._file.path.absolute()
        named = next((part for part in (path, *path.parents) if date_in_name(part.name) == record.date), None)
        return _orders_in(named.parent, named.parent.stat().st_mtime_ns) if named else set()

    def _with_century(self, written: WrittenDate) -> Published | None:
        century = 0 if written.year >= 100 else self._options.century or self._century(written)
        try:
            return written.published(century)
        except ValueError:  # 29 February 1900
            return None

    def _century(self, written: WrittenDate) -> int:
        def mentions(century: int) -> int:
            year = century + written.year
            return sum(self._evidence.years[y] for y in range(year - NEARBY_YEARS, year + NEARBY_YEARS + 1))

        is_ahead = written.published(CENTURIES[0]).first_day > self._latest
        # Papers look back more than ahead, so a later century wins on a fraction of the evidence.
        enough = max(map(mentions, CENTURIES[is_ahead:])) / 4
        century = next(century for century in CENTURIES[is_ahead:] if mentions(century) >= enough)
        self._assumed_years.add(century + written.year)
        return century

    @cached_property
    def _evidence(self) -> DateEvidence:
        orders: set[DateOrder] = {"dmy", "mdy", "ymd"}
        years: Counter[int] = Counter()
        first_parts, last_parts = set[int](), set[int]()
        open_dates: dict[str, Record] = {}
        largest_number = 0
        for record in self._reread():
            if serial := _SERIAL.fullmatch(record.date):
                largest_number = max(largest_number, int(serial[1]), 10 ** (len(serial[1]) - 1))
            possible = readings(record.date)
            fitting = {reading.order for reading in possible if reading.order and not record.date_order}
            if len(fitting) > 1:
                open_dates.setdefault(str(possible), replace(record, title="", text=""))
            orders &= fitting or orders
            for reading in possible:
                (first_parts if reading.order == "ymd" else last_parts).add(reading.year % 100)
            if possible and possible[0].year < 100:
                years.update(map(int, _YEAR_IN_TEXT.findall(f"{record.title}\n{record.text}")))
            elif possible:
                years[possible[0].year] += 1
        # A two-digit year seldom comes first. That stays open only if the first part varies less than the last.
        if len(orders) > 1 and not (first_parts and _spread(first_parts) < _spread(last_parts)):
            orders.discard("ymd")
        unsettled = (record for record in open_dates.values() if is_ambiguous(_in_order(readings(record.date), orders)))
        # Six digits are no count. Beside them, five are a date such as 020387 that has lost its zero.
        return DateEvidence(orders, years, next(unsettled, None), FIRST_SURE_SERIAL <= largest_number < 100_000)


@lru_cache(maxsize=16)
def _orders_in(folder: Path, last_changed: int) -> set[DateOrder]:
    """The orders of day and month that fit every name in a folder. `last_changed` only keeps the cache fresh."""
    orders: set[DateOrder] = {"dmy", "mdy"}
    for path in folder.iterdir():
        orders &= {reading.order for reading in readings(date_in_name(path.name)) if reading.order} or orders
    return orders


def _in_order(possible: Sequence[WrittenDate], orders: set[DateOrder]) -> list[WrittenDate]:
    usual = [reading for reading in possible if reading.order != "ymd"]
    return [reading for reading in possible if reading.order in orders] or usual


def _spread(years: set[int]) -> int:
    """The span of some two-digit years, which may cross a century's end."""
    return min(max(shifted) - min(shifted) for shifted in (years, {(year + 50) % 100 for year in years}))
