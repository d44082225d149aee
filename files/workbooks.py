"""The sheets of an XLSX, XLSB, XLS or ODS workbook, with date cells as ISO 8601."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import cached_property
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from ..language.written_dates import SPREADSHEET_EPOCH, day_of_serial
from .date_cells import half_converted, typed_years, without_date_formats
from .input_file import OPENING, InputFile
from .shown_dates import XlsDate, with_months_as_text, xls_dates

FIRST_SURE_DAY = date(1900, 3, 1)
"""Spreadsheets count days from 1900, and disagree about whether it had a 29 February."""
MAC_EPOCH = date(1904, 1, 1)
FALSE_LEAP_DAY = 60
EARLIEST_SERIAL = -330_000
"""The lowest count of days that is taken for a date: about the year 1000."""

XLSX_PART = "xl/workbook.xml"
XLSX_STYLES = "xl/styles.xml"
SWAPPED = "?"
"""Stands before a date whose day and month the spreadsheet may have exchanged."""
YEAR_OR_DAY = "¿"
"""Stands before a date that may be a year, which the spreadsheet took for a count of days."""
ODS_CONTENT = "content.xml"
ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
OLE_MAGIC = bytes.fromhex("d0cf11e0a1b11ae1")

Grid = list[list[object]]


class LostDate(str):
    """A date cell whose day cannot be told, as the time of day that it arrives as."""


def is_workbook(file: InputFile) -> bool:
    if file.head(len(OLE_MAGIC)) == OLE_MAGIC:
        content = file.whole()
        has = {name: f"{name}\0".encode("utf-16-le") in content for name in ("Workbook", "Book", "WordDocument")}
        return (has["Workbook"] or has["Book"]) and not has["WordDocument"]
    try:
        names = {member.filename for member in file.members}
    except zipfile.BadZipFile as error:
        raise OSError(f"it cannot be read as a workbook or other zip file ({error})") from error
    return bool(names & {XLSX_PART, "xl/workbook.bin"}) or (ODS_CONTENT in names and ODS_TYPE in file.head(OPENING))


class Workbook:
    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._is_xlsx = any(member.filename == XLSX_PART for member in file.members)
        self._is_ods = bool(file.members) and not self._is_xlsx and ODS_TYPE in file.head(OPENING)

    def sheets(self) -> Iterator[tuple[str, Grid]]:
        """Each sheet's name and cells, from cell A1, so that row numbers are the user's."""
        with _as_read_error():
            book = self._book()
        for name in book.sheet_names:
            with _as_read_error():
                grid = _grid(book, name)
                is_needed = self._is_xlsx and any(_is_doubtful(cell) for row in grid for cell in row)
                serials = _grid(self._unformatted, name) if is_needed else grid
                cells = [list(map(self._cell, *pair)) for pair in zip(grid, serials, strict=True)]
                if self._is_xlsx:
                    self._coarsen(name, grid, cells)
                elif any(_may_be_a_first(cell) for row in grid for cell in row):
                    self._mend_xls(name, cells)
                epoch = MAC_EPOCH if self.counts_from_1904 else SPREADSHEET_EPOCH
            for row, column, year in typed_years(grid, epoch):
                cells[row][column] = str(year) if year else YEAR_OR_DAY + str(cells[row][column])
            for row, column in half_converted(grid):
                cells[row][column] = SWAPPED + str(grid[row][column])
            yield name, cells

    @cached_property
    def counts_from_1904(self) -> bool:
        if not self._file.members:
            return any(cell.counts_from_1904 for cell in self._xls_dates[:1])
        return bool(re.search(rb"""date1904=["'](?:1|true)""", self._description))

    def _book(self) -> Any:
        if self._is_ods and (content := self._part(ODS_CONTENT)) != (changed := with_months_as_text(content)):
            return self._with_parts({ODS_CONTENT: changed})
        return _opened(io.BytesIO(self._file.whole()))

    def _part(self, name: str) -> bytes:
        with self._file.seekable() as stream, zipfile.ZipFile(stream) as packed:
            return packed.read(name) if name in packed.namelist() else b""

    @cached_property
    def _xls_dates(self) -> list[XlsDate]:
        return [] if self._file.members else list(xls_dates(self._file.whole()))

    @cached_property
    def _description(self) -> bytes:
        return self._part(XLSX_PART) if self._is_xlsx else b""

    @cached_property
    def _unformatted(self) -> Any:
        """The workbook without its styles, in which calamine gives each date cell as its number."""
        return self._with_parts({XLSX_STYLES: b""})

    @cached_property
    def _without_coarse_formats(self) -> list[tuple[int, Any]]:
        """For dates shown as a month and as a year: their length in ISO 8601, and a copy in which they are numbers."""
        styles = self._part(XLSX_STYLES)
        copies = ((length, without_date_formats(styles, parts)) for length, parts in ((7, "my"), (4, "y")))
        return [(length, self._with_parts({XLSX_STYLES: changed})) for length, changed in copies if changed != styles]

    def _with_parts(self, parts: Mapping[str, bytes]) -> Any:
        """A copy of the workbook with some of its parts replaced or, if empty, left out."""
        with self._file.seekable() as stream, zipfile.ZipFile(stream) as packed, TemporaryFile() as copy:
            with zipfile.ZipFile(copy, "w") as plain:
                for name in dict.fromkeys(name for name in packed.namelist() if name not in parts):
                    with packed.open(name) as source, plain.open(name, "w", force_zip64=True) as target:
                        copyfileobj(source, target)
                for name in filter(parts.get, parts):
                    plain.writestr(name, parts[name])
            copy.seek(0)
            return _opened(copy)

    def _coarsen(self, name: str, grid: Grid, cells: Grid) -> None:
        """Cut dates that are formatted as a month or year to that: `March 1987` is stored as the 1st."""
        firsts = [(r, c) for r, row in enumerate(grid) for c, x in enumerate(row) if _may_be_a_first(x)]
        for length, book in self._without_coarse_formats if firsts else ():
            plain = _grid(book, name)
            for r, c in firsts:
                if not isinstance(plain[r][c], date | time):
                    cells[r][c] = _cut(cells[r][c], length)

    def _mend_xls(self, name: str, cells: Grid) -> None:
        """Do as much for XLS, and give early cells their day. Only Calc writes those before 1900."""
        for sheet, r, c, serial, from_1904, parts in self._xls_dates:
            if sheet == name and r < len(cells) and c < len(cells[r]):
                if isinstance(cells[r][c], LostDate) and EARLIEST_SERIAL < serial < 0:
                    cells[r][c] = day_of_serial(serial, MAC_EPOCH if from_1904 else SPREADSHEET_EPOCH).isoformat()
                if parts in ({"m", "y"}, {"y"}):
                    cells[r][c] = _cut(cells[r][c], 7 if "m" in parts else 4)

    def _cell(self, cell: object, serial: object) -> object:
        if _is_doubtful(cell):
            day = self._early_day(serial) if isinstance(serial, float | int) else None
            if day is None and isinstance(cell, date) and self._is_ods:
                day = cell  # ODS spells its dates out
            return day.isoformat() if day else LostDate(cell if isinstance(cell, time) else time())
        if isinstance(cell, date):
            return cell.isoformat()
        return int(cell) if isinstance(cell, float) and cell.is_integer() else cell

    def _early_day(self, serial: float) -> date | None:
        """The day of a count before March 1900. None for a bare time, and for the 29 February that 1900 lacked."""
        if 0 <= serial < 1 or not EARLIEST_SERIAL < serial < FALSE_LEAP_DAY + 1:
            return None
        if self.counts_from_1904:
            return day_of_serial(serial, MAC_EPOCH)
        if b'appName="Calc"' in self._description:
            return day_of_serial(serial)
        # Excel's day 1 is 1 January. XlsxWriter counts back from there; other programs skip a day below 0.
        is_xlsxwriter = b'rupBuild="4505"' in self._description and b"fullCalcOnLoad" in self._description
        epoch = SPREADSHEET_EPOCH + timedelta(days=serial > 0 or is_xlsxwriter)
        return day_of_serial(serial, epoch) if serial < FALSE_LEAP_DAY else None


def _opened(stream: IO[bytes]) -> Any:
    from python_calamine import CalamineWorkbook

    return CalamineWorkbook.from_filelike(stream)


def _grid(book: Any, name: str) -> Grid:
    grid: Grid = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    return grid


def _cut(cell: object, length: int) -> object:
    """A date as its month or year, if it is the first day of that."""
    return str(cell)[:length] if "0000-01-01"[length:] == str(cell)[length:10] else cell


def _may_be_a_first(cell: object) -> bool:
    return _is_doubtful(cell) or (isinstance(cell, date) and cell.day == 1)


def _is_doubtful(cell: object) -> bool:
    if isinstance(cell, date):
        return (cell.date() if isinstance(cell, datetime) else cell) < FIRST_SURE_DAY
    return isinstance(cell, time)


@contextmanager
def _as_read_error() -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except (CalamineError, RuntimeError, ValueError, OverflowError) as error:
        raise OSError(f"it cannot be read as a workbook ({error}). Save it again as XLSX or CSV") from error
