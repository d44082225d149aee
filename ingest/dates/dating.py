"""Publication dates. What one value leaves open is settled from its whole file, or not at all."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property, lru_cache
from pathlib import Path

from ...core.records import Published
from ...files.input_file import InputFile
from ...files.rows import Reason
from ...language.identification import identify_text
from ...language.month_names import READ_AS, SHARED_MONTH, languages_of_month
from ...language.written_dates import (
    DateOrder,
    WrittenDate,
    day_of_serial,
    fitting_orders,
    in_order,
    is_ambiguous,
    readings,
)
from ..options import ReadOptions
from ..readers.base import Problem, Record, Remark
from .bylines import DISPUTED
from .evidence import FIRST_DAYS, SERIAL, ZERO_DAYS, DateEvidence, gather
from .path_dates import FILE_NAME, FOLDER_NAME, date_in_name

CENTURIES = (2000, 1900, 1800, 1700, 1600)
DATE_LINE = timedelta(days=1)
"""How far ahead of today a publication date may be, as somewhere it is already tomorrow."""
FIRST_SURE_SERIAL = 25_569
"""A spreadsheet's count for 1970. R and Stata count days too, from 1970 and 1960, and have not come this far."""
OTHER_EPOCHS = (date(1960, 1, 1), date(1970, 1, 1))
STRAY_YEARS = 5
"""A date that may stand for none is believed if the table's other dates come this close to it."""

_SPELT_OUT = re.compile(r"\d\d? [^\W\d_]{4,} \d{4}")


