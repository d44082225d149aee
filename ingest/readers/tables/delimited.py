"""CSV, with commas, semicolons, tabs or bars, and perhaps a title above the header."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple

from ...dates.path_dates import date_in_name
from ...files import LONGEST_RECORD, InputFile
from ...options import ReadOptions
from ...prose import is_log
from ..base import Chosen, Problem, Reader, Record, Remark, Row, too_long
from .column_values import MOST
from .columns import records
from .headers import ENOUGH_FIELDS, HEADER_WITHIN, LONGEST_NAME, fields_named, numbered, start_by_content

DELIMITERS = ",;\t|"
LONGEST_HEADER = 20_000
SAMPLED_LINES = 2000
SAMPLED_CHARACTERS = 1_000_000
SUFFIXES = frozenset((".csv", ".tsv", ".tab"))
"""Where the content leaves it open whether a file is a table or prose, its name decides."""


class Layout(NamedTuple):
    encoding: str
    delimiter: str
    header: list[str]
    header_line: int
    """The last line that is not a row. 0 if the file opens with one."""
    fields_named: Callable[[Sequence[str]], int]


def recognizes(file: InputFile, options: ReadOptions) -> bool:
    return _article_layout(file, options) is not None


def read(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark | Chosen]:
    layout = _article_layout(file, options)
    return records(file, rows(file, layout) if layout else (), options)


def _article_layout(file: InputFile, options: ReadOptions) -> Layout | None:
    count = partial(fields_named, options=options)
    named = find_layout(file, count)
    if (named and count(named.header) >= ENOUGH_FIELDS) or not file.text_encoding:
        return named
    top = _top(file)
    if is_log("".join(line for _, line in top)):
        return None
    is_said_to_be_table = bool(SUFFIXES.intersection(map(str.lower, file.place.suffixes)))
    delimiters = DELIMITERS.replace(",", "") + "," * (is_said_to_be_table or not _has_commas_of_prose(top))
    for delimiter in delimiters:
        layout = Layout(file.text_encoding, delimiter, [], 0, count)
        lines, cells = _sampled(file, top, layout)
        if (start := start_by_content(cells)) and (is_said_to_be_table or _is_regular(cells[start.first_row :])):
            is_under_a_headline = start.first_row > 0 and start.header == numbered([""] * len(start.header))
            if is_under_a_headline and not is_said_to_be_table and date_in_name(file.place.name):
                return None  # an article that lists dates
            return layout._replace(header=start.header, header_line=lines[start.first_row] - 1)
    if named and not is_said_to_be_table:
        _, cells = _sampled(file, top[named.header_line - 1 :], named)
        return named if named.delimiter in delimiters and _is_regular(cells) else None
    return named


def _has_commas_of_prose(top: Sequence[tuple[int, str]]) -> bool:
    """A space follows each, but within a number, and no line opens with a date in digits."""
    return not any(re.search(r'(?<!\d),[^\s"”’]|\d,(?!\d{3}\b|\s)|,"\S|^"?\d+[-./]\d', line) for _, line in top)


def _top(file: InputFile) -> list[tuple[int, str]]:
    top, size = [], 0
    for number, line in enumerate(islice(file.lines(), SAMPLED_LINES), 1):
        top.append((number, line))
        if (size := size + len(line)) > SAMPLED_CHARACTERS:
            break
    return top


def _sampled(file: InputFile, top: Sequence[tuple[int, str]], layout: Layout) -> tuple[list[int], list[list[str]]]:
    """The first rows, and the lines on which they start. A row that the sample cuts is left out, with its lines."""
    found = list(islice(_cells(file, top, layout), HEADER_WITHIN))
    is_cut = len(top) == SAMPLED_LINES or sum(len(line) for _, line in top) > SAMPLED_CHARACTERS
    whole = takewhile(lambda entry: not (is_cut and isinstance(entry[1], Problem)), found)
    parsed = [(number, row if isinstance(row, list) else []) for number, row in whole]
    return [number for number, _ in parsed], [row for _, row in parsed]


def _is_regular(cells: Sequence[Sequence[str]]) -> bool:
    widths = [len(row) for row in cells if any(row)]
    return len(widths) > 1 and widths[0] > 1 and widths.count(widths[0]) >= max(2, MOST * len(widths))


def rows(file: InputFile, layout: Layout) -> Iterator[Row | Problem]:
    header = layout.header
    lines = islice(enumerate(file.lines(layout.encoding), 1), layout.header_line, None)
    for number, row in _cells(file, lines, layout):
        if isinstance(row, Problem):
            yield row
        elif max(map(len, row), default=0) < LONGEST_NAME and _is_header(row, header, layout):
            header = numbered(row)  # exports joined end to end
        elif any(cell.strip() for cell in row[len(header) :]):
            message = f"{len(row)} cells under a header of {len(header)}. Quote text that holds {layout.delimiter!r}."
            yield Problem(file.name, number, "malformed", message)
        elif any(cell.strip() for cell in row):
            yield Row(number, header, row)


def _is_header(row: list[str], header: list[str], layout: Layout) -> bool:
    return any(row) and (numbered(row) == header or layout.fields_named(row) >= ENOUGH_FIELDS)


def find_layout(file: InputFile, fields_named: Callable[[Sequence[str]], int]) -> Layout | None:
    """The header is the first line that, under some delimiter, names enough fields, or else any."""
    encoding = file.text_encoding
    if encoding is None:
        return None
    best, most = None, 0
    for number, line in enumerate(islice(file.lines(encoding), HEADER_WITHIN), 1):
        for delimiter in DELIMITERS if len(line) < LONGEST_HEADER else "":
            header = next(csv.reader([line.lstrip("\ufeff")], delimiter=delimiter, skipinitialspace=True), [])
            if (named := fields_named(header)) > most:
                best, most = Layout(encoding, delimiter, numbered(header), number, fields_named), named
        if most >= ENOUGH_FIELDS:
            break
    return best


def _cells(
    file: InputFile, lines: Iterable[tuple[int, str]], layout: Layout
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


def _misquoted(file: InputFile, number: int, line: str, layout: Layout) -> list[str] | Problem:
    if len(line) > LONGEST_RECORD:
        return too_long(file, number)
    # Programs that never quote their cells still write text that opens with a quotation.
    cells = line.rstrip("\r\n").split(layout.delimiter)
    if len(cells) == len(layout.header) and line.count('"') % 2 == 0:
        return cells
    message = 'a quoted cell is not closed, or holds a quotation mark that is not doubled ("").'
    return Problem(file.name, number, "malformed", message)


READER = Reader("CSV", recognizes, read)
