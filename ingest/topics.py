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
        topics = _topics(path, [line.lstrip("\ufeff") for line in file.lines(encoding)])
    except (*READ_ERRORS, csv.Error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    if found := list(dict.fromkeys(filter(None, map(str.strip, topics)))):
        return found
    raise InputError(f"{path} holds no topics. Write one a line.")


def _topics(path: Path, lines: list[str]) -> list[str]:
    is_csv = path.suffix.lower() in (".csv", ".tsv")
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
    """A spreadsheet quotes a whole cell. Quotes around part of a line were typed, and make a phrase."""
    line = line.strip().rstrip(DELIMITERS)
    try:
        cells = next(csv.reader([line], strict=True), [])
    except csv.Error:
        return line
    return cells[0] if len(cells) == 1 else line
