"""The user's own small tables, such as labels, in JSON Lines or CSV. A bad row stops the reading."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..language.written_dates import FIRST_YEAR, readings
from ..records import Published
from .files import READ_ERRORS, InputFile
from .options import AS_FOUND
from .readers import delimited, jsonl
from .readers.base import Problem, Row
from .readers.columns import plain_name


class SheetRow(NamedTuple):
    where: str
    """File and line, for messages."""
    cells: Mapping[str, str]
    """By field; empty cells are absent."""


def read_sheet(path: Path, names: Mapping[str, str], required: Sequence[str]) -> list[SheetRow]:
    """`names` gives each field's column names, separated by spaces, as `plain_name` spells them."""
    field_of = {name: field for field, known in names.items() for name in known.split()}
    file = InputFile(path)
    try:
        rows = [_sheet_row(file, row, field_of, required) for row in _rows(file, field_of)]
    except READ_ERRORS as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    if not rows:
        raise InputError(f"{path} has no rows. Give JSON Lines or CSV with the columns {', '.join(required)}.")
    return rows


def published_in(row: SheetRow) -> Published:
    possible = readings(row.cells["published"])
    if len({reading[:3] for reading in possible}) != 1 or possible[0].year < FIRST_YEAR:
        raise InputError(f'{row.where}: "{row.cells["published"]}" is not a clear date. Write it as YYYY-MM-DD.')
    return possible[0].published()


def _rows(file: InputFile, field_of: Mapping[str, str]) -> Iterator[Row | Problem]:
    if jsonl.recognizes(file, AS_FOUND):
        return jsonl.rows(file)
    layout = delimited.find_layout(file, lambda header: len({field_of.get(plain_name(n)) for n in header} - {None}))
    return delimited.rows(file, layout) if layout else iter(())


def _sheet_row(file: InputFile, row: Row | Problem, field_of: Mapping[str, str], required: Sequence[str]) -> SheetRow:
    if isinstance(row, Problem):
        raise InputError(str(row))
    named = ((field_of.get(plain_name(name)), cell) for name, cell in zip(row.header, row.cells, strict=False))
    cells = {
        field: str(cell) for field, cell in reversed(list(named)) if field and cell is not None and str(cell).strip()
    }
    where = f"{file.name}, line {row.line}"
    if missing := [field for field in required if field not in cells]:
        raise InputError(f'{where}: no "{missing[0]}". Each row needs {", ".join(required)}.')
    return SheetRow(where, cells)
