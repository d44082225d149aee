"""Documents with labelled dates: a row for each document with a list of `times`, or a row for each date."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...core.records import Article, Published
from ...files.sheets import SheetRow, published_in
from .labels import read_labels

COLUMNS = {"times": "times", "expression": "expression datetext", "start": "start", "end": "end", "value": "value"}


class Timex(NamedTuple):
    start: int
    end: int
    value: str


class Document(NamedTuple):
    where: str
    id: str
    article: Article
    times: list[Timex]


def read_documents(path: Path) -> list[Document]:
    """The labelled documents in a file. Rows that agree in id, publication date and text are one document."""
    rows = read_labels(path, COLUMNS, ("published", "text"))
    if not any(row.cells.keys() & {"times", "expression", "start"} for row in rows):
        raise InputError(f'{path} labels no dates. Give each row "times", or an "expression" and its "value".')
    documents: dict[tuple[str, Published, str], Document] = {}
    for row in rows:
        name, article = row.cells.get("id", ""), Article(published_in(row), "", row.cells["text"])
        key = (row.where if "times" in row.cells else name, article.published, article.text)
        times = documents.setdefault(key, Document(row.where, name, article, [])).times
        if "times" in row.cells:
            times += (_at_offsets(row, time) for time in _listed(row))
        elif row.cells.keys() & COLUMNS.keys():
            times.append(_single(row, times))
    return list(documents.values())


def _listed(row: SheetRow) -> list[dict[str, object]]:
    try:
        times = json.loads(row.cells["times"])
    except (ValueError, RecursionError):
        times = None
    if not isinstance(times, list) or not all(isinstance(time, dict) for time in times):
        raise InputError(f'{row.where}: "times" is not a JSON list of objects with start, end and value.')
    return times


def _at_offsets(row: SheetRow, time: Mapping[str, object]) -> Timex:
    try:
        start, end = (int(str(time.get(edge)).removesuffix(".0")) for edge in ("start", "end"))
    except ValueError:
        raise InputError(f'{row.where}: a date needs a whole "start" and "end", or else an "expression".') from None
    if not 0 <= start < end <= len(row.cells["text"]):
        raise InputError(f"{row.where}: {start} to {end} is not a stretch of the text. Count characters from 0.")
    return Timex(start, end, str(time.get("value") or "").strip())


def _single(row: SheetRow, taken: Sequence[Timex]) -> Timex:
    """An expression without offsets is its first occurrence that no earlier row took."""
    text, words = row.cells["text"], row.cells.get("expression", "").strip()
    if "start" in row.cells or not words:
        time = _at_offsets(row, row.cells)
        if words and text[time.start : time.end].strip() != words:
            raise InputError(f'{row.where}: "{words}" is not at {time.start} to {time.end}. Count characters from 0.')
        return time
    for found in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.ASCII):
        if all(found.end() <= time.start or time.end <= found.start() for time in taken):
            return Timex(*found.span(), row.cells.get("value", "").strip())
    raise InputError(f'{row.where}: "{words}" is not in the text, or is labelled already. Copy it exactly.')
