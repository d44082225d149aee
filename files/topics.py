"""A list of topics: one a line, or a CSV or XLSX sheet with a column of them. Each may have a title and filters."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, UsageError
from . import csv_rows
from .csv_rows import DELIMITERS, CsvLayout
from .input_file import READ_ERRORS, InputFile
from .rows import Problem, Row, plain_name
from .topic_options import COLUMNS, Options, typed_options, with_cells
from .workbooks import Grid, Workbook, is_workbook

HEADERS = ("topic", "topics", "query", "queries")
HEADER_WITHIN = 10


class TopicFile(NamedTuple):
    topics: dict[int, Options]
    """By line. Each has a `query`, which is empty where only filters were given."""
    unused: Sequence[str] = ()
    """The columns of a sheet that hold something, but no topic, title or filter."""

    @property
    def queries(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (options["query"] for options in self.topics.values()))))

    @property
    def filters(self) -> list[str]:
        """The names of those that any topic has."""
        return sorted({name for options in self.topics.values() for name in options} - {"query", "title"})


def read_topics(path: Path) -> list[str]:
    """A file's queries in order, each once and as typed. A line of a plain list keeps its quotes and commas."""
    return read_topic_file(path).queries


def read_topic_file(path: Path) -> TopicFile:
    try:
        rows = list(_rows(InputFile(path)))
    except (*READ_ERRORS, csv.Error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    topics, unused = {}, dict[str, None]()
    for row in rows:
        filled = [
            (name, text) for name, cell in zip(row.header, row.cells, strict=False) if (text := str(cell).strip())
        ]
        unused |= {name: None for name, _ in filled if plain_name(name) not in (*HEADERS, *COLUMNS)}
        try:
            options = _options([(plain_name(name), text) for name, text in filled])
        except UsageError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from None
        if options["query"] or options.keys() - {"query", "title"}:
            topics[row.line] = options
    if not topics:
        raise InputError(f"{path} holds no topics. Write one a line.")
    return TopicFile(topics, [name for name in unused if name.strip()])


def _options(cells: Sequence[tuple[str, str]]) -> Options:
    """Beside a query, the topic is its title."""
    topic, query = (next((text for name, text in cells if name in own), "") for own in (HEADERS[:2], HEADERS[2:]))
    options = with_cells(typed_options(re.sub(r"\s*[\r\n]\s*", " ", query or topic)), cells)
    return {"title": topic} | options if topic and query else options


def _rows(file: InputFile) -> Iterable[Row]:
    """A workbook's first sheet is read as if it had been saved as CSV."""
    if is_workbook(file):
        _, grid = next(Workbook(file).sheets(), ("", []))
        return _listed(file, [_saved(cells) for cells in grid], grid, is_csv=True)
    if file.text_encoding is None:
        raise InputError(f"{file.name} is not text. Save the topics as a text file, one a line, or as CSV or XLSX.")
    lines = [line.lstrip("\ufeff") for line in file.lines()]
    return _listed(file, lines, None, is_csv=file.path.suffix.lower() in (".csv", ".tsv"))


def _saved(cells: Sequence[object]) -> str:
    csv.writer(saved := io.StringIO()).writerow(" ".join(str(cell).splitlines()) for cell in cells)
    return saved.getvalue() if saved.getvalue().strip('"\r\n') else ""


def _listed(file: InputFile, lines: list[str], grid: Grid | None, *, is_csv: bool) -> Iterable[Row]:
    for at, line in enumerate(lines[: HEADER_WITHIN if is_csv else 1]):
        delimiter = max(DELIMITERS, key=line.count)
        header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t"), [])
        if not any(plain_name(name) in HEADERS for name in header):
            continue
        if len(header) > 1 and grid:
            return (Row(number, header, cells) for number, cells in enumerate(grid[at + 1 :], at + 2))
        if len(header) > 1:
            return _delimited(file, CsvLayout(file.text_encoding or "", delimiter, header, at + 1, lambda _: 0))
        # In a single column, a header opens the file or follows an empty row. Elsewhere it is a topic.
        if is_csv and not (at and lines[at - 1].strip()):
            return _one_column(map(_only_cell, lines[at + 1 :]), at + 2)
    for delimiter in DELIMITERS if is_csv else "":
        filled = [sum(map(bool, row)) for row in csv.reader(lines, delimiter=delimiter) if any(row)]
        if len(filled) > 1 and min(filled[-2:]) > 1:
            raise InputError(f'{file.name} has several columns. Head the one that holds the topics "topic".')
    return _one_column(map(_only_cell, lines) if is_csv else lines, 1)


def _delimited(file: InputFile, layout: CsvLayout) -> Iterator[Row]:
    for row in csv_rows.rows(file, layout):
        if isinstance(row, Problem):
            raise InputError(f"{row.file}, line {row.line}: {row.message}")
        yield row


def _one_column(topics: Iterable[str], first_line: int) -> Iterator[Row]:
    return (Row(number, ["topic"], [topic]) for number, topic in enumerate(topics, first_line))


def _only_cell(line: str) -> str:
    """The topic on a line of one-column CSV. Quotes around part of it were typed, and make a phrase."""
    line = line.strip().rstrip(DELIMITERS)
    try:
        cells = next(csv.reader([line], strict=True), [])
    except csv.Error:
        return line
    return cells[0] if len(cells) == 1 else line
