"""Writing a report's folder."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

from ...analysis.reporting import Citation, Report
from ...errors import ChronoseekError
from ..rows import table_rows, write_csv
from .page import page
from .tables import tables

PAGE, SETTINGS, WORKBOOK, CITATIONS = "report.html", "settings.json", "report.xlsx", "citations.ris"
TABLES = ("summary", "predictions", "events", "mentions", "outcomes", "evidence")
NAMES = (PAGE, WORKBOOK, CITATIONS, *(f"{table}.{kind}" for table in TABLES for kind in ("csv", "parquet")), SETTINGS)
SHEET_ROWS = 1_000_000
"""Excel holds little more, so a longer table goes on to another sheet."""


def claim_folder(folder: Path) -> None:
    """Make the folder, unless that would put someone's own files at risk. An earlier report may be replaced."""
    try:
        is_ours = (folder / SETTINGS).is_file() and b'"chronoseek_report"' in (folder / SETTINGS).read_bytes()
        if not is_ours and (taken := [name for name in NAMES if (folder / name).exists()]):
            raise ChronoseekError(f"{folder} already holds a {taken[0]} that is not a report's. Choose another --out.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ChronoseekError(f"Cannot write to {folder}: {error.strerror}.") from error


def settings(report: Report) -> dict[str, object]:
    scope, manifest = report.scope, report.manifest
    days = {name: getattr(scope, name) for name in ("as_of", "since", "until")}
    return {
        "chronoseek_report": version("chronoseek"),
        "archive_generation": manifest.generation,
        "annotators": ", ".join(sorted({segment.annotators for segment in manifest.segments})),
        "articles": report.articles,
        **{name: None if day in (date.min, date.max) else day.isoformat() for name, day in days.items()},
        "sources": list(scope.sources),
        "checked_per_topic": report.checked,
        "topics": [topic.topic for topic in report.topics],
        "segments": [segment.name for segment in manifest.segments],
    }


def write_report(report: Report, folder: Path, workers: int | None) -> None:
    """Every file is finished before any replaces an earlier report's."""
    try:
        with TemporaryDirectory(prefix=".chronoseek-", dir=folder) as scratch:
            _write(report, Path(scratch), workers)
            for name in reversed(NAMES):
                Path(scratch, name).replace(folder / name)
    except (OSError, xlsxwriter.exceptions.FileCreateError) as error:
        raise ChronoseekError(f"Cannot write the report to {folder}: {error}") from error


def _write(report: Report, folder: Path, workers: int | None) -> None:
    used = settings(report)
    (folder / SETTINGS).write_text(json.dumps(used, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    (folder / PAGE).write_text(page(report, used, workers), encoding="utf-8")
    (folder / CITATIONS).write_text("".join(_ris(report.citations.values())), encoding="utf-8", newline="")
    with xlsxwriter.Workbook(
        folder / WORKBOOK, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
    ) as workbook:
        for name, table in tables(report):
            pq.write_table(table, folder / f"{name}.parquet", compression="zstd")
            # Without the byte order mark, Excel reads UTF-8 as a Western code page.
            with (folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
                write_csv(table_rows(table), table.column_names, file)
            for part, at in enumerate(range(0, max(table.num_rows, 1), SHEET_ROWS), 1):
                _sheet(workbook, name if part == 1 else f"{name} {part}", table.slice(at, SHEET_ROWS))


def _sheet(workbook: xlsxwriter.Workbook, name: str, table: pa.Table) -> None:
    """Text is never taken for a formula or a link. Dates are ISO text, as Excel has none before 1900."""
    sheet = workbook.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    for column, title in enumerate(table.column_names):
        sheet.set_column(column, column, 70 if title in ("sentence", "title", "citation") else 14)
    sheet.write_row(0, 0, table.column_names, workbook.add_format({"bold": True}))
    writers = {int: sheet.write_number, float: sheet.write_number, bool: sheet.write_boolean}
    for at, row in enumerate(table_rows(table), 1):
        for column, value in enumerate(row.values()):
            if write := writers.get(type(value)):
                write(at, column, value)
            elif value is not None:
                sheet.write_string(at, column, str(value))


def _ris(citations: Iterable[Citation]) -> Iterator[str]:
    for cited in citations:
        year, month, day = [*cited.published.split("-"), "", ""][:3]
        tags = {"TY": "NEWS", "ID": cited.article, "TI": cited.title, "AU": cited.author, "T2": cited.source}
        tags |= {"PY": year, "DA": f"{year}/{month}/{day}/", "SP": cited.page, "UR": cited.url}
        yield from (f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in tags.items() if value)
        yield "ER  - \r\n\r\n"