class UndatedError(Exception):
    """Why a record has no date."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class FileDating:
    """Dates the records of one file. `reread` gives them all again, and is used only if needed."""

    def __init__(self, file: InputFile, options: ReadOptions, reread: Callable[[], Iterable[Record]]) -> None:
        self.is_table = False
        """Whether the dates come from a column, where a program may have filled the empty cells."""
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
            yield Remark("bare numbers were read as a spreadsheet's count of days, in which 36526 is 2000-01-01.")

    def published(self, record: Record) -> Published | Problem:
        try:
            return self._published(record, f'"{record.date[:60]}"')
        except UndatedError as error:
            return Problem(self._file.name, record.line, error.reason, str(error))

    def _published(self, record: Record, shown: str) -> Published:
        if not record.date:
            raise UndatedError("no_publication_date", f"no publication date. {record.date_hint}")
        if record.date_field == DISPUTED:
            advice = (
                'Put the right one in the file\'s name as YYYY-MM-DD, or on a line such as "Published: 2 March 1987".'
            )
            raise UndatedError("ambiguous_date", f"{record.date}, and either may be the publication date. {advice}")
        possible = self._in_order(record, self._as_serial(record.date) or self._in_language(record, shown), shown)
        published = self._with_century(possible[0]) if possible else None
        if published is None:
            raise UndatedError("unreadable_date", f"cannot read {shown} as a publication date. Write it as YYYY-MM-DD.")
        if published.first_day > self._latest:
            raise UndatedError("future_date", f"the publication date {shown} is in the future.")
        if self.is_table and self._stands_for_none(record.date, published):
            raise UndatedError(
                "no_publication_date",
                f"{shown} is what programs write for an empty date, and the table has no other date near it. "
                f"If it is meant, write it as {published.first_day.day} {published.first_day:%B %Y}.",
            )
        return published

    def _in_language(self, record: Record, shown: str) -> Sequence[WrittenDate]:
        if not SHARED_MONTH.search(record.date):
            return readings(record.date)
        own = identify_text(f"{record.title}\n{record.text}")
        language = READ_AS.get(own) or self._language
        if len(languages_of_month(record.date, language)) > 1 and readings(record.date):
            raise UndatedError(
                "ambiguous_date",
                f"{shown} names one month in Croatian and the next in Polish or Czech, and neither the text nor the "
                "file's other dates show which is meant. Write it as YYYY-MM-DD.",
            )
        return readings(record.date, language)

    def _in_order(self, record: Record, possible: Sequence[WrittenDate], shown: str) -> Sequence[WrittenDate]:
        if order := record.date_order or self._options.date_order:
            return [reading for reading in possible if reading.order in (order, None)]
        if is_ambiguous(possible) and record.date_field in (FILE_NAME, FOLDER_NAME):
            if is_ambiguous(possible := in_order(possible, self._orders_of_neighbours(record))):
                raise UndatedError(
                    "ambiguous_date",
                    f"{shown} in the {record.date_field} can be read in more than one order, and the names beside "
                    "it do not settle it. Give --date-order dmy or mdy.",
                )
        elif possible and possible[0].order:
            if doubt := self._evidence.unsettled:
                raise UndatedError(
                    "ambiguous_date",
                    f'"{doubt.date[:60]}" (line {doubt.line}) can be read in more than one order, and the file\'s '
                    "other dates do not settle it. Give --date-order dmy, mdy or ymd.",
                )
            return in_order(possible, self._evidence.orders)
        return possible

    def _as_serial(self, written: str) -> list[WrittenDate]:
        """A bare number as a spreadsheet's count of days; empty if it is a year or nothing."""
        if not (serial := SERIAL.fullmatch(written)) or (len(serial[1]) == 4 and not self.is_table):
            return []
        count = int(serial[1])
        if not self._counts or (count <= self._latest.year and min(self._counts) > 2 * self._latest.year):
            return []
        if count <= self._latest.year or not self._are_a_spreadsheets:
            rival = "a year" if count <= self._latest.year else "a count from 1960 or 1970, as in Stata and R"
            advice = "." if count <= self._latest.year else ", or give --century 1900 if they are a spreadsheet's."
            raise UndatedError(
                "ambiguous_date",
                f"a number such as {count} may be a spreadsheet's count of days, and so {day_of_serial(count)}, or "
                f"{rival}. Write the dates as YYYY-MM-DD{advice}",
            )
        self._took_serials = True
        return [WrittenDate(*day_of_serial(count).timetuple()[:3])]

    @cached_property
    def _counts(self) -> list[int]:
        """The file's dates that can only be counts of days."""
        numbers = self._evidence.numbers
        if any(len(number) == 6 or number.startswith("0") for number in numbers):
            return []  # six digits are no count, and beside them five are a date such as 020387 without its zero
        counts = [int(number) for number in numbers if int(number) > self._latest.year and number != "9999"]
        # Among years, a stray number of four digits is a slip of the finger.
        return counts if max(counts, default=0) > 9999 or 2 * len(counts) > len(numbers) else []

    @cached_property
    def _are_a_spreadsheets(self) -> bool:
        largest, mentions = max(self._counts), self._evidence.mentions
        if largest >= FIRST_SURE_SERIAL or self._options.century == 1900:
            return True
        middle = sorted(self._counts)[len(self._counts) // 2]
        rivals = (
            day_of_serial(middle, epoch).year for epoch in OTHER_EPOCHS if day_of_serial(largest, epoch) <= self._latest
        )
        return mentions(day_of_serial(middle).year) > 2 * max(map(mentions, rivals), default=-1)

    def _stands_for_none(self, written: str, published: Published) -> bool:
        day = published.first_day
        parts, is_day = (day.year, day.month, day.day), published.precision == "day"
        is_zero = (is_day and parts in ZERO_DAYS) or "1900-01-00" in written
        if not (is_zero or (is_day and parts in FIRST_DAYS)) or _SPELT_OUT.fullmatch(written):
            return False
        years = self._evidence.dated_years
        if is_zero:
            return not any(abs(year - day.year) <= STRAY_YEARS for year in years)
        return bool(years) and not min(years) - STRAY_YEARS <= day.year <= max(years) + STRAY_YEARS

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
            return self._evidence.mentions(century + written.year)

        is_ahead = written.published(CENTURIES[0]).first_day > self._latest
        # Papers look back more than ahead, so a later century wins on a fraction of the evidence.
        enough = max(map(mentions, CENTURIES[is_ahead:])) / 4
        century = next(century for century in CENTURIES[is_ahead:] if mentions(century) >= enough)
        self._assumed_years.add(century + written.year)
        return century

    @cached_property
    def _evidence(self) -> DateEvidence:
        return gather(self._reread())

    @cached_property
    def _language(self) -> str:
        return self._evidence.language()


@lru_cache(maxsize=16)
def _orders_in(folder: Path, last_changed: int) -> set[DateOrder]:
    """The orders of day and month that fit every name in a folder. `last_changed` only keeps the cache fresh."""
    orders: set[DateOrder] = {"dmy", "mdy"}
    for path in folder.iterdir():
        orders &= fitting_orders(readings(date_in_name(path.name))) or orders
    return orders
