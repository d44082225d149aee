"""A list of topics: one a line, or a CSV or XLSX sheet with a column of them."""

import csv
import io
from pathlib import Path

from ..core.errors import InputError
from .csv_rows import DELIMITERS
from .input_file import READ_ERRORS, InputFile
from .rows import plain_name
from .workbooks import Workbook, is_workbook

HEADERS = ("topic", "topics", "query", "queries")
HEADER_WITHIN = 10


def read_topics(path: Path) -> list[str]:
    """A file's topics in order, each once and as typed. A line of a plain list keeps its quotes and commas."""
    try:
        topics = _topics(path, *_lines(path))
    except (*READ_ERRORS, csv.Error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    if found := list(dict.fromkeys(filter(None, map(str.strip, topics)))):
        return found
    raise InputError(f"{path} holds no topics. Write one a line.")


def _lines(path: Path) -> tuple[list[str], bool]:
    """The file's lines, and whether they are CSV. A workbook's first sheet is read as if saved so."""
    file = InputFile(path)
    if is_workbook(file):
        _, rows = next(Workbook(file).sheets(), ("", []))
        saved = io.StringIO()
        csv.writer(saved).writerows(rows)
        return [line if line.strip('"\r\n') else "" for line in saved.getvalue().splitlines(keepends=True)], True
    encoding = file.text_encoding
    if encoding is None:
        raise InputError(f"{path} is not text. Save the topics as a text file, one a line, or as CSV or XLSX.")
    return [line.lstrip("\ufeff") for line in file.lines(encoding)], path.suffix.lower() in (".csv", ".tsv")


def _topics(path: Path, lines: list[str], is_csv: bool) -> list[str]:
    for at, line in enumerate(lines[: HEADER_WITHIN if is_csv else 1]):
        delimiter = max(DELIMITERS, key=line.count)
        header = [plain_name(cell) for cell in line.split(delimiter)]
        column = next((i for i, name in enumerate(header) if name in HEADERS), None)
        if column is not None and len(header) > 1:
            return ["".join(row[column : column + 1]) for row in csv.reader(lines[at + 1 :], delimiter=delimiter)]
        # In a single column, a header opens the file or follows an empty row. Elsewhere it is a topic.
        if column is not None and is_csv and not (at and lines[at - 1].strip()):
            return list(map(_only_cell, lines[at + 1 :]))
    if not is_csv:
        return lines
    for delimiter in DELIMITERS:
        filled = [sum(map(bool, row)) for row in csv.reader(lines, delimiter=delimiter) if any(row)]
        if len(filled) > 1 and min(filled[-2:]) > 1:
            raise InputError(f'{path} has several columns. Head the one that holds the topics "topic".')
    return list(map(_only_cell, lines))


def _only_cell(line: str) -> str:
    """The topic on a line of one-column CSV. Quotes around part of it were typed, and make a phrase."""
    line = line.strip().rstrip(DELIMITERS)
    try:
        cells = next(csv.reader([line], strict=True), [])
    except csv.Error:
        return line
    return cells[0] if len(cells) == 1 else line
