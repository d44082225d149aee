"""A workbook: one article a row, in every sheet that holds a table of them. A record's line is its row number."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ....files.input_file import InputFile
from ....files.workbooks import MAC_EPOCH, SWAPPED, YEAR_OR_DAY, Workbook, is_workbook
from ....language.written_dates import SPREADSHEET_EPOCH
from ...options import ReadOptions
from ..base import ChosenColumns, Problem, Record, Remark
from .columns import records
from .headers import rows_of_grid

_TIME = re.compile(r"\d\d:\d\d:\d\d(?:\.\d+)?")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_SWAPPED_HINT = (
    "In its column only the days up to the 12th became date cells, so the spreadsheet has probably exchanged day and "
    "month. Ingest the file that it was made from, or write the dates as YYYY-MM-DD."
)
_YEAR_HINT = (
    "A year typed into a date cell becomes a day in 1904 or 1905, and nothing shows whether this is one. "
    "Format the column as text and write YYYY or YYYY-MM-DD."
)
_SERIAL = re.compile(r"\d{5}(?:\.\d+)?")


def recognizes(file: InputFile, options: ReadOptions) -> bool:
    return is_workbook(file)


def read(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark | ChosenColumns]:
    book = Workbook(file)
    passed_over, has_articles = [], False
    for number, (name, grid) in enumerate(book.sheets()):
        is_table = False
        for item in records(file, rows_of_grid(grid, options), options):
            is_table = has_articles = True
            yield _in_sheet(item, book, f'sheet "{name}", ' if number else "") if isinstance(item, Record) else item
        if grid and not is_table:
            passed_over.append(f'"{name}"')
    if not has_articles:
        message = 'no sheet holds a table with dates and text. Head its columns "date" and "text", or give --field.'
        yield Problem(file.name, 0, "unknown_format", message)
    elif passed_over:
        yield Remark(f"no table of articles was found in sheet {', '.join(passed_over)}.")


def _in_sheet(record: Record, book: Workbook, sheet: str) -> Record:
    date, hint = record.date, record.date_hint
    if _TIME.fullmatch(date):
        date, hint = "", "Its date cell gives no day. Format the column as text and write YYYY-MM-DD."
    elif date.startswith(SWAPPED) and _DAY.match(date, len(SWAPPED)):
        date, hint = "", _SWAPPED_HINT
    elif date.startswith(YEAR_OR_DAY) and _DAY.match(date, len(YEAR_OR_DAY)):
        date, hint = "", _YEAR_HINT
    elif _SERIAL.fullmatch(date) and book.counts_from_1904:
        date = str(int(float(date)) + (MAC_EPOCH - SPREADSHEET_EPOCH).days)
    hint = f"This is {sheet}row {record.line}. {hint}" if sheet else hint
    return replace(record, date=date, date_field=sheet + record.date_field, date_hint=hint)
