"""The user's own small tables, such as labels, in JSON Lines, CSV or XLSX. A bad row stops the reading."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, UsageError
from ..core.records import Period, Published
from ..language.periods import parse_period
from ..language.written_dates import DateOrder, clear_date, fitting_orders, readings
from . import csv_rows, json_lines
from .input_file import READ_ERRORS, InputFile
from .rows import HEADER_WITHIN, Problem, Row, plain_name
from .workbooks import LostDate, Workbook, is_workbook

DATE_FIELDS = ("published", "as_of", "decided_on")
LABELS = dict.fromkeys("1 +1 1.0 true yes y".split(), True) | dict.fromkeys("0 -1 0.0 false no n".split(), False)


class SheetRow(NamedTuple):
    where: str
    """File and line, for messages."""
    cells: Mapping[str, str]
    """By field; empty cells are absent, and lists and objects are JSON."""


def read_sheet(path: Path, names: Mapping[str, str], required: Sequence[str]) -> list[SheetRow]:
    """A sheet's rows. `names` gives each field's column names, separated by spaces, as `plain_name` spells them."""
    field_of = {name: field for field, known in names.items() for name in known.split()}
    file = InputFile(path)
    try:
        rows = [_sheet_row(file, row, field_of, required) for row in _rows(file, field_of)]
    except READ_ERRORS as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    if not rows:
        raise InputError(f"{path} has no rows. Give JSON Lines, CSV or XLSX with the columns {', '.join(required)}.")
    return _with_dates_settled(rows)


def _with_dates_settled(rows: list[SheetRow]) -> list[SheetRow]:
    """The rows, with dates in digits as ISO 8601 if one order of day and month fits them all, as at ingest."""
    dates = [{field: row.cells[field] for field in DATE_FIELDS if field in row.cells} for row in rows]
    fitting = {written: fitting_orders(readings(written)) for own in dates for written in own.values()}
    orders = set[DateOrder](("dmy", "mdy")).intersection(*filter(None, fitting.values()))
    days = {written: str(day) for written, own in fitting.items() if own and (day := clear_date(written, orders))}
    settled = ({field: days.get(written, written) for field, written in own.items()} for own in dates)
    return [row._replace(cells={**row.cells, **own}) for row, own in zip(rows, settled, strict=True)]


def label_in(row: SheetRow, field: str = "label", called: str = "label") -> bool:
    label = LABELS.get(row.cells[field].strip().lower())
    if label is None:
        raise InputError(f'{row.where}: the {called} "{row.cells[field]}" is neither 1 nor 0.')
    return label


def period_in(row: SheetRow, field: str) -> Period:
    try:
        return parse_period(row.cells[field])
    except UsageError as error:
        raise InputError(f"{row.where}: {error}") from None


def published_in(row: SheetRow) -> Published:
    if (published := clear_date(row.cells["published"])) is None:
        is_open = len(fitting_orders(readings(row.cells["published"]))) > 1
        cause = ": nothing settles whether day or month comes first" * is_open
        raise InputError(f'{row.where}: "{row.cells["published"]}" is not a clear date{cause}. Write it as YYYY-MM-DD.')
    return published


def _rows(file: InputFile, field_of: Mapping[str, str]) -> Iterator[Row | Problem]:
    def fields_named(header: Sequence[str]) -> int:
        return len({field_of.get(plain_name(name)) for name in header} - {None})

    if is_workbook(file):
        return _workbook_rows(file, fields_named)
    if json_lines.is_json_lines(file) or file.opening.startswith('{"'):
        return json_lines.rows(file)
    layout = csv_rows.find_layout(file, fields_named)
    return csv_rows.rows(file, layout) if layout else iter(())


def _workbook_rows(file: InputFile, fields_named: Callable[[Sequence[str]], int]) -> Iterator[Row]:
    """The rows under the header, in any sheet, that names the most fields. Lines are the sheet's row numbers."""
    sheets = [grid for _, grid in Workbook(file).sheets()]
    headers = [(sheet, at, list(map(str, row))) for sheet in sheets for at, row in enumerate(sheet[:HEADER_WITHIN], 1)]
    sheet, at, header = max(headers, key=lambda found: fields_named(found[2]), default=([], 0, []))
    for line, cells in enumerate(sheet[at:] if fields_named(header) else (), at + 1):
        if any(str(cell).strip() for cell in cells):
            yield Row(line, header, cells)


def _sheet_row(file: InputFile, row: Row | Problem, field_of: Mapping[str, str], required: Sequence[str]) -> SheetRow:
    if isinstance(row, Problem):
        raise InputError(str(row))
    named = ((field_of.get(plain_name(name)), cell) for name, cell in zip(row.header, row.cells, strict=False))
    filled = {field: cell for field, cell in reversed(list(named)) if field and cell is not None and str(cell).strip()}
    where = f"{file.name}, line {row.line}"
    if lost := [field for field, cell in filled.items() if isinstance(cell, LostDate)]:
        raise InputError(
            f'{where}: "{lost[0]}" is a date cell that gives no day. Format the column as text and write YYYY-MM-DD.'
        )
    cells = {field: json.dumps(cell) if isinstance(cell, list | dict) else str(cell) for field, cell in filled.items()}
    if missing := [field for field in required if field not in cells]:
        raise InputError(f'{where}: no "{missing[0]}". Each row needs {", ".join(required)}.')
    return SheetRow(where, cells)
