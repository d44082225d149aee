"""Date cells that hold more, or something else, than was typed into them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from html import unescape

MONTHS = 12
FEWEST_CONVERTED = 3
"""Fewer date cells may well all fall early in their months by chance."""

_BUILT_IN = {"my": [b"17"], "y": []}
_FORMAT = re.compile(rb"<(?:\w+:)?numFmt\s[^<>]*>")
_NO_PART = re.compile(r'"[^"]*"|\[[^][]*\]|\\.')
_TYPED = re.compile(r"\s*(\d\d?)[-./](\d\d?)[-./](?:\d\d){1,2}\b")


def without_date_formats(styles: bytes, parts: str) -> bytes:
    """An XLSX file's styles, less the formats that show just these parts of a date: "my" or "y"."""
    unwanted = set(_BUILT_IN[parts])
    for element in _FORMAT.findall(styles):
        number, code = re.search(rb'numFmtId="(\d+)"', element), re.search(rb'formatCode="([^"]{0,255})"', element)
        shown = _NO_PART.sub("", unescape(code[1].decode(errors="replace"))).lower() if code else ""
        if number and set(shown) & set("dmyh") == set(parts):
            unwanted.add(number[1])
    return re.sub(
        rb'(<(?:\w+:)?xf\s[^<>]*?numFmtId=")(\d+)', lambda xf: xf[1] + (b"0" if xf[2] in unwanted else xf[2]), styles
    )


def half_converted(grid: Sequence[Sequence[object]]) -> Iterator[tuple[int, int]]:
    """The row and column of each date cell whose day and month may have changed places.

    A spreadsheet that expects the other order makes dates of the values that fit it, and leaves the rest as text.
    """
    for column, cells in enumerate(zip(*grid, strict=False)):
        dates = {row: cell for row, cell in enumerate(cells) if isinstance(cell, date)}
        if len(dates) >= FEWEST_CONVERTED and all(cell.day <= MONTHS for cell in dates.values()):
            typed = [found for cell in cells if isinstance(cell, str) and (found := _TYPED.match(cell))]
            if typed and all(max(int(found[1]), int(found[2])) > MONTHS for found in typed):
                yield from ((row, column) for row, cell in dates.items() if cell.day != cell.month)
