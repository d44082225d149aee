"""JSON Lines: one article a line."""

import json
from collections.abc import Iterator

from ..files import LONGEST_RECORD, InputFile
from ..options import ReadOptions
from .base import Problem, Reader, Record, Remark, Row, too_long
from .columns import records


def recognizes(file: InputFile, options: ReadOptions) -> bool:
    """An object on one of the first lines. An indented JSON document has its brace alone on a line."""
    head = file.head(65_536)
    lines = head.decode(json.detect_encoding(head), errors="replace").strip().split("\n")[:5]
    return not lines[0].startswith("[") and any(line.replace(" ", "").lstrip().startswith('{"') for line in lines)


def read(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark]:
    return records(file, rows(file), options)


def rows(file: InputFile) -> Iterator[Row | Problem]:
    for number, line in enumerate(file.lines(json.detect_encoding(file.head(4))), 1):
        if len(line) > LONGEST_RECORD:
            yield too_long(file, number)
        elif line := line.lstrip("\ufeff").strip():
            yield _row(file, number, line)


def _row(file: InputFile, number: int, line: str) -> Row | Problem:
    try:
        row = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else str(error).partition(": line")[0]
        return Problem(file.name, number, "malformed", f"not valid JSON ({cause}).")
    if not isinstance(row, dict):
        return Problem(file.name, number, "malformed", "not a JSON object.")
    return Row(number, list(row), list(row.values()))


READER = Reader("JSON Lines", recognizes, read)
