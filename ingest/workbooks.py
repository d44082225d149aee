"""Rows of an XLSX workbook."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta

from ..errors import InputError
from .files import InputFile
from .readers.base import Row
from .readers.delimited import HEADER_WITHIN

FIRST_SURE_DAY = date(1900, 3, 1)
"""Spreadsheets count days from 1900, and disagree about whether it had a 29 February."""


class LostDate:
    """Stands for a date cell that cannot be trusted. One from before 1900 arrives as a bare time of day."""


def is_workbook(file: InputFile) -> bool:
    return file.head(4) == b"PK\x03\x04"


def rows(file: InputFile, fields_named: Callable[[Sequence[str]], int]) -> Iterator[Row]:
    """The rows under the header, in any sheet, that names the most fields. Lines are the sheet's row numbers."""
    sheets = sheets_of(file)
    headers = [(sheet, at, list(map(str, row))) for sheet in sheets for at, row in enumerate(sheet[:HEADER_WITHIN], 1)]
    sheet, at, header = max(headers, key=lambda found: fields_named(found[2]), default=([], 0, []))
    for line, cells in enumerate(sheet[at:] if fields_named(header) else (), at + 1):
        if any(str(cell).strip() for cell in cells):
            yield Row(line, header, list(map(_cell, cells)))


def sheets_of(file: InputFile) -> list[Sequence[Sequence[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with file.path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
            return [
                book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in book.sheet_names
            ]
    except CalamineError as error:
        raise InputError(f"{file.name} cannot be read as a workbook ({error}). Save it as XLSX or CSV.") from error


def _cell(cell: object) -> object:
    if isinstance(cell, time | timedelta):
        return LostDate()
    if isinstance(cell, date):
        day = cell.date() if isinstance(cell, datetime) else cell
        return cell.isoformat() if day >= FIRST_SURE_DAY else LostDate()
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
