"""A list of topics: one a line, or a sheet saved as CSV with a column of them."""

import csv
from pathlib import Path

from ..errors import InputError
from .files import READ_ERRORS, InputFile
from .readers.columns import plain_name
from .readers.delimited import DELIMITERS

HEADERS = ("topic", "topics", "query", "queries")
HEADER_WITHIN = 10


def read_topics(path: Path) -> list[str]:
    """In order, each once and as typed. A line of a plain list keeps its quotes and commas."""
    try:
        file = InputFile(path)
        encoding = file.guess_encoding()
        if encoding is None:
            raise InputError(f"{path} is not text. Save the topics as a text file, one a line, or as CSV.")
        lines = [line.lstrip("\ufeff") for line in file.lines(encoding)]
        topics = _from_sheet(lines, is_csv=path.suffix.lower() in (".csv", ".tsv"))
    except (*READ_ERRORS, csv.Error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    if found := list(dict.fromkeys(filter(None, map(str.strip, lines if topics is None else topics)))):
        return found
    raise InputError(f"{path} holds no topics. Write one a line.")


def _from_sheet(lines: list[str], *, is_csv: bool) -> list[str] | None:
    """None if the lines are a plain list."""
    for at, line in enumerate(lines[:HEADER_WITHIN]):
        delimiter = max(DELIMITERS, key=line.count)
        header = [plain_name(cell) for cell in line.split(delimiter)]
        column = next((i for i, name in enumerate(header) if name in HEADERS), None)
        if column is not None and (is_csv or (at == 0 and len(header) > 1)):
            return _column(lines[at + 1 :], delimiter, column, alone=len(header) == 1)
    return _column(lines, ",", 0, alone=True) if is_csv else None


def _column(lines: list[str], delimiter: str, column: int, *, alone: bool) -> list[str]:
    rows = csv.reader(lines, delimiter=delimiter)
    return [delimiter.join(row).rstrip(delimiter) if alone else "".join(row[column : column + 1]) for row in rows]
