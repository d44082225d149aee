"""Chronicling America's OCR text: a page to a file, at `LCCN/1903/05/01/ed-1/seq-1/ocr.txt`."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace

from ....files.input_file import InputFile
from ....files.rows import too_long
from ...dates.bylines import masthead_date, page_date
from ..base import Problem, Record
from ..markup import root_name
from ..plain_text import whole_text
from .hyphens import join_hyphenated

MASTHEAD_WITHIN = 800
"""How many characters from the top of a page are searched for its masthead."""

_NAME = re.compile(r"(?i)(?:(?:^|[\W_])ocr|seq-\d+)(?: ?\(\d+\))?\.txt(?:\.\w+)?$")
_LCCN = re.compile(r"(?<![a-z\d])([a-z]{2}\d{8}|\d{8}|\d{10})[/_-]\d{4}[/-]?\d\d[/-]?\d\d[/_-]ed-\d")
_EDITION_AND_PAGE = re.compile(r"ed-(\d+)[/_-]seq-(\d+)")
_AMID_NOISE = re.compile(
    r"(?m)(?:^|[,.:—]) *([A-Z]{3,6}DAY)(?: MORNING| EVENING)?[-,. ]+([A-Z]{3,9})[. ]+(\d\d?)[,. ]+(\d{4})(?!\d)"
)


def recognizes(file: InputFile) -> bool:
    return bool(_NAME.search(file.place.name)) and not root_name(file) and file.text_encoding is not None


def read(file: InputFile) -> Iterator[Record | Problem]:
    text = whole_text(file)
    if not text:
        yield too_long(file, 1) if text is None else Problem(file.name, 1, "no_text", "the page has no OCR text.")
        return
    masthead = masthead_date(map(" ".join, _AMID_NOISE.findall(text[:MASTHEAD_WITHIN])))
    # In OCR, only a weekday that fits shows that the digits were read right.
    date, field = page_date(file.place, masthead if masthead and masthead.has_weekday else None)
    record = Record(
        1,
        date,
        field,
        title="",
        text=join_hyphenated(text),
        form="page",
        date_hint="Keep the page in its batch's folders, or put the date in its name as YYYY-MM-DD.",
    )
    yield cited_by_path(file, record)


def cited_by_path(file: InputFile, record: Record) -> Record:
    """The record with the id, LCCN and page number that its folders give, if they are a batch's."""
    place = os.path.abspath(file.place).replace(os.sep, "/")  # noqa: PTH100 - a link is named by its own path
    lccn, position = _LCCN.search(place), _EDITION_AND_PAGE.search(place)
    return replace(
        record,
        alias=f"{lccn[1]}/{record.date}/ed-{position[1]}/seq-{position[2]}" if lccn and position else None,
        source=lccn[1] if lccn else None,
        page=record.page or (position[2] if position else None),
    )
