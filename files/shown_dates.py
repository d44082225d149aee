"""How ODS and XLS files show their date cells, which calamine does not tell. XLSX is in `date_cells.py`."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from .date_cells import parts_shown

_FIRST_OF_A_MONTH = re.compile(
    rb"""<table:table-cell\s([^<>]*?office:date-value="(\d{4})-(\d\d)-01[^"]*"[^<>]*)>\s*<text:p>([^<]{1,80})</text:p>"""
)
_REPEATS = re.compile(rb'table:number-columns-\w+="\d+"')


class XlsDate(NamedTuple):
    sheet: str
    row: int
    column: int
    serial: float
    counts_from_1904: bool
    parts: set[str]
    """Which of "d", "m", "y" and "h" its format shows."""


def with_months_as_text(content: bytes) -> bytes:
    """An ODS file's content, in which each date that is shown as a month or year is that, as text in ISO 8601."""
    return _FIRST_OF_A_MONTH.sub(_as_shown, content)


def _as_shown(cell: re.Match[bytes]) -> bytes:
    year, month, shown = cell[2].decode(), cell[3].decode(), cell[4].decode(errors="replace")
    numbers, has_name = re.findall(r"\d+", shown), bool(re.search(r"[^\W\d_]{3}", shown))
    if not (own := next((number for number in numbers if number in (year, year[2:])), None)):
        return cell[0]
    numbers.remove(own)
    if list(map(int, numbers)) == ([] if has_name else [int(month)]):
        value = f"{year}-{month}"
    elif not numbers and month == "01":
        value = year
    else:
        return cell[0]
    repeats = b" ".join(_REPEATS.findall(cell[1]))
    return b'<table:table-cell %b office:value-type="string"><text:p>%b</text:p>' % (repeats, value.encode())


def xls_dates(content: bytes) -> Iterator[XlsDate]:
    """The date cells of an XLS file; none if xlrd cannot read it."""
    import xlrd

    with suppress(xlrd.XLRDError, xlrd.compdoc.CompDocError, AssertionError, LookupError, ValueError, struct.error):
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
        formats = (book.format_map.get(style.format_key) for style in book.xf_list)
        parts = [parts_shown(getattr(own, "format_str", None) or "") for own in formats]
        for sheet in book.sheets():
            for row in range(sheet.nrows):
                for column, cell in enumerate(sheet.row(row)):
                    if cell.ctype == xlrd.XL_CELL_DATE:
                        yield XlsDate(sheet.name, row, column, cell.value, bool(book.datemode), parts[cell.xf_index])
