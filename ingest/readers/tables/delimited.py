"""CSV: one article a row. A table is told from prose by its header or, failing that, by its content."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, takewhile

from ....files.csv_rows import DELIMITERS, CsvLayout, find_layout, parse_lines, rows
from ....files.input_file import InputFile
from ....files.rows import ENOUGH_FIELDS, HEADER_WITHIN, numbered
from ...dates.path_dates import date_in_name
from ...options import ReadOptions
from ..base import ChosenColumns, Problem, Record, Remark
from ..prose import is_log
from .column_values import MOST
from .columns import records
from .headers import fields_named, start_by_content

SAMPLED_LINES = 2000
SAMPLED_CHARACTERS = 1_000_000
SUFFIXES = frozenset((".csv", ".tsv", ".tab"))
"""Suffixes that make a file a table, where its content could be a table or prose."""


def recognizes(file: InputFile, options: ReadOptions) -> bool:
    return _article_layout(file, options) is not None


def read(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark | ChosenColumns]:
    layout = _article_layout(file, options)
    return records(file, rows(file, layout) if layout else (), options)


def _article_layout(file: InputFile, options: ReadOptions) -> CsvLayout | None:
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
        layout = CsvLayout(file.text_encoding, delimiter, [], 0, count)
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
    """Whether a space follows each comma outside a number, and no line opens with a date in digits."""
    return not any(re.search(r'(?<!\d),[^\s"”’]|\d,(?!\d{3}\b|\s)|,"\S|^"?\d+[-./]\d', line) for _, line in top)


def _top(file: InputFile) -> list[tuple[int, str]]:
    top, size = [], 0
    for number, line in enumerate(islice(file.lines(), SAMPLED_LINES), 1):
        top.append((number, line))
        if (size := size + len(line)) > SAMPLED_CHARACTERS:
            break
    return top


def _sampled(file: InputFile, top: Sequence[tuple[int, str]], layout: CsvLayout) -> tuple[list[int], list[list[str]]]:
    """The first rows, and the lines on which they start. A row that the sample cuts is left out, with its lines."""
    found = list(islice(parse_lines(file, top, layout), HEADER_WITHIN))
    is_cut = len(top) == SAMPLED_LINES or sum(len(line) for _, line in top) > SAMPLED_CHARACTERS
    whole = takewhile(lambda entry: not (is_cut and isinstance(entry[1], Problem)), found)
    parsed = [(number, row if isinstance(row, list) else []) for number, row in whole]
    return [number for number, _ in parsed], [row for _, row in parsed]


def _is_regular(cells: Sequence[Sequence[str]]) -> bool:
    widths = [len(row) for row in cells if any(row)]
    return len(widths) > 1 and widths[0] > 1 and widths.count(widths[0]) >= max(2, MOST * len(widths))
