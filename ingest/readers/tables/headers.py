"""Where a table starts, below any title, and what its columns are called."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....files.rows import ENOUGH_FIELDS, HEADER_WITHIN, LONGEST_NAME, Row, numbered
from ...options import ReadOptions
from ..prose import has_words
from .cells import as_text
from .column_names import recognize
from .column_values import MOST, is_date

_DATE_VALUE = re.compile(r"\s*\d{1,4}[-./]\d\d?[-./]\d{2,4}")
_COUNT = re.compile(r"(?:[234]\d{4}|1\d{9}|\d{12,13})(?:\.\d+)?")


class Start(NamedTuple):
    header: list[str]
    first_row: int
    """The position, from 0, of the first row that may be an article."""


def fields_named(header: Sequence[str], options: ReadOptions) -> int:
    """How many fields a header names; 0 unless a date, title or text is among them, or if it holds a date."""
    fields = recognize(header, options).keys() if not any(map(_DATE_VALUE.match, header)) else set()
    is_by_number = any(name.isdigit() and name not in header for name in options.fields.values())
    return len(fields) if fields & {"published", "title", "text"} and not is_by_number else 0


def start_by_content(rows: Sequence[Sequence[str]]) -> Start | None:
    """Where a table without known names starts: the row from which most hold a date and some words."""
    filled = [at for at, row in enumerate(rows) if any(cell.strip() for cell in row)]
    widths = Counter(len(rows[at]) for at in filled[len(filled) // 2 :])
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    fitting = [at for at in filled if len(rows[at]) == width > 1]
    if not any(_is_article(rows[at]) for at in fitting[-3:]):
        return None
    articles = [at for at in fitting if _is_article(rows[at])]
    above = next((at for at in reversed(filled) if at < articles[0] and _is_header(rows[at], rows[articles[0]])), None)
    if len(articles) < MOST * sum(at >= articles[0] for at in filled):
        return None
    if above is not None:
        return Start(numbered([*rows[above], *[""] * (width - len(rows[above]))]), above + 1)
    # Rows above the first dated one are articles too, unless they are a title in a cell of its own.
    first = next(at for at in fitting if at == articles[0] or _is_undated_article(rows[at]))
    return Start(numbered([""] * width), first)


def rows_of_grid(grid: Sequence[Sequence[object]], options: ReadOptions) -> Iterator[Row]:
    """The rows of a table that is held whole, numbered from 1. None if it holds no articles."""
    top = [[as_text(cell) or "" for cell in row] for row in grid[: 2 * HEADER_WITHIN]]
    named = [fields_named(row, options) for row in top[:HEADER_WITHIN]]
    best = max(range(len(named)), key=lambda at: min(named[at], ENOUGH_FIELDS), default=0)
    start = start_by_content(top) if not named or named[best] < ENOUGH_FIELDS else None
    if start is None and named and recognize(top[best], options).keys() & {"title", "text"}:
        start = Start(numbered(top[best]), best + 1)
    elif start is None and named and named[best]:
        has_prose = any(has_words(cell) for row in top[best + 1 :] for cell in row)
        start = Start(numbered(top[best]), best + 1) if has_prose else None
    if start:
        for line, cells in enumerate(grid[start.first_row :], start.first_row + 1):
            if any(map(as_text, cells)) and not (start.first_row and cells == grid[start.first_row - 1]):
                yield Row(line, start.header, cells)


def _is_article(row: Sequence[str]) -> bool:
    wordy = [cell for cell in row if has_words(cell)]
    return bool(wordy) and any(_may_be_date(cell.strip()) for cell in row if cell is not max(wordy, key=len))


def _may_be_date(cell: str) -> bool:
    """Whether a cell is a date or a count of days or seconds, which only --field makes a date."""
    return is_date(cell) or bool(_COUNT.fullmatch(cell))


def _is_undated_article(row: Sequence[str]) -> bool:
    return any(map(has_words, row)) and (not row[0].strip() or sum(bool(cell.strip()) for cell in row) > 1)


def _is_header(row: Sequence[str], article: Sequence[str]) -> bool:
    names = [cell.strip() for cell in row if cell.strip()]
    is_full = len(names) >= max(2, MOST * sum(bool(cell.strip()) for cell in article))
    return (
        is_full
        and all((len(name) <= LONGEST_NAME and name[-1] not in ".。") or len(name) < 8 for name in names)
        and not any(map(is_date, names))
    )
