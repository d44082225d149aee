"""Date cells that hold more, or something else, than was typed into them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from html import unescape

from ..language.written_dates import years_mentioned

MONTHS = 12
FEWEST_CONVERTED = 3
"""Fewer date cells may well all fall early in their months by chance."""
TYPED_YEARS = range(1600, 2040)
"""Counts of days that may be a year typed into a date cell. They fall in 1904 and 1905."""
NEAR_YEARS, FAR_YEARS = 10, 30

_BUILT_IN = {"my": [b"17"], "y": []}
_FORMAT = re.compile(rb"<(?:\w+:)?numFmt\s[^<>]*>")
_NO_PART = re.compile(r'"[^"]*"|\[[^][]*\]|\\.')
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b")
_TYPED = re.compile(r"\s*(\d\d?)[-./](\d\d?)[-./](?:\d\d){1,2}\b")


def parts_shown(code: str) -> set[str]:
    """Which of "d", "m", "y" and "h" a number format shows."""
    return set(_NO_PART.sub("", code).lower()) & set("dmyh")


def without_date_formats(styles: bytes, parts: str) -> bytes:
    """An XLSX file's styles, less the formats that show just these parts of a date: "my" or "y"."""
    unwanted = set(_BUILT_IN[parts])
    for element in _FORMAT.findall(styles):
        number, code = re.search(rb'numFmtId="(\d+)"', element), re.search(rb'formatCode="([^"]{0,255})"', element)
        if number and code and parts_shown(unescape(code[1].decode(errors="replace"))) == set(parts):
            unwanted.add(number[1])
    return re.sub(
        rb'(<(?:\w+:)?xf\s[^<>]*?numFmtId=")(\d+)', lambda xf: xf[1] + (b"0" if xf[2] in unwanted else xf[2]), styles
    )


def half_converted(grid: Sequence[Sequence[object]]) -> Iterator[tuple[int, int]]:
    """The row and column of each date cell whose day and month may have changed places.

    A spreadsheet that expects the other order makes dates of the values that fit it, and leaves the rest as text.
    """
    for column, cells in enumerate(zip(*grid, strict=False)):
        dates = {row: cell for row, cell in enumerate(cells) if isinstance(cell, date)}
        if len(dates) >= FEWEST_CONVERTED and all(cell.day <= MONTHS for cell in dates.values()):
            typed = [found for cell in cells if isinstance(cell, str) and (found := _TYPED.match(cell))]
            if typed and all(max(int(found[1]), int(found[2])) > MONTHS for found in typed):
                yield from ((row, column) for row, cell in dates.items() if cell.day != cell.month)


def typed_years(grid: Sequence[Sequence[object]], epoch: date) -> Iterator[tuple[int, int, int | None]]:
    """The row and column of each date cell that is a year, and that year; or None if it may be one or its day.

    A date cell takes 1988 for a count of days, and holds 1905-06-10. The column's other dates tell which was meant or,
    failing any, the years that the sheet's texts mention.
    """
    for column, cells in enumerate(zip(*grid, strict=False)):
        days = {row: cell for row, cell in enumerate(cells) if isinstance(cell, date)}
        counts = {row: day.toordinal() - epoch.toordinal() for row, day in days.items() if not _has_a_time(day)}
        if not (doubtful := {row: count for row, count in counts.items() if count in TYPED_YEARS}):
            continue
        others = {day.year for row, day in days.items() if row not in doubtful and counts.get(row) != 0}
        others |= {int(year) for cell in cells if isinstance(cell, str) for year in _YEAR.findall(cell)}
        others = others or {y for row in grid for cell in row if isinstance(cell, str) for y in years_mentioned(cell)}
        for row, count in doubtful.items():
            as_day, as_year = (min((abs(y - own) for y in others), default=None) for own in (days[row].year, count))
            if as_day is None or as_year is None:
                yield row, column, None
            elif as_day > NEAR_YEARS:
                yield row, column, count if as_year < as_day and (as_day > FAR_YEARS or as_year <= NEAR_YEARS) else None


def _has_a_time(cell: date) -> bool:
    return isinstance(cell, datetime) and cell.time() != time()
