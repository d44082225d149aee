"""What the readers of publishers' own JSON share. Each takes its shape as JSON or as JSON Lines."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from ....files import json_lines
from ....files.input_file import InputFile
from ....files.rows import Row
from ...options import ReadOptions
from ..base import ChosenColumns, Problem, Reader, Record, Remark
from ..markup import parse_html, text_of
from ..tables import json_documents, jsonl
from ..tables.cells import as_text
from ..tables.columns import records
from ..tables.json_layouts import Fields, Layouts


def shape_reader(
    name: str,
    signature: str,
    fits: Callable[[Fields], bool],
    articles: Callable[[InputFile, int, Fields], Iterator[Record | Problem]],
) -> Reader:
    """A publisher's JSON format. `signature` matches an early key; objects that do not fit are read as rows."""
    key = re.compile(rf'(?<!\\)"(?:{signature})"\s*:')

    def recognizes(file: InputFile, options: ReadOptions) -> bool:
        if not file.opening.lstrip().startswith(("{", "[")) or not key.search(file.opening):
            return False
        # A --field that is meant for this file has it read as any other JSON.
        if any(f'"{column.rpartition(".")[2]}"'.lower() in file.opening.lower() for column in options.fields.values()):
            return False
        return jsonl.recognizes(file, options) or json_documents.recognizes(file, options)

    def entries(file: InputFile, options: ReadOptions) -> Iterator[Row | Record | Problem]:
        layouts, is_by_line = Layouts(options, fits), json_lines.is_json_lines(file)
        for row in json_lines.rows(file, layouts.articles_in) if is_by_line else json_documents.rows(file, layouts):
            fields = dict(zip(row.header, row.cells, strict=True)) if isinstance(row, Row) else {}
            yield from articles(file, row.line, fields) if fits(fields) else (row,)

    def read(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark | ChosenColumns]:
        return records(file, entries(file, options), options)

    return Reader(name, recognizes, read)


def text_at(fields: Any, *paths: str) -> str:
    """The first of some dotted paths that leads to text. Empty if none does."""
    for path in paths:
        value = fields
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if text := as_text(value):
            return text
    return ""


def objects_in(value: Any) -> list[Fields]:
    """The objects in a list; empty for any other value."""
    return [member for member in value if isinstance(member, dict)] if isinstance(value, list) else []


def from_html(markup: str) -> str:
    return text_of(parse_html(markup)) if markup else ""


def local_time(moment: str, zone: str) -> str:
    """A moment, in ISO 8601 with an offset or in seconds or milliseconds since 1970, as a paper's own clock showed it.

    Anything else comes back unchanged.
    """
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"-?\d{11,13}(?:\.0)?", moment):
            when = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=float(moment))
        elif re.fullmatch(r"\d{9,10}(?:\.\d+)?", moment):
            when = datetime.fromtimestamp(float(moment), UTC)
        else:
            when = datetime.fromisoformat(moment)
        if when.tzinfo:
            return when.astimezone(ZoneInfo(zone)).isoformat(timespec="seconds")
    return moment
