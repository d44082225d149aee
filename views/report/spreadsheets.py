"""A report's Parquet tables again, as CSV files and as one workbook."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

from ..rows import table_rows, write_csv
from ..sheets import write_sheet
from .tables import TABLES

WORKBOOK = "report.xlsx"
SHEET_ROWS = 1_000_000
"""Excel holds little more, so a longer table goes on to another sheet."""


def _table(folder: Path, name: str) -> pa.Table:
    with (folder / f"{name}.parquet").open("rb") as file:
        return pq.ParquetFile(file).read()


def write_csv_files(folder: Path) -> None:
    for name in TABLES:
        table = _table(folder, name)
        # Without the byte order mark, Excel reads UTF-8 as a Western code page.
        with (folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
            write_csv(table_rows(table), table.column_names, file)


def write_workbook(folder: Path) -> None:
    options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
    with xlsxwriter.Workbook(folder / WORKBOOK, options) as workbook:
        for name in TABLES:
            table = _table(folder, name)
            for part, at in enumerate(range(0, max(table.num_rows, 1), SHEET_ROWS), 1):
                rows = table_rows(table.slice(at, SHEET_ROWS))
                write_sheet(workbook, name if part == 1 else f"{name} {part}", table.column_names, rows)
