"""A date on its own, as catalogues and people write it: `1987-03-02`, `8/14/62`, `März 1987`."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from ..core.records import Published
from .date_trimmings import ENGLISH_WEEKDAY, WEEKDAYS, bare_date
from .month_names import languages_of_month

DateOrder = Literal["dmy", "mdy", "ymd"]

FIRST_YEAR = 1000
"""The first year that is read as a date. Earlier ones are what software writes for "unknown"."""
LONGEST = 120
MILLISECONDS_A_DAY = 86_400_000
SPREADSHEET_EPOCH = date(1899, 12, 30)

_ISO = re.compile(r"(\d{4})(?:[-/. 年]\s?(\d\d?)(?:[-/. 月]\s?(\d\d?)[日.]?|月)?|年)?(?:[+-]\d\d:\d\d|T\d\d|Z)?")
_COMPACT = re.compile(
    r"(1[5-9]\d\d|2\d\d\d|3\d\d\d)(0\d|1[0-2])(?:([0-2]\d|3[01])(?:T?[0-2]\d[0-5]\d(?:[0-5]\d)?Z?)?)?"
)
_EPOCH = re.compile(r"-?\d{9,13}")
_NUMERIC = re.compile(r"(\d\d?)[-/. ]\s?(\d\d?)[-/. ]\s?'?(\d{4}|\d\d)\.?")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/. ](\d{4})")
_JAPANESE = re.compile(r"明治|大正|昭和|平成|令和|年|\([月火水木金土日]\)|^[MTSHR]\.?\d\d?[-/.年]")
# A year follows a preposition or a month; a bare 1850 may be tonnes.
_YEAR_IN_TEXT = re.compile(
    r"(?i)\b(?:in|by|since|until|till|of|from|year|before|after|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"[a-z]{0,6}\.?(?: \d\d?(?:st|nd|rd|th)?)?,?)\s(1[6-9]\d\d|20\d\d)\b(?![.,]\d)"
)


class WrittenDate(NamedTuple):
    """One way to read a written date. A year below 100 lacks its century."""

    year: int
    month: int | None = None
    day: int | None = None
    order: DateOrder | None = None
    """The order of parts that this reading assumes, if the spelling leaves it open."""

    def published(self, century: int = 0) -> Published:
        """The date as a publication date. Raises ValueError for a day that the calendar lacks."""
        day = date(century + self.year, self.month or 1, self.day or 1)
        return Published(day, "day" if self.day else "month" if self.month else "year")


@lru_cache(maxsize=100_000)
def readings(written: str, language: str = "") -> tuple[WrittenDate, ...]:
    """Every calendar date that the text could mean. The clock and time zones play no part.

    `language` decides a month's name that has two meanings; see `month_names.py`.
    """
    if len(written) > LONGEST:
        return ()
    text = _bare(written)
    if _JAPANESE.search(text):
        from .ja.dates.written import in_western_digits

        text = in_western_digits(text)
    if languages := languages_of_month(text, language):
        candidates = [reading for code in languages for reading in _with_month_name(text, code)]
    else:
        candidates = _candidates(text)
    possible = tuple(filter(_exists, candidates))
    if len(possible) > 1 and possible[0].order and possible[0].year > 99 and (named := ENGLISH_WEEKDAY.search(written)):
        weekday = named[1][:3].casefold()
        return tuple(one for one in possible if WEEKDAYS[one.published().first_day.weekday()] == weekday) or possible
    return possible


def is_written_in(written: str, language: str) -> bool:
    return bool(_with_month_name(_bare(written), language))


def fitting_orders(possible: Iterable[WrittenDate]) -> set[DateOrder]:
    """The orders in which a date can be read; empty if its spelling leaves none open."""
    return {reading.order for reading in possible if reading.order}


def in_order(possible: Sequence[WrittenDate], orders: Collection[DateOrder]) -> list[WrittenDate]:
    """The readings in one of the orders that a file allows or, failing any, all that put the year last."""
    usual = [reading for reading in possible if reading.order != "ymd"]
    return [reading for reading in possible if reading.order in orders] or usual


def years_mentioned(text: str) -> list[int]:
    return list(map(int, _YEAR_IN_TEXT.findall(text)))


def is_ambiguous(possible: Iterable[WrittenDate]) -> bool:
    """Whether the readings name different days. 03/03/2011 has two readings but one day."""
    return len({reading[:3] for reading in possible}) > 1


def clear_date(written: str, orders: Collection[DateOrder] = ()) -> Published | None:
    """The one date that a text names with its century, or None. `orders` are those that its file allows."""
    possible = in_order(readings(written), orders)
    if not possible or is_ambiguous(possible) or possible[0].year < FIRST_YEAR:
        return None
    return possible[0].published()


def day_of_serial(serial: float, epoch: date = SPREADSHEET_EPOCH) -> date:
    """The day that a spreadsheet's count of days falls in."""
    return epoch + timedelta(days=serial // 1)


def _bare(written: str) -> str:
    return bare_date(" ".join(unicodedata.normalize("NFKC", written).split()))


def _candidates(text: str) -> list[WrittenDate]:
    is_midnight_epoch = _EPOCH.fullmatch(text) and int(text) % MILLISECONDS_A_DAY == 0
    if not is_midnight_epoch and (parts := _ISO.fullmatch(text) or _COMPACT.fullmatch(text)):
        # Catalogues write an unknown day or month as 00.
        year, month, day = (int(part or 0) for part in parts.groups())
        unknown = year < FIRST_YEAR or (day and not month)
        return [] if unknown else [WrittenDate(year, month or None, day or None)]
    if _EPOCH.fullmatch(text):
        return _from_epoch(int(text))
    if parts := _NUMERIC.fullmatch(text):
        a, b, c = map(int, parts.groups())
        found = [WrittenDate(c, b, a, "dmy"), WrittenDate(c, a, b, "mdy")]
        if len(parts[3]) == 4:
            return found if c >= FIRST_YEAR else []
        return [*found, WrittenDate(a, b, c, "ymd")] if len(parts[1]) == 2 else found
    if parts := _MONTH_YEAR.fullmatch(text):
        return [WrittenDate(int(parts[2]), int(parts[1]))] if int(parts[2]) >= FIRST_YEAR else []
    return _with_month_name(text) if re.search(r"[^\W\d_]{3}", text) and re.search(r"\d\d", text) else []


def _from_epoch(count: int) -> list[WrittenDate]:
    """Seconds or milliseconds since 1970, which is how data frames write dates to JSON."""
    if count % MILLISECONDS_A_DAY == 0 and abs(count) < 2 * 10**9:
        return []  # a whole number of days in either unit
    in_milliseconds = abs(count) >= 10**11 or count % MILLISECONDS_A_DAY == 0
    day = date(1970, 1, 1) + timedelta((count if in_milliseconds else count * 1000) // MILLISECONDS_A_DAY)
    return [WrittenDate(day.year, day.month, day.day)]


@lru_cache(maxsize=100_000)
def _with_month_name(text: str, language: str = "") -> list[WrittenDate]:
    import dateparser

    # dateparser fills what is missing from a base date, so a part is real only if two bases agree on it.
    one, other = (
        dateparser.parse(
            text,
            languages=[language] if language else None,
            settings={"PARSERS": ["absolute-time"], "RELATIVE_BASE": base, "DATE_ORDER": "DMY"},
        )
        for base in (datetime(2000, 1, 1), datetime(2004, 12, 28))
    )
    if one is None or other is None or one.year != other.year:
        return []
    numbers = re.findall(r"\d+", text)
    if str(one.year) in numbers and one.year >= FIRST_YEAR:
        year = one.year
    elif numbers[-1] == f"{one.year % 100:02}" and (len(numbers) > 1 or int(numbers[0]) > 31):
        year = one.year % 100
    else:
        return []
    if one.month != other.month:
        return [WrittenDate(year)] if year >= FIRST_YEAR else []
    day = one.day if one.day == other.day and one.day in map(int, numbers[:-1] if year < 100 else numbers) else None
    # A number left over is a day that the month lacks, or a second date.
    return [WrittenDate(year, one.month, day)] if len(numbers) == (2 if day else 1) else []


def _exists(reading: WrittenDate) -> bool:
    if 0 in (reading.month, reading.day):
        return False
    try:
        reading.published(century=2000 if reading.year < 100 else 0)
    except ValueError:
        return False
    return True
