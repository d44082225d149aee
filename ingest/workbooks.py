"""The sheets of an XLSX, XLSB, XLS or ODS workbook, with date cells as ISO 8601."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import cached_property
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from ..language.written_dates import SPREADSHEET_EPOCH, day_of_serial
from .files import OPENING, InputFile

FIRST_SURE_DAY = date(1900, 3, 1)
"""Spreadsheets count days from 1900, and disagree about whether it had a 29 February."""
MAC_EPOCH = date(1904, 1, 1)
FALSE_LEAP_DAY = 60
EARLIEST_SERIAL = -330_000
"""About the year 1000."""

XLSX_PART = "xl/workbook.xml"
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
    return bool(names & {XLSX_PART, "xl/workbook.bin"}) or ("content.xml" in names and ODS_TYPE in file.head(OPENING))


class Workbook:
    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._is_xlsx = any(member.filename == XLSX_PART for member in file.members)

    def sheets(self) -> Iterator[tuple[str, Grid]]:
        """Each with its name, and from cell A1, so that row numbers are the user's."""
        with _as_read_error():
            book = _opened(io.BytesIO(self._file.whole()))
        for name in book.sheet_names:
            with _as_read_error():
                grid = _grid(book, name)
                is_needed = self._is_xlsx and any(_is_doubtful(cell) for row in grid for cell in row)
                serials = _grid(self._unformatted, name) if is_needed else grid
            yield name, [list(map(self._cell, *pair)) for pair in zip(grid, serials, strict=True)]

    @cached_property
    def counts_from_1904(self) -> bool:
        return bool(re.search(rb"""date1904=["'](?:1|true)""", self._description))

    @cached_property
    def _description(self) -> bytes:
        if not self._is_xlsx:
            return b""
        with self._file.seekable() as stream, zipfile.ZipFile(stream) as packed:
            return packed.read(XLSX_PART)

    @cached_property
    def _unformatted(self) -> Any:
        """Without its styles, calamine knows no cell for a date and gives each one's number."""
        with self._file.seekable() as stream, zipfile.ZipFile(stream) as packed, TemporaryFile() as copy:
            with zipfile.ZipFile(copy, "w") as plain:
                for name in dict.fromkeys(name for name in packed.namelist() if not name.endswith("styles.xml")):
                    with packed.open(name) as source, plain.open(name, "w", force_zip64=True) as target:
                        copyfileobj(source, target)
            copy.seek(0)
            return _opened(copy)

    def _cell(self, cell: object, serial: object) -> object:
        if _is_doubtful(cell):
            day = self._early_day(serial) if isinstance(serial, float | int) else None
            if day is None and isinstance(cell, date) and self._file.members and not self._is_xlsx:
                day = cell if ODS_TYPE in self._file.head(OPENING) else None  # ODS spells its dates out
            return day.isoformat() if day else LostDate(cell if isinstance(cell, time) else time())
        if isinstance(cell, date):
            return cell.isoformat()
        return int(cell) if isinstance(cell, float) and cell.is_integer() else cell

    def _early_day(self, serial: float) -> date | None:
        """None for a bare time, and for the 29 February that 1900 did not have."""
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
