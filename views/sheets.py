"""Rows as a sheet of an Excel workbook, where every cell has the type that it was given."""

from collections.abc import Iterable, Sequence
from dataclasses import is_dataclass

import xlsxwriter

from .rows import Row, to_json


def write_sheet(workbook: xlsxwriter.Workbook, name: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Text is never taken for a formula, a link or a number. Dates are ISO text, as Excel has none before 1900."""
    sheet = workbook.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    for column, title in enumerate(columns):
        sheet.set_column(column, column, 70 if title.endswith(("sentence", "snippet", "title", "citation")) else 14)
    sheet.write_row(0, 0, columns, workbook.add_format({"bold": True}))
    writers = {int: sheet.write_number, float: sheet.write_number, bool: sheet.write_boolean}
    for at, row in enumerate(rows, 1):
        for column, value in enumerate(map(row.__getitem__, columns)):
            if write := writers.get(type(value)):
                write(at, column, value)
            elif isinstance(value, str) and value.startswith("<r>"):  # XlsxWriter would take it for its own markup
                sheet.write_rich_string(at, column, value[0], value[1], value[2:])
            elif value is not None:
                is_nested = isinstance(value, list | tuple | dict) or is_dataclass(value)
                sheet.write_string(at, column, to_json(value) if is_nested else str(value))
