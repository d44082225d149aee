"""The rows of a CSV file, with commas, semicolons, tabs or bars, and perhaps a title above the header."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from .input_file import LONGEST_RECORD, InputFile
from .rows import ENOUGH_FIELDS, HEADER_WITHIN, LONGEST_NAME, Problem, Row, numbered, too_long

DELIMITERS = ",;\t|"
LONGEST_HEADER = 20_000


class CsvLayout(NamedTuple):
    encoding: str
    delimiter: str
    header: list[str]
    header_line: int
    """The last line that is not a row. 0 if the file opens with one."""
    fields_named: Callable[[Sequence[str]], int]


def rows(file: InputFile, layout: CsvLayout) -> Iterator[Row | Problem]:
    header = layout.header
    lines = islice(enumerate(file.lines(layout.encoding), 1), layout.header_line, None)
    for number, row in parse_lines(file, lines, layout):
        if isinstance(row, Problem):
            yield row
        elif max(map(len, row), default=0) < LONGEST_NAME and _is_header(row, header, layout):
            header = numbered(row)  # exports joined end to end
        elif any(cell.strip() for cell in row[len(header) :]):
            message = f"{len(row)} cells under a header of {len(header)}. Quote text that holds {layout.delimiter!r}."
            yield Problem(file.name, number, "malformed", message)
        elif any(cell.strip() for cell in row):
            yield Row(number, header, row)


def _is_header(row: list[str], header: list[str], layout: CsvLayout) -> bool:
    return any(row) and (numbered(row) == header or layout.fields_named(row) >= ENOUGH_FIELDS)


def find_layout(file: InputFile, fields_named: Callable[[Sequence[str]], int]) -> CsvLayout | None:
    """A file's layout. Its header is the first line that, under some delimiter, names enough fields, or any."""
    encoding = file.text_encoding
    if encoding is None:
        return None
    best, most = None, 0
    for number, line in enumerate(islice(file.lines(encoding), HEADER_WITHIN), 1):
        for delimiter in DELIMITERS if len(line) < LONGEST_HEADER else "":
            header = next(csv.reader([line.lstrip("\ufeff")], delimiter=delimiter, skipinitialspace=True), [])
            if (named := fields_named(header)) > most:
                best, most = CsvLayout(encoding, delimiter, numbered(header), number, fields_named), named
        if most >= ENOUGH_FIELDS:
            break
    return best


def parse_lines(
    file: InputFile, lines: Iterable[tuple[int, str]], layout: CsvLayout
) -> Iterator[tuple[int, list[str] | Problem]]:
    """Rows with their first line. A broken quote costs its own row, not those that it swallowed."""
    csv.field_size_limit(max(LONGEST_RECORD, csv.field_size_limit()))
    unread, again = iter(lines), deque[tuple[int, str]]()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(unread, None):
            taken.append(line)
            yield line[1].lstrip("\ufeff")

    padded = layout.delimiter != "\t"
    while True:
        taken.clear()
        try:
            row = next(csv.reader(feed(), delimiter=layout.delimiter, strict=True, skipinitialspace=padded), None)
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield taken[0][0], _misquoted(file, *taken[0], layout)
            continue
        if row is None:
            return
        number = taken[0][0]
        yield number, too_long(file, number) if sum(len(line) for _, line in taken) > LONGEST_RECORD else row


def _misquoted(file: InputFile, number: int, line: str, layout: CsvLayout) -> list[str] | Problem:
    if len(line) > LONGEST_RECORD:
        return too_long(file, number)
    # Programs that never quote their cells still write text that opens with a quotation.
    cells = line.rstrip("\r\n").split(layout.delimiter)
    if len(cells) == len(layout.header) and line.count('"') % 2 == 0:
        return cells
    message = 'a quoted cell is not closed, or holds a quotation mark that is not doubled ("").'
    return Problem(file.name, number, "malformed", message)
